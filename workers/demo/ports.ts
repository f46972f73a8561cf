// The relay's calls, scripted. Nothing here touches the network, a file or real data.
import type { Call, LibraryFile } from '../ports/calls.ts';
import type { PhoneStatus, TelegramStatus } from '../ports/phone.ts';
import { Failure } from '../ports/problem.ts';
import type { Folder } from '../ports/project.ts';
import type { Database } from '../store/database.ts';
import { connectionCalls } from './connections.ts';
import { goalCalls } from './goal.ts';
import { knowledgeCalls } from './knowledge.ts';
import { demoJobs } from './jobs.ts';
import type { Say, DemoJobs, DemoCalls } from './parts.ts';
import { changesBetween, filesAt, patchBetween } from './repository.ts';
import { sampleFiles, sampleName, type Files } from './sample.ts';
import { demoSessionCalls } from './session-calls.ts';

export const phoneOff: PhoneStatus = {
  on: false,
  url: null,
  problem: null,
  movedFrom: null,
  lastPairedAt: null,
  fingerprints: null,
  networks: [],
};
export const telegramOff: TelegramStatus = { bot: null, chat: null, detail: 'summary', waitMinutes: 0, problem: null };

export interface DemoOptions {
  library: LibraryFile[];
  /** How long a line of output takes. */
  paceMs(): number;
  /** The invented sessions, which replies and answers change. */
  sessions?: Database['sessions'];
  /** In place of the scripted ones. */
  calls?: DemoCalls;
  jobs?: DemoJobs;
}

export const sampleFolder: Folder = {
  id: '0000000000000001',
  path: `~/Projects/${sampleName}`,
  name: sampleName,
  git: { defaultBranch: 'main', branch: 'main', hasCommits: true, changedFiles: 0, remote: null },
  files: Object.keys(sampleFiles),
};

const pick = (files: Files, names: string[]): Files =>
  Object.fromEntries(Object.entries(files).filter(([name]) => names.includes(name)));
const pause = (ms: number): Promise<void> => new Promise((resolve) => setTimeout(resolve, ms));

function notInDemo(): never {
  throw new Failure('refused', 'The demo cannot do that: it reaches no folder, model or service.');
}

export function createDemoCall({ library, paceMs, sessions, calls, jobs }: DemoOptions): Call {
  const runs = new Map<string, { text: string; running: boolean; result: Promise<unknown> }>();

  function startJob(key: string, work: (say: Say) => unknown): Promise<unknown> {
    const known = runs.get(key);
    if (known) return known.result;
    const job = { text: '', running: true, result: Promise.resolve<unknown>(null) };
    const say = async (line: string): Promise<void> => {
      job.text += `${line}\n`;
      if (paceMs()) await pause(paceMs());
    };
    job.result = job.result.then(() => work(say)).finally(() => (job.running = false));
    runs.set(key, job);
    return job.result;
  }

  const handlers: DemoCalls = {
    'journal.append': () => null,
    'job.run': ({ key, kind, input }) =>
      startJob(key, (say) => (jobs?.[kind] ?? demoJobs[kind] ?? notInDemo)(input as never, say)),
    'job.end': () => ({}),
    'job.forget': () => null,
    'job.owners': () => [],
    async 'job.output'({ key, from, wait }) {
      if (wait) await pause(100);
      const { text = 'The demo keeps output only until the page is reloaded.\n', running = false } =
        runs.get(key) ?? {};
      return { text: text.slice(from), next: text.length, running };
    },
    'folder.look': () => sampleFolder,
    'folder.read': ({ files }) => pick(sampleFiles, files),
    'folder.register': () => null,
    'folder.forget': () => null,
    'repo.read': ({ commit, files }) => pick(filesAt(commit), files),
    'repo.changes': ({ base, head }) => changesBetween(base, head),
    'repo.diff': ({ base, head }) => ({ patch: patchBetween(base, head), cut: false }),
    'repo.scan': () => [],
    'repo.find-work': () => null,
    'repo.log': () => '',
    'secret.scan': () => [],
    'secret.names': () => [],
    'secret.set': ({ value }) => (value === null ? null : notInDemo()),
    'session.list': () => sessions?.toArray() ?? [],
    'copies.list': () => [],
    'devices.list': () => [],
    'phone.status': () => phoneOff,
    'telegram.status': () => telegramOff,
    ...connectionCalls,
    ...goalCalls,
    ...knowledgeCalls,
    'library.read': () => library,
    doctor: () => [
      {
        name: 'demo',
        ok: true,
        detail: 'The demo needs nothing from this machine, and has checked nothing.',
        fix: null,
      },
    ],
    ...(sessions && demoSessionCalls(sessions, startJob)),
    ...calls,
  };
  return async (name, input) => (await (handlers[name] ?? notInDemo)(input as never)) as never;
}
