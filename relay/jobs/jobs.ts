// Runs a job once for each key, and keeps its outcome until the engine has no more use for it.
import { readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import pLimit from 'p-limit';
import type { CallInput } from '../../workers/ports/calls.ts';
import { jobInputs, type JobKind } from '../../workers/ports/jobs.ts';
import { parse } from '../../workers/ports/parse.ts';
import { attempt, Failure, unwrap, type Outcome } from '../../workers/ports/problem.ts';
import { readJson, unlessMissing, writeJson } from '../files/json-file.ts';
import type { Machine } from '../machine.ts';
import type { JobHandler } from './context.ts';
import { fileNameOf, type Outputs } from './output.ts';

export type JobHandlers = { [K in JobKind]: () => Promise<JobHandler<K>> };

export interface Jobs {
  run(job: CallInput<'job.run'>): Promise<unknown>;
  /** Cancels those that run, and gives the results of the owner's model calls, by key. */
  end(owner: string): Promise<Record<string, unknown>>;
  forget(owner: string): Promise<null>;
  /** All that have a job running or an outcome kept. */
  owners(): Promise<string[]>;
  isIdle(): boolean;
  /** Ends every job and keeps no failure, so that the next relay runs them afresh. */
  stop(): Promise<void>;
}

/** Files from before `key` and `kind` were stored lack them. */
type Saved = Outcome<unknown> & { key?: string; kind?: JobKind };

interface Job {
  kind: JobKind;
  abort: AbortController;
  outcome: Promise<Outcome<unknown>>;
  isRunning: boolean;
}

/** These carry a limit of their own, for each command or call. */
const selfTimed: JobKind[] = ['think', 'checks', 'browse', 'probe', 'try-update', 'relock', 'outdated'];
const timeLimitMinutes = 30;

export function createJobs(machine: Machine, handlers: JobHandlers, outputs: Outputs): Jobs {
  const jobs = new Map<string, Job>();
  const tidyings = new Set<Promise<unknown>>();
  const stopping = new Failure('offline', 'Wheelhouse is stopping.');
  let isStopped = false;
  const ownerOf = (key: string): string => key.slice(0, key.indexOf('/'));
  const folderOf = (owner = ''): string => join(machine.data, 'jobs', owner);
  const namesIn = async (folder: string): Promise<string[]> => (await unlessMissing(readdir(folder))) ?? [];
  const jobsOf = (owner: string): [string, Job][] => [...jobs].filter(([key]) => ownerOf(key) === owner);

  /** What cannot be tidied is no fault of the job's, and the next start tries again. */
  function tidyAfterwards(tidying: Promise<void>): void {
    const ended: Promise<unknown> = attempt(() => tidying).then(() => tidyings.delete(ended));
    tidyings.add(ended);
  }

  async function perform(
    { key, kind, input }: CallInput<'job.run'>,
    abort: AbortController,
  ): Promise<Outcome<unknown>> {
    const file = join(folderOf(ownerOf(key)), `${fileNameOf(key)}.json`);
    const saved = await readJson<Outcome<unknown>>(file);
    if (saved) return saved;

    const inTurn = pLimit(1);
    const spare = `${file}.spare`;
    let isSpareInPlace = false;
    const write = (path: string, outcome: Outcome<unknown>): Promise<void> =>
      writeJson(path, { ...outcome, key, kind } satisfies Saved);
    const save = (outcome: Outcome<unknown>, isLast = false): Promise<void> =>
      inTurn(async () => {
        // There is no second spare, so this one stays until the real outcome.
        if (isSpareInPlace && !isLast) return;
        await write(file, outcome).catch(async (error: unknown) => {
          // A rename needs no room.
          isSpareInPlace ||= (await attempt(() => rename(spare, file))).ok;
          throw error;
        });
      });
    const output = outputs.begin(key);
    const tooLong = new Failure('timed-out', `"${kind}" took more than ${timeLimitMinutes} minutes: try again.`);
    const timer = selfTimed.includes(kind)
      ? undefined
      : setTimeout(() => abort.abort(tooLong), timeLimitMinutes * 60_000);
    const outcome = await attempt(async () => {
      const checked = parse<unknown>(jobInputs[kind], input, `The job "${kind}"`);
      return (await handlers[kind]())(checked as never, {
        machine,
        signal: abort.signal,
        output: output.write,
        tidyAfterwards,
        failIfInterrupted: (problem) => save({ ok: false, problem }),
        giveIfInterrupted: (value) => save({ ok: true, value }),
        giveIfUnwritten: (value) => write(spare, { ok: true, value }),
      });
    });
    clearTimeout(timer);
    output.close();
    if (isStopped && !outcome.ok) return inTurn(() => ({ ok: false, problem: stopping.problem }));
    // On a full disk the outcome stays in memory, which is enough to spare a second model call.
    if (!(await attempt(() => save(outcome, true))).ok) return outcome;
    jobs.delete(key);
    return outcome;
  }

  async function abortAll(some: [string, Job][], reason = new Failure('cancelled', 'Cancelled.')): Promise<Saved[]> {
    for (const [, job] of some) if (job.isRunning) job.abort.abort(reason);
    return Promise.all(some.map(async ([key, { kind, outcome }]) => ({ ...(await outcome), key, kind })));
  }

  return {
    async run(asked) {
      if (isStopped) throw stopping;
      let job = jobs.get(asked.key);
      if (!job) {
        const abort = new AbortController();
        const outcome = attempt(async () => unwrap(await perform(asked, abort))).finally(
          () => (started.isRunning = false),
        );
        const started: Job = { kind: asked.kind, abort, outcome, isRunning: true };
        jobs.set(asked.key, (job = started));
      }
      return unwrap(await job.outcome);
    },
    async end(owner) {
      const inMemory = await abortAll(jobsOf(owner));
      const names = (await namesIn(folderOf(owner))).filter((name) => name.endsWith('.json'));
      const onDisk = await Promise.all(names.map((name) => readJson<Saved>(join(folderOf(owner), name))));
      return Object.fromEntries(
        [...onDisk, ...inMemory].flatMap((job) => (job?.ok && job.kind === 'think' ? [[job.key, job.value]] : [])),
      );
    },
    async forget(owner) {
      for (const { key } of await abortAll(jobsOf(owner))) jobs.delete(key as string);
      await rm(folderOf(owner), { recursive: true, force: true });
      return null;
    },
    owners: async () => [...new Set([...(await namesIn(folderOf())), ...[...jobs.keys()].map(ownerOf)])],
    isIdle: () => tidyings.size === 0 && ![...jobs.values()].some(({ isRunning }) => isRunning),
    async stop() {
      isStopped = true;
      await abortAll([...jobs], stopping);
      await Promise.all(tidyings);
    },
  };
}
