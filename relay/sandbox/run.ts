// Runs one command in the sandbox. No sandbox, no run.
import { once } from 'node:events';
import { constants } from 'node:os';
import type { Readable, Writable } from 'node:stream';
import { Failure } from '../../workers/ports/problem.ts';
import { outermost, realPath, splitPaths } from '../files/paths.ts';
import type { Machine } from '../machine.ts';
import { certificateSettings } from '../network/settings.ts';
import { hiddenFolders, holdsHiddenFolder } from './hidden-folders.ts';
import { launch, notStarted, type Launched } from './launch.ts';
import { planNetwork } from './network.ts';
import type { Address, Plan } from './plan.ts';
import { killProcess } from './processes.ts';
import { filesOfProgram } from './programs.ts';
import { vendorFolder } from './runners.ts';
import { requireSandboxTools } from './tools.ts';

export interface SandboxOptions {
  command: string[];
  cwd: string;
  /** The job gets these, the sandbox's proxy, and a TMPDIR of its own, which is also HOME unless that is given. */
  env: Record<string, string | undefined>;
  /** What to show inside the hidden folders. The rest of the system is readable anyway. */
  read: string[];
  /** These must exist. */
  write: string[];
  denyWrite?: string[];
  /** Files to hide again inside what is readable. */
  denyRead?: string[];
  /** Each is `host` or `host:port`. A loopback one needs its port. */
  hosts: string[];
  /** Ports on this machine's loopback, as raw TCP. */
  ports?: number[];
  /** Lets the job run servers of its own, on Unix sockets and on loopback. */
  unixSockets?: boolean;
  timeoutMs?: number;
  signal?: AbortSignal;
  /** In place of `signal`, for a caller that ends a running job in its own way. */
  startSignal?: AbortSignal;
}

export interface SandboxEnd {
  /** Null when the job was stopped, cancelled or out of time. */
  exitCode: number | null;
  timedOut: boolean;
  /** Where the job tried to connect through the proxy and was refused. */
  blocked: Address[];
}

export interface Sandboxed {
  stdin: Writable;
  stdout: Readable;
  stderr: Readable;
  /** Kills every process of the job. */
  stop(): void;
  /** Settles when the output has ended and nothing of the job is left. Rejects only if the sandbox could not start. */
  finished: Promise<SandboxEnd>;
}

const mostCollected = 64 * 2 ** 20;

function planJob(machine: Machine, options: SandboxOptions, tools: string[]): Omit<Plan, 'temporary'> {
  const network = planNetwork(machine, options.hosts, options.ports ?? []);
  const certificates = options.hosts.length > 0 ? certificateSettings(machine) : {};
  const hidden = hiddenFolders(machine);
  const needed = [
    vendorFolder(),
    ...tools.flatMap((tool) => filesOfProgram(machine, tool)),
    ...Object.values(certificates).flatMap((paths) => splitPaths(paths)),
  ].filter((path) => !holdsHiddenFolder(hidden, path));
  const read = [...needed, ...options.read].flatMap((path) => {
    const real = realPath(path);
    return real ? [path, real] : [];
  });
  const write = options.write.map((path) => realPath(path) ?? path);

  // The library reads these characters as a pattern, which would hide or show the wrong folder.
  const pattern = [...hidden, ...write].find((path) => /[*?[\]]/.test(path));
  if (pattern) throw new Failure('refused', `The sandbox cannot guard ${pattern}: take *, ? and [ ] out of its name.`);

  const env = Object.entries({ ...certificates, ...options.env }).filter(([, value]) => value !== undefined);
  return {
    ...network,
    command: options.command,
    cwd: options.cwd,
    env: Object.fromEntries(env) as Record<string, string>,
    hidden: [...hidden, ...(options.denyRead ?? [])],
    // A link inside a readable folder is there already, and cannot be mounted over.
    read: outermost(read.filter((path) => !/[*?[\]]/.test(path))),
    write,
    denyWrite: options.denyWrite ?? [],
    ownPorts: [...machine.ownPorts],
    unixSockets: options.unixSockets ?? false,
  };
}

export async function startSandboxed(machine: Machine, options: SandboxOptions): Promise<Sandboxed> {
  const signal = options.signal ?? options.startSignal;
  signal?.throwIfAborted();
  const tools = requireSandboxTools(machine);
  const launched = await launch(machine, tools, planJob(machine, options, tools), signal);
  const { stdin, stdout, stderr } = launched.job;
  // A job may end without reading its input.
  stdin.on('error', () => null);
  const { stop, finished } = watch(launched, options);
  // The caller may come to it only after reading the output.
  finished.catch(() => null);
  return { stdin, stdout, stderr, stop, finished };
}

function watch(
  { job, clearUp }: Launched,
  { timeoutMs, signal }: SandboxOptions,
): Pick<Sandboxed, 'stop' | 'finished'> {
  let cause: 'stopped' | 'time' | undefined;
  function endFor(reason: typeof cause): void {
    if (job.exitCode !== null || job.signalCode !== null || !job.pid) return;
    cause ??= reason;
    killProcess(-job.pid);
  }
  const stop = (): void => endFor('stopped');
  const limit = timeoutMs === undefined ? undefined : setTimeout(endFor, timeoutMs, 'time');
  signal?.addEventListener('abort', stop);
  if (signal?.aborted) stop();

  async function end(): Promise<SandboxEnd> {
    const closed = new Promise((resolve) => job.on('close', resolve));
    const [code, killedBy] = (await once(job, 'exit')) as [number | null, NodeJS.Signals];
    // On macOS a stray process could hold the output open for ever.
    const drain = setTimeout(() => [job.stdout, job.stderr].forEach((stream) => stream.destroy()), 10_000);
    const [{ didStart, blocked }] = await Promise.all([clearUp(), closed.then(() => clearTimeout(drain))]);
    if (!didStart && !cause) throw notStarted('the system refused to set it up');
    return {
      exitCode: cause ? null : (code ?? 128 + constants.signals[killedBy]),
      timedOut: cause === 'time',
      blocked,
    };
  }
  const finished = end().finally(() => {
    clearTimeout(limit);
    signal?.removeEventListener('abort', stop);
  });
  return { stop, finished };
}

/** Runs a command to its end and collects its output, 64 MB at most. Throws `signal.reason` when cancelled. */
export async function runSandboxed(
  machine: Machine,
  options: SandboxOptions & { input?: string },
): Promise<SandboxEnd & { stdout: string; stderr: string }> {
  const job = await startSandboxed(machine, options);
  const output = { stdout: '', stderr: '' };
  const isTooLong = (): boolean => output.stdout.length + output.stderr.length > mostCollected;
  for (const name of ['stdout', 'stderr'] as const) {
    job[name].setEncoding('utf8').on('data', (text: string) => (isTooLong() ? job.stop() : (output[name] += text)));
  }
  job.stdin.end(options.input);
  const end = await job.finished;
  options.signal?.throwIfAborted();
  if (isTooLong()) throw new Failure('refused', `${options.command[0]} printed more than 64 MB and was stopped.`);
  return { ...end, ...output };
}
