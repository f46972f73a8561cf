import type * as z from 'zod/mini';
import type { journalEntry, rowChange } from './journal-entry.ts';

export type RowChange = z.infer<typeof rowChange>;
export type JournalEntry = z.infer<typeof journalEntry>;

export interface Snapshot {
  seq: number;
  rows: RowChange[];
  /** Months of finished history that `rows` leaves out. */
  segments: string[];
}

/** What brings a reader up to date. A snapshot comes only when the reader must start over. */
export interface CatchUp {
  journalId: string;
  snapshot: Snapshot | null;
  entries: JournalEntry[];
  /** Where the snapshot holds only the tables that were asked for: all that the log has. */
  tables?: string[];
}

/** Some rows of the log, each as it last stood. */
export interface RowsPage {
  rows: RowChange[];
  /** Months of finished history that this log leaves out. */
  segments: string[];
  isLast: boolean;
}

/** Some rows of a month, the latest first. */
export interface SegmentPart {
  rows: RowChange[];
  /** How many come before them in the month. */
  left: number;
}

/** Keeps the last change to each row. */
export function lastChanges(changes: Iterable<RowChange>): RowChange[] {
  const byRow = new Map<string, RowChange>();
  for (const change of changes) byRow.set(`${change.table}\0${change.key}`, change);
  return [...byRow.values()];
}
