import type { Call } from '../ports/calls.ts';
import type { EnginePorts } from '../ports/engine.ts';
import type { JobInput, JobKind, JobResults } from '../ports/jobs.ts';
import { Failure, isInterruption, toProblem, type Problem } from '../ports/problem.ts';
import type { Flow } from '../store/engine-rows.ts';
import { NotWritten, type Store } from '../store/store.ts';
import type { Transaction } from '../store/transaction.ts';

/** Thrown to put a flow aside until a command wakes it or `wakeAt` comes. */
export class Parked extends Error {
  readonly wakeAt: number | null;

  constructor(wakeAt: number | null) {
    super('The flow is waiting.');
    this.wakeAt = wakeAt;
  }
}

/** Tells a page where to find the output of a job that is about to start. */
export type Show = (tx: Transaction, outputKey: string) => Promise<void>;
type Save<T> = (tx: Transaction, result: T) => unknown;

export interface FlowContext {
  readonly row: Flow;
  readonly call: Call;
  now(): number;
  /** Runs `work` unless its result is on record. `save` is committed together with that record. */
  step<T>(key: string, work: () => Promise<T>, save?: Save<T>): Promise<T>;
  /** A step that only reads and writes the store, and so happens exactly once. */
  record<T>(key: string, work: (tx: Transaction) => T | Promise<T>): Promise<T>;
  /** Like `record`, but asks again after each commit while `work` gives `undefined`. Parks once a unit has failed. */
  until<T>(key: string, work: (tx: Transaction) => Promise<T | undefined>): Promise<T>;
  /** A step that the relay does. */
  job<K extends JobKind>(key: string, kind: K, input: JobInput<K>, save?: Save<JobResults[K]>): Promise<JobResults[K]>;
  /** Where the output of the job with that key can be read. */
  outputKey(key: string): string;
  /** Not recorded: for what must be current on every pass. */
  transact<T>(work: (tx: Transaction) => T | Promise<T>): Promise<T>;
  /** The same flow, with its keys kept apart under `name`. */
  within(name: string, show?: Show): FlowContext;
  /** A step made of steps. If it fails, the next attempt does all of them again. */
  unit<T>(key: string, work: (flow: FlowContext) => Promise<T>): Promise<T>;
}

/** Like `Promise.all`, but no branch is still running when it rejects. A failure comes before a wait. */
export async function sideBySide<T extends readonly unknown[] | []>(
  branches: T,
): Promise<{ -readonly [I in keyof T]: Awaited<T[I]> }> {
  const settled = await Promise.allSettled(branches as readonly unknown[]);
  const reasons = settled.flatMap((branch): unknown[] => (branch.status === 'rejected' ? [branch.reason] : []));
  // A branch that could not be recorded comes first: a new attempt would drop its result.
  const unrecorded = reasons.find((reason) => isInterruption(toProblem(reason)));
  const failures = reasons.filter((reason) => !(reason instanceof Parked));
  // A review carries on past a missing answer, so that must not hide a failure that stops it.
  const stopping = failures.find((reason) => toProblem(reason).code !== 'no-contract');
  if (reasons.length) throw unrecorded ?? stopping ?? failures[0] ?? reasons[0];
  return Promise.all(branches);
}

/** For the flows that cannot be begun without a project. */
export const projectIdOf = ({ row }: FlowContext): string => row.projectId as string;

/** Stops the flow for the person the first time it gets here. Trying again carries on past it. */
export async function stopOnce(flow: FlowContext, key: string, problem: Problem): Promise<void> {
  if ((await flow.record(key, () => flow.row.attempt)) === flow.row.attempt) throw Failure.from(problem);
}

const kindsWithOutput: JobKind[] = ['think', 'checks', 'browse', 'outdated', 'try-update', 'relock'];

export function createContext(
  ports: EnginePorts,
  store: Store,
  row: Flow,
  recorded: Map<string, unknown>,
  signal: AbortSignal,
  /** The flow has to wait for what other flows hold. */
  onHeldUp: () => Promise<void>,
): FlowContext {
  const call: Call = async (name, input) => {
    signal.throwIfAborted();
    return ports.call(name, input);
  };
  const transact: FlowContext['transact'] = async (work) => {
    try {
      return await store.transact((tx) => {
        signal.throwIfAborted();
        return work(tx);
      });
    } catch (error) {
      // As on a full disk. The step has not failed: it is recorded on a later pass, and its job is not run again.
      throw error instanceof NotWritten ? new Failure('offline', error.message) : error;
    }
  };

  /** A failed unit may hold what another waits for, such as budget, and does so until the pass has ended. */
  const faltered = new AbortController();
  function falter(error: unknown): never {
    if (!(error instanceof Parked)) faltered.abort();
    throw error;
  }

  async function until<T>(id: string, work: (tx: Transaction) => Promise<T | undefined>): Promise<T> {
    while (!recorded.has(id)) {
      let changed: Promise<void> | undefined;
      const result = await transact(async (tx) => {
        const found = await work(tx);
        if (found === undefined && faltered.signal.aborted) throw new Parked(tx.now);
        if (found === undefined) changed = nextCommit(store, faltered.signal);
        // A step may end its own flow, and nothing would ever remove its record.
        else if (await tx.get('flows', row.id)) tx.put('steps', { id, flowId: row.id, result: found });
        return found;
      });
      if (changed) await onHeldUp().then(() => changed);
      else recorded.set(id, result);
    }
    return recorded.get(id) as T;
  }

  function scoped(prefix: string, show?: Show): FlowContext {
    const idOf = (key: string): string => `${row.id}/${prefix}${key}`;
    const flow: FlowContext = {
      row,
      call,
      transact,
      now: ports.now,
      until: (key, work) => until(idOf(key), work),
      record: <T>(key: string, work: (tx: Transaction) => T | Promise<T>) =>
        flow.until(key, async (tx) => ((await work(tx)) ?? null) as T),
      async step<T>(key: string, work: () => Promise<T>, save?: Save<T>) {
        if (recorded.has(idOf(key))) return recorded.get(idOf(key)) as T;
        const result = await work();
        return flow.record(key, async (tx) => {
          await save?.(tx, result);
          return result;
        });
      },
      job(key, kind, input, save) {
        const run = async (): Promise<never> => {
          if (show && kindsWithOutput.includes(kind))
            await flow.record(`${key}#${row.attempt}`, (tx) => show(tx, flow.outputKey(key)));
          return (await call('job.run', { key: flow.outputKey(key), kind, input })) as never;
        };
        return flow.step(key, run, save);
      },
      outputKey: (key) => `${idOf(key)}#${row.attempt}`,
      within: (name, shown = show) => scoped(`${prefix}${name}/`, shown),
      unit: (key, work) => flow.step(key, () => work(flow.within(`${key}@${row.attempt}`))).catch(falter),
    };
    return flow;
  }
  return scoped('');
}

function nextCommit(store: Store, orSooner: AbortSignal): Promise<void> {
  return new Promise((resolve) => {
    function wake(): void {
      stop();
      orSooner.removeEventListener('abort', wake);
      resolve();
    }
    const stop = store.onCommit(wake);
    orSooner.addEventListener('abort', wake);
  });
}
