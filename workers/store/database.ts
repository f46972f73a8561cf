import { Dexie, type DexieOptions, type Table } from 'dexie';
import type { HelmTurn } from '../ports/helm.ts';
import type { Session } from '../ports/live-sessions.ts';
import type { Board, BoardEvent, Squad, Standup } from './board-rows.ts';
import type { Account, Snapshot } from './connection-rows.ts';
import type { Note, Unsent } from './desktop-rows.ts';
import type { Flow, Receipt, Reservation, SavedAnswer, SavedReply, Step } from './engine-rows.ts';
import { databaseFormat } from './format.ts';
import type { Goal, GoalEvent, Handled, Memory } from './goal-rows.ts';
import type { Brief, Hire, Mockup, Sprint, Studio } from './planning-rows.ts';
import type { Action } from './action-rows.ts';
import type { Mission } from './mission-rows.ts';
import type {
  Card,
  Decided,
  Draft,
  GuardrailChange,
  Need,
  Pause,
  Preferences,
  Project,
  Pull,
  Report,
  Run,
  Spend,
  SpendCell,
} from './rows.ts';

export interface Rows {
  projects: Project;
  guardrailChanges: GuardrailChange;
  drafts: Draft;
  briefs: Brief;
  mockups: Mockup;
  sprints: Sprint;
  studios: Studio;
  hires: Hire;
  cards: Card;
  /** Items and to-dos that resolved a week ago or more. */
  pastCards: Card & { at: number };
  boards: Board;
  boardEvents: BoardEvent;
  squads: Squad;
  standups: Standup;
  accounts: Account;
  snapshots: Snapshot;
  goals: Goal;
  goalEvents: GoalEvent;
  memories: Memory;
  handled: Handled;
  missions: Mission;
  pulls: Pull;
  reports: Report;
  runs: Run;
  spendCells: SpendCell;
  forgeReplies: SavedReply;
  spend: Spend;
  actions: Action;
  needs: Need;
  decisions: Decided;
  preferences: Preferences;
  notes: Note;
  helmTurns: HelmTurn;
  pauses: Pause;
  flows: Flow;
  steps: Step;
  receipts: Receipt;
  reservations: Reservation;
  answers: SavedAnswer;
}
export type TableName = keyof Rows;

const indexes: Record<TableName, string> = {
  projects: 'id',
  guardrailChanges: 'id, projectId, [projectId+at]',
  drafts: 'id, projectId',
  briefs: 'id, projectId',
  mockups: 'id, projectId',
  sprints: 'id, projectId',
  studios: 'id, projectId',
  hires: 'id, projectId, cardId',
  pastCards: 'id, [goalId+at], [projectId+at]',
  boards: 'id',
  squads: 'id',
  standups: 'id, projectId, at',
  boardEvents: 'id, projectId, cardId, [projectId+seq], [projectId+kind+seq]',
  accounts: 'id',
  snapshots: 'id',
  goals: 'id, projectId',
  goalEvents: 'id, [goalId+at]',
  memories: 'id, ownerId',
  handled: 'id, ownerId',
  cards: 'id, projectId, goalId, [goalId+state], [projectId+state+number], [projectId+work.status]',
  missions: 'id, projectId, state, createdAt, [projectId+createdAt]',
  pulls: 'id, projectId, [projectId+updatedAt]',
  runs: 'id, subjectId, state, startedAt, [projectId+startedAt]',
  reports: 'id, projectId',
  spend: 'id',
  spendCells: 'id',
  forgeReplies: 'id, missionId',
  actions: 'id, flowId',
  needs: 'id, flowId, projectId, subjectId, missionId',
  decisions: 'id',
  preferences: 'id',
  notes: 'id, createdAt',
  helmTurns: 'id',
  pauses: 'id',
  flows: 'id, projectId, subjectId',
  steps: 'id, flowId',
  receipts: 'id, at',
  reservations: 'id, flowId',
  answers: 'id, at',
};

export const tableNames = Object.keys(indexes) as TableName[];

/** How far this database has followed the journal. It is not itself in the journal. */
export interface Position {
  id: 'position';
  /** Absent is 1. */
  format?: number;
  journalId: string;
  seq: number;
  /** Months of finished history that are still to be loaded. */
  segments: string[];
  /** Why one of them could not be. */
  fault?: { segment: string; message: string };
}

export type Database = Dexie & { [T in TableName]: Table<Rows[T], string> } & {
  position: Table<Position, string>;
  sessions: Table<Session, string>;
  unsent: Table<Unsent, number>;
};

export function openDatabase(name: string, options?: DexieOptions): Database {
  const database = new Dexie(name, options);
  database.version(databaseFormat).stores({ ...indexes, position: 'id', sessions: 'id', unsent: '++order' });
  return database as Database;
}

export const databaseNames = { relay: 'wheelhouse', demo: 'wheelhouse-demo' } as const;
