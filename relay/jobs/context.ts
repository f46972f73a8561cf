import type { JobInput, JobKind, JobResults } from '../../workers/ports/jobs.ts';
import type { Problem } from '../../workers/ports/problem.ts';
import type { Machine } from '../machine.ts';

export interface JobContext {
  machine: Machine;
  /** Aborted on cancel and when the relay stops. A job then ends its processes and throws `signal.reason`. */
  signal: AbortSignal;
  /** Live output for the person, as plain text. */
  output(text: string): void;
  /** Lets the job's result go ahead of `tidying`. The relay does not stop before it has ended. */
  tidyAfterwards(tidying: Promise<void>): Promise<void> | void;
  /** Puts `problem` on disk as the job's outcome until it has a real one, so that no later relay runs it again. */
  failIfInterrupted?(problem: Problem): Promise<void>;
  /** The same, with a result. */
  giveIfInterrupted?(value: unknown): Promise<void>;
  /**
   * Sets a result aside that takes the place of any later one for which the disk has no room. The job can then start
   * what must not go unrecorded.
   */
  giveIfUnwritten?(value: unknown): Promise<void>;
}

/** Throws a `Failure` for anything that the person should be told. */
export type JobHandler<K extends JobKind> = (input: JobInput<K>, context: JobContext) => Promise<JobResults[K]>;
