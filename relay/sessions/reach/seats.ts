// A hired role's session. Like any that the person starts, it runs as them, outside the sandbox.
import { readFile, rm } from 'node:fs/promises';
import { setTimeout as sleep } from 'node:timers/promises';
import type { CallInput } from '../../../workers/ports/calls.ts';
import type { Session } from '../../../workers/ports/live-sessions.ts';
import { attempt, Failure, unwrap } from '../../../workers/ports/problem.ts';
import type { SeatCallResults } from '../../../workers/ports/seats.ts';
import { unlessMissing, writePrivate } from '../../files/json-file.ts';
import { projectData } from '../../machine.ts';
import { changedIn, readHandover, worktreeOf } from '../../studio/worktree.ts';
import { readProcesses } from '../processes.ts';
import { headlessFlags, programOf, type Reach } from './reach.ts';
import { asPlainText, reply } from './reply.ts';
import { runHeadless } from './resume.ts';

type Told = CallInput<'seat.tell'>;
type Find = (id: string) => Promise<Session>;

/** A `claude` that has just been started may need this long to record its message. */
const recordingMs = 10_000;

async function lookUp(find: Find, sessionId: string): Promise<Session | null> {
  const known = await attempt(() => find(sessionId));
  return !known.ok && known.problem.code === 'not-found' ? null : unwrap(known);
}

async function begin(reach: Reach, { sessionId }: Told, cwd: string, text: string, isNew: boolean): Promise<void> {
  // It edits its own worktree without asking. Anything else asks, as the person's settings say.
  const args = [...headlessFlags.split(' '), isNew ? '--session-id' : '--resume', sessionId];
  const command = {
    program: programOf(reach.machine, 'claude'),
    args: [...args, '--permission-mode', 'acceptEdits'],
    cwd,
  };
  const onEnd = (): void => void reach.started.delete(sessionId);
  reach.started.set(sessionId, 'replying');
  await runHeadless(reach, { ...command, runtime: 'claude', transcriptId: sessionId }, text, onEnd).catch((error) => {
    onEnd();
    throw error;
  });
}

async function deliver(reach: Reach, find: Find, told: Told): Promise<boolean> {
  const { projectId, name, sessionId, start } = told;
  const text = asPlainText(told.text);
  const cwd = await worktreeOf(reach.machine, projectId, name);
  if (reach.inputs.get(sessionId)?.(text)) return true;
  const running = readProcesses(reach.machine).get(sessionId);
  const isBusyHere = reach.started.has(sessionId);
  if (!start && (isBusyHere || !running?.isAlive || running.status === 'idle')) return false;
  if (running?.isAlive || isBusyHere) return reply(reach, await find(sessionId), text).then(() => true);
  return begin(reach, told, cwd, text, !(await lookUp(find, sessionId))).then(() => true);
}

async function hasArrived({ signal }: Reach, find: Find, sessionId: string, sentAt: number): Promise<boolean> {
  await sleep(Math.max(0, recordingMs - Math.abs(Date.now() - sentAt)), null, { signal });
  return ((await lookUp(find, sessionId))?.promptedAt ?? 0) >= sentAt;
}

/** The receipt holds the time while the message is being given, and is empty once it has been. */
async function tellOnce(reach: Reach, find: Find, told: Told, receipt: string): Promise<boolean> {
  const sentAt = await unlessMissing(readFile(receipt, 'utf8'));
  if (sentAt === '' || (sentAt && (await hasArrived(reach, find, told.sessionId, Number(sentAt))))) return true;
  await writePrivate(receipt, `${Date.now()}`);
  const sent = await attempt(() => deliver(reach, find, told));
  await (sent.ok && sent.value ? writePrivate(receipt, '') : rm(receipt));
  return unwrap(sent);
}

/** By receipt. An engine that takes over asks again while the call of the one before is still under way. */
const beingTold = new Map<string, Promise<boolean>>();

export function tellSeat(reach: Reach, find: Find, told: Told): Promise<boolean> {
  const receipt = projectData(reach.machine, told.projectId, 'told', `${told.sessionId}-${told.key}`);
  const telling =
    beingTold.get(receipt) ?? tellOnce(reach, find, told, receipt).finally(() => beingTold.delete(receipt));
  beingTold.set(receipt, telling);
  return telling;
}

export async function lookAtSeat(
  { machine, started, prompts, signal }: Reach,
  { projectId, name, sessionId, base, round, waitMs }: CallInput<'seat.look'>,
): Promise<SeatCallResults['seat.look']> {
  const isHere = (): boolean => started.get(sessionId) === 'replying';
  // Nothing changes while it waits for a permission, which can take hours.
  const isAsking = (): boolean => prompts?.held().some(({ transcriptId }) => transcriptId === sessionId) ?? false;
  const until = Date.now() + waitMs;
  while (isHere() && (Date.now() < until || (waitMs > 0 && isAsking()))) await sleep(100);
  if (signal.aborted) throw new Failure('offline', 'Wheelhouse is stopping.');
  const running = readProcesses(machine).get(sessionId);
  const working = isHere() ? 'here' : running?.isAlive && running.status !== 'idle' ? 'elsewhere' : null;
  const worktree = await worktreeOf(machine, projectId, name);
  return { working, changed: await changedIn(machine, worktree, base), handover: await readHandover(worktree, round) };
}
