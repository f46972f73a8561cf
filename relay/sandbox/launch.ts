// Starts a job's process, with a runner at its side until the job has ended.
import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import { Failure } from '../../workers/ports/problem.ts';
import type { Machine } from '../machine.ts';
import { jobMark, type Address, type Plan, type RelayMessage, type RunnerMessage } from './plan.ts';
import { killProcess } from './processes.ts';
import { takeRunner, type Runner } from './runners.ts';

export interface Launched {
  job: ChildProcessWithoutNullStreams;
  /** For when the job has exited. Rejects if the runner died under it. */
  clearUp(this: void): Promise<{ didStart: boolean; blocked: Address[] }>;
}

const mostBlocked = 20;
const mostAnswerSeconds = 120;

const sandboxFailure = (what: string): Failure =>
  new Failure('missing-tool', `The sandbox ${what}: ask the doctor why.`, { command: 'wheelhouse doctor' });
export const notStarted = (reason: string): Failure => sandboxFailure(`could not start (${reason}), so nothing ran`);
const notCleared = (reason: string): Failure => sandboxFailure(`broke down (${reason}), so its result is lost`);

/** A runner that is silent, or no longer waited for, may be in any state, so it is killed. */
function ask<K extends RunnerMessage['kind']>(
  { process: child, died }: Runner,
  message: RelayMessage,
  expected: K,
  signal?: AbortSignal,
): Promise<RunnerMessage & { kind: K }> {
  const failure = expected === 'wrapped' ? notStarted : notCleared;
  let timer: NodeJS.Timeout;
  let cancel: () => void;
  return new Promise<RunnerMessage & { kind: K }>((resolve, reject) => {
    const giveUp = (why: Error): void => (child.kill('SIGKILL'), reject(why));
    const silence = `its runner gave no answer for ${mostAnswerSeconds} seconds`;
    timer = setTimeout(() => giveUp(failure(silence)), mostAnswerSeconds * 1000);
    signal?.addEventListener('abort', (cancel = () => giveUp(signal.reason as Error)));
    const hear = (answer: RunnerMessage): void => {
      if (answer.kind === 'failed') reject(failure(answer.reason));
      if (answer.kind !== expected) return;
      child.off('message', hear);
      resolve(answer as RunnerMessage & { kind: K });
    };
    child.on('message', hear).send(message, () => null);
    void died.then((reason) => reject(failure(reason)));
  }).finally(() => {
    clearTimeout(timer);
    signal?.removeEventListener('abort', cancel);
  });
}

export async function launch(
  machine: Machine,
  tools: string[],
  draft: Omit<Plan, 'temporary'>,
  signal?: AbortSignal,
): Promise<Launched> {
  const runner = takeRunner(machine, tools, draft);
  const temporary = runner.nextTemporary();
  const plan = { ...draft, temporary, read: [...draft.read, runner.own], write: [...draft.write, temporary] };
  const blocked = new Map<string, Address>();
  const noteBlocked = (message: RunnerMessage): void => {
    if (message.kind === 'blocked' && blocked.size < mostBlocked)
      blocked.set(JSON.stringify(message.address), message.address);
  };
  runner.process.on('message', noteBlocked);
  const { command } = await ask(runner, { kind: 'wrap', plan }, 'wrapped', signal);

  let job: ChildProcessWithoutNullStreams;
  try {
    // Given a socket for its input, bash would take itself for a remote shell and run ~/.bashrc.
    job = spawn('bash', ['--norc', '-c', command], {
      cwd: runner.own,
      env: { PATH: runner.path, [jobMark]: temporary },
      detached: true,
    });
    if (!job.pid) await once(job, 'spawn');
  } catch (error) {
    runner.process.disconnect();
    throw notStarted((error as Error).message);
  }
  const group = job.pid as number;
  runner.process.send({ kind: 'started', group } satisfies RelayMessage, () => null);
  // With no runner, nothing would end the job should the relay die.
  const endJob = (): void => killProcess(-group);
  runner.process.on('exit', endJob);

  const clearUp: Launched['clearUp'] = async () => {
    runner.process.off('exit', endJob);
    const { didStart } = await ask(runner, { kind: 'ended' }, 'cleared');
    runner.process.off('message', noteBlocked);
    runner.release();
    return { didStart, blocked: [...blocked.values()] };
  };
  return { job, clearUp };
}
