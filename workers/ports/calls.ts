// Everything that the engine, a page or the command line can ask of the relay.
import * as z from 'zod/mini';
import { imageId } from './browse.ts';
import { connectionCallInputs, type ConnectionCallResults } from './connection-calls.ts';
import { forgeRequest, jobInputs, type ForgeReply, type JobKind } from './jobs.ts';
import { journalEntry } from './journal-entry.ts';
import type { CatchUp, RowsPage, SegmentPart } from './journal.ts';
import { knowledgeCallInputs, type KnowledgeCallResults } from './knowledge.ts';
import { sessionCallInputs, type SessionCallResults } from './live-sessions.ts';
import { modelAddress } from './models.ts';
import { text, wholeNumber } from './parse.ts';
import { phoneCallInputs, type PhoneCallResults } from './phone.ts';
import { commit, projectId, type Folder } from './project.ts';
import { toolCallInputs, type ToolCallResults } from './tools.ts';
import { upkeepCallInputs, type UpkeepCallResults } from './upkeep-jobs.ts';

const nothing = z.object({});
/** The id of the flow or command that owns the job, a slash, and a name. */
const jobKey = z.string().check(z.regex(/^[\w-]{1,100}\/.{1,500}$/));
const range = z.object({ projectId, base: commit, head: commit });
const fileNames = z.array(text(1000)).check(z.maxLength(2000));
const secretName = z.string().check(z.regex(/^[a-z][a-z0-9:._[\]-]{0,219}$/));

/** What counts in a duty's folder. */
export const dutyFileNames = String.raw`(duty|mission|allowlist)\.json|(system-)?prompt\.md|skills/(\w[\w .-]*/skill|\w[\w .-]*)\.md`;
export const libraryPath = z
  .string()
  .check(
    z.regex(
      new RegExp(String.raw`^((crew|packs)/[a-z][a-z0-9-]{0,39}\.md|duties/[a-z][a-z0-9-]{0,39}/(${dutyFileNames}))$`),
    ),
  );
export const mostDutyFiles = 50;
export const mostLibraryBytes = 64_000;
/** A duty that is given with a command, in place of any of the person's own by that name. */
export const dutyFiles = z
  .array(z.object({ path: libraryPath, text: z.string().check(z.maxLength(64_000)) }))
  .check(z.maxLength(mostDutyFiles));
export type DutyFiles = z.infer<typeof dutyFiles>;

const jobOwner = z.object({ owner: z.string().check(z.regex(/^[\w-]{1,100}$/)) });

const commandEnvelope = z.object({
  id: z.string().check(z.regex(/^[\w-]{1,100}$/)),
  name: text(100),
  input: z.unknown(),
  /** The entry of Needs you that it decides, as the person saw it. */
  shown: z.optional(z.object({ needId: text(200), digest: text(100) })),
});
export type CommandEnvelope = z.infer<typeof commandEnvelope>;

const tableList = z.array(z.string()).check(z.maxLength(100));

export const callInputs = {
  'lease.ask': z.object({ build: z.string() }),
  'lease.beat': z.object({ busy: z.boolean(), wakeAt: z.nullable(z.number()) }),
  /** A reader that must start over on a large journal gets `only` those tables, if it names any. */
  'journal.read': z.object({
    journalId: z.nullable(z.string()),
    after: z.int(),
    only: z.optional(tableList),
    /** The caller will go on to ask for the other tables' rows under this id. */
    reading: z.optional(z.string()),
  }),
  /** The next page of these tables. */
  'journal.rows': z.object({ reading: z.string(), tables: tableList }),
  /** `before` is the `left` of the part that was read last. */
  'journal.segment': z.object({
    segment: z.string().check(z.regex(/^\d{4}-\d{2}$/)),
    before: z.optional(z.int().check(z.positive())),
  }),
  'journal.append': journalEntry,
  'command.send': commandEnvelope,

  'job.run': z.object({ key: jobKey, kind: z.enum(Object.keys(jobInputs) as JobKind[]), input: z.unknown() }),
  /** Ends the jobs of a flow or a command. */
  'job.end': jobOwner,
  /** The same, and drops their results. Their output stays. */
  'job.forget': jobOwner,
  'job.owners': z.object({}),
  /** With `wait`, answers once there is more than `from`, the job has ended, or a while has passed. */
  'job.output': z.object({ key: jobKey, from: wholeNumber(0, 2 ** 40), wait: z.boolean() }),

  /** `path` is as the person typed or pasted it. */
  'folder.look': z.object({ path: text(4000) }),
  /** No file is read from the folders in `except`, wherever a link to it stands. */
  'folder.read': z.object({ path: text(4000), files: fileNames, except: z.optional(z.array(text(4000))) }),
  'folder.create': z.object({ path: text(4000) }),
  'folder.register': z.object({ path: text(4000) }),
  /** Removes the harness's copies and caches. The folder itself is left alone. */
  'folder.forget': z.object({ projectId }),

  'repo.read': z.object({ projectId, commit, files: fileNames }),
  'repo.changes': range,
  /** `long` is for a person at the desk, who can be shown more than a prompt, a check or a phone has use for. */
  'repo.diff': z.extend(range, { long: z.optional(z.boolean()) }),
  /** Scans the lines that the range adds. */
  'repo.scan': range,
  /** Fails unless that is a branch or a worktree of the person's folder. */
  'repo.find-work': z.object({ projectId, work: text(4000) }),
  'copies.list': nothing,
  'copies.remove': z.object({ id: z.string().check(z.regex(/^[\w-]{1,100}$/)) }),

  /** Reading only: a write is the job `forge-write`, so that a handover cannot repeat it. */
  forge: z.extend(forgeRequest, { method: z.literal('GET') }),
  /** The hosts that `gh` and `glab` are set up for, and the one that is meant when none is named. */
  'forge.hosts': nothing,

  'secret.set': z.object({ name: secretName, value: z.nullable(text(20_000)) }),
  'secret.names': nothing,
  /** Gives the kinds of secret that a text holds. */
  'secret.scan': z.object({ text: z.string() }),
  'models.list': z.object({ address: modelAddress }),
  /** Gives only the texts that hold a secret, by position, with `mark` in its place. */
  'secret.redact': z.object({ texts: z.array(z.string()), mark: text(100) }),
  /** Through the system's notifier. */
  'alert.show': z.object({
    title: text(300),
    body: z.string().check(z.maxLength(2000)),
    entryId: z.nullable(text(300)),
  }),
  'library.read': nothing,
  /** Into the person's own agents and duties. Null removes the file. */
  'library.write': z.object({ path: libraryPath, text: z.nullable(z.string().check(z.maxLength(64_000))) }),
  'image.read': z.object({ image: imageId }),
  doctor: nothing,
  /** Through `callHelm`. */
  helm: z.unknown(),
  'pairing.link': nothing,
  'devices.list': nothing,
  'devices.revoke': z.object({ id: text(100) }),
  ...connectionCallInputs,
  ...knowledgeCallInputs,
  ...phoneCallInputs,
  ...sessionCallInputs,
  ...toolCallInputs,
  ...upkeepCallInputs,
};

