// What can be done to a session, and what its hooks tell of it as it happens.
import * as z from 'zod/mini';
import type { Queue } from '../sessions/queue.ts';
import { text } from './parse.ts';
import { seatCallInputs, type SeatCallResults } from './seats.ts';
import { conversationQuery, searchQuery, usageQuery } from './sessions.ts';
import type { ConversationPage, ObservedSession, SearchResult, UsageReport } from './sessions.ts';

export interface AskedQuestion {
  question: string;
  options: { label: string; description: string | null }[];
  multiple: boolean;
}

/** A permission prompt or a question that a hook is holding open. The terminal's own prompt is live as well. */
export interface Prompt {
  id: string;
  tool: string;
  /** The literal input, as JSON text. */
  input: string;
  /** Not empty where the tool asks the person questions. */
  questions: AskedQuestion[];
  since: number;
}

/** A row of the `sessions` table, which mirrors the relay and is no part of the journal. */
export interface Session extends ObservedSession {
  /** The oldest first, its juniors' included. */
  prompts: Prompt[];
}

export interface SessionNews {
  /** Many were told at once, and these are not among the newest. */
  isOlder?: boolean;
  /** New or changed, the newest first. */
  sessions: Session[];
  removedIds: string[];
  /** Every session there is, once all have been told. */
  allIds: string[] | null;
}

const id = text(300);
const oneSession = z.object({ id });
const sessionReply = z.object({ id, text: text(20_000) });
const sessionFile = z.object({ id, file: text(4000), line: z.optional(z.int().check(z.positive())) });

const promptAnswer = z.object({
  promptId: text(100),
  allow: z.boolean(),
  /** Why not, for the model. */
  message: z.optional(text(2000)),
  /** By question. */
  answers: z.optional(z.record(z.string(), text(2000))),
});

export interface Replied {
  /** A live session was given the text; an ended one was resumed with it. */
  by: 'terminal' | 'inbox' | 'resume';
  /** For a resume: the answer as it is written, through `job.output`. */
  outputKey: string | null;
}

export interface HookPlan {
  /** The settings file. */
  file: string;
  installed: boolean;
  /** What the change would do to the file, as a unified diff. Empty when there is nothing to do. */
  patch: string;
}

const hookChange = z.object({ install: z.boolean() });

export const sessionCallInputs = {
  'session.list': z.object({}),
  'queue.counts': z.object({}),
  'session.read': conversationQuery,
  'session.search': searchQuery,
  /** With Wheelhouse's own runs. */
  'usage.read': usageQuery,
  /** What is not yet committed in its working tree, new files included. */
  'session.changes': oneSession,
  'session.reply': sessionReply,
  /** A prompt that has been answered already, here or in the terminal, is a `conflict`. */
  'session.answer': promptAnswer,
  'session.go': oneSession,
  'session.open-file': sessionFile,
  'hooks.plan': hookChange,
  'hooks.apply': hookChange,
  ...seatCallInputs,
};

export interface SessionCallResults extends SeatCallResults {
  /** These two are for the command line, and are null unless the relay is following the sessions. */
  'session.list': Session[] | null;
  'queue.counts': Queue['counts'] | null;
  'session.read': ConversationPage;
  'session.search': SearchResult;
  'usage.read': UsageReport;
  /** A unified diff, cut at a file's boundary when it is too large. Secret files are left out. */
  'session.changes': { patch: string; cut: boolean };
  'session.reply': Replied;
  'session.answer': null;
  /** A sentence that says what happened. */
  'session.go': string;
  'session.open-file': null;
  'hooks.plan': HookPlan;
  /** `installed` is as it now stands, and `patch` is what was changed. */
  'hooks.apply': HookPlan;
}