export interface FileChange {
  path: string;
  /** A rename is a deletion and an addition, so that the path gate sees both names. */
  status: 'added' | 'changed' | 'deleted';
  kind: 'file' | 'link' | 'submodule';
  /** Where a link points, as written. */
  linkTarget: string | null;
  /** Null for a binary file. */
  added: number | null;
  removed: number | null;
}

/** Never holds the secret itself. */
export interface SecretFinding {
  path: string;
  line: number;
  rule: string;
}

/** A throwaway copy that was kept because it holds work that no commit has. */
export interface KeptCopy {
  id: string;
  projectId: string;
  path: string;
  changedFiles: number;
  keptAt: number;
}

export interface LibraryFile {
  /** Such as `crew/builder.md` or `duties/review/duty.json`. */
  path: string;
  source: 'built-in' | 'yours';
  text: string;
  /** Why it could not be read. Its text is then empty. */
  fault?: string;
}

export interface DoctorCheck {
  name: string;
  ok: boolean;
  detail: string;
  /** A command to copy, or null. */
  fix: string | null;
}

export interface Device {
  id: string;
  scope: string;
  label: string;
  createdAt: number;
  /** A phone's, to within an hour. */
  usedAt?: number;
  /** Whether this is the caller. */
  current: boolean;
}

/** By name. A file that is missing, too large or secret is left out. */
export type FileTexts = Record<string, string>;

export interface CallResults
  extends
    ConnectionCallResults,
    KnowledgeCallResults,
    PhoneCallResults,
    SessionCallResults,
    ToolCallResults,
    UpkeepCallResults {
  /** Null when another engine holds the lease. `resume` is false when only new work should run. */
  'lease.ask': { epoch: number; resume: boolean } | null;
  'lease.beat': null;
  'journal.read': CatchUp;
  'journal.rows': RowsPage;
  'journal.segment': SegmentPart;
  'journal.append': null;
  'command.send': unknown;
  'job.run': unknown;
  /** What the owner's model calls ended with, by key: a cancelled one has a cost. */
  'job.end': Record<string, unknown>;
  'job.forget': null;
  'job.owners': string[];
  'job.output': { text: string; next: number; running: boolean };
  'folder.look': Folder;
  'folder.read': FileTexts;
  'folder.create': Folder;
  'folder.register': null;
  'folder.forget': null;
  'repo.read': FileTexts;
  'repo.changes': FileChange[];
  /** A unified diff, cut at a file's boundary when it is too large. */
  'repo.diff': { patch: string; cut: boolean };
  'repo.scan': SecretFinding[];
  'repo.find-work': null;
  'copies.list': KeptCopy[];
  'copies.remove': null;
  forge: ForgeReply;
  'forge.hosts': { usual: string; github: string[]; gitlab: string[] };
  'secret.set': null;
  'secret.names': string[];
  'secret.scan': string[];
  'models.list': string[];
  'secret.redact': [position: number, text: string][];
  'alert.show': null;
  'library.read': LibraryFile[];
  'library.write': null;
  /** A `data:` address. */
  'image.read': string;
  doctor: DoctorCheck[];
  helm: unknown;
  'pairing.link': string;
  'devices.list': Device[];
  'devices.revoke': null;
}

export type CallName = keyof typeof callInputs;
export type CallInput<N extends CallName> = z.infer<(typeof callInputs)[N]>;

/** Rejects with a `Failure`. */
export type Call = <N extends CallName>(name: N, input: CallInput<N>) => Promise<CallResults[N]>;
