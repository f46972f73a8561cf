// A flow's life is its row. Commands change the row; the runner sees the commit and acts on it.
import type { FlowInput, FlowKind } from '../engine/flow-kinds.ts';
import { abandonRuns } from '../ledger/ledger.ts';
import type { Problem } from '../ports/problem.ts';
import type { Flow } from '../store/engine-rows.ts';
import { newId } from '../store/ids.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Turn } from './definition.ts';
import { needId, raiseNeed } from './raise-need.ts';

type Subject = Pick<Flow, 'projectId' | 'subjectId' | 'title'> & { missionId?: string };

export const asleep = (flow: Flow, wakeAt: number | null, now: number): Flow => ({
  ...flow,
  state: 'waiting',
  wakeAt,
  sleptAt: now,
});

/** A correction of less than a minute is not worth waking for. */
export const wasClockSetBack = ({ sleptAt }: Flow, now: number): boolean =>
  sleptAt !== undefined && sleptAt > now + 60_000;

const longestTransitMs = 120_000;

/** Null once no write can still arrive. */
export function inTransitUntil(problem: Problem | null, now: number): number | null {
  const leftMs = (problem?.notBefore ?? now) - now;
  return leftMs > 0 ? now + Math.min(leftMs, longestTransitMs) : null;
}

/** A time further off than the longest wait was taken before the clock was set back, so that wait begins again. */
function onThisClock(problem: Problem, now: number): Problem {
  const notBefore = inTransitUntil(problem, now);
  return notBefore && notBefore !== problem.notBefore ? { ...problem, notBefore } : problem;
}

/** With `wakeAt`, it first runs then. */
export async function beginFlow<K extends FlowKind>(
  tx: Transaction,
  kind: K,
  subject: Subject,
  input: FlowInput<K>,
  wakeAt?: number,
): Promise<string> {
  const id = newId();
  const { version } = await tx.definitionOf(kind);
  const fresh = { state: 'running', wakeAt: null, attempt: 1, retries: 0, problem: null } as const;
  const flow = { missionId: null, ...subject, ...fresh, id, kind, version, input: input ?? null };
  tx.put('flows', wakeAt === undefined ? flow : asleep(flow, wakeAt, tx.now));
  return id;
}

async function reflect(tx: Transaction, flow: Flow, turn: Turn): Promise<void> {
  await (await tx.definitionOf(flow.kind)).reflect(tx, flow, turn);
}

/** Has a waiting flow look again at what it waits for. */
export async function wakeFlow(tx: Transaction, id: string): Promise<void> {
  const flow = await tx.get('flows', id);
  if (!flow || flow.state === 'stopped') return;
  const arrivedAt = inTransitUntil(flow.problem, tx.now);
  if (flow.problem && arrivedAt) {
    const problem = onThisClock(flow.problem, tx.now);
    if (problem !== flow.problem) tx.put('flows', { ...asleep(flow, arrivedAt, tx.now), problem });
    return;
  }
  tx.put('flows', { ...flow, state: 'running', wakeAt: null, problem: null });
  if (flow.problem) await reflect(tx, flow, { to: 'resumed' });
}

export async function stopFlow(tx: Transaction, flow: Flow, problem: Problem): Promise<void> {
  tx.put('flows', { ...flow, state: 'stopped', wakeAt: null, problem });
  await abandonRuns(tx, flow.id, problem.message);
  raiseNeed(tx, flow, { kind: 'stop', problem });
  await reflect(tx, flow, { to: 'stopped', problem });
}

/** The step that failed runs afresh at `wakeAt`. */
export async function pauseFlow(tx: Transaction, flow: Flow, problem: Problem, wakeAt: number): Promise<void> {
  const isTry = problem.code !== 'usage-limit' && wakeAt >= (problem.resumeAt ?? 0);
  const retries = flow.retries + Number(isTry);
  const paused = { problem: onThisClock(problem, tx.now), retries, attempt: flow.attempt + 1 };
  tx.put('flows', { ...asleep(flow, wakeAt, tx.now), ...paused });
  await abandonRuns(tx, flow.id, problem.message);
  await reflect(tx, flow, { to: 'paused', problem });
}

const held: Problem = {
  code: 'held',
  message: 'Everything is stopped: resume to carry on.',
  command: 'wheelhouse resume',
};

/** Puts a flow aside for as long as everything is stopped. */
export async function holdFlow(tx: Transaction, flow: Flow): Promise<void> {
  tx.put('flows', { ...flow, state: 'waiting', wakeAt: null, problem: held });
  await reflect(tx, flow, { to: 'paused', problem: held });
}

/** Carries on from the step that failed. Work that an upgrade cannot resume starts from its beginning. */
export async function retryFlow(tx: Transaction, flow: Flow): Promise<void> {
  const { version } = await tx.definitionOf(flow.kind);
  if (version !== flow.version) await releaseFlow(tx, flow.id);
  tx.delete('needs', needId('stop', flow.id));
  const arrivedAt = inTransitUntil(flow.problem, tx.now);
  if (flow.problem && arrivedAt) return pauseFlow(tx, { ...flow, version, retries: 0 }, flow.problem, arrivedAt);
  tx.put('flows', {
    ...flow,
    version,
    state: 'running',
    wakeAt: null,
    problem: null,
    retries: 0,
    attempt: flow.attempt + 1,
  });
  await reflect(tx, flow, { to: 'resumed' });
}

async function releaseFlow(tx: Transaction, id: string): Promise<void> {
  await tx.deleteWhere('steps', 'flowId', id);
  // A result is there to be read, and a question to be answered, after its flow has ended.
  for (const need of await tx.where('needs', 'flowId', id))
    if (need.kind !== 'result' && need.kind !== 'question') tx.delete('needs', need.id);
  for (const action of await tx.where('actions', 'flowId', id)) {
    if (action.endedAt === null) tx.delete('actions', action.id);
  }
  await abandonRuns(tx, id, 'Cancelled');
}

export async function endFlow(tx: Transaction, id: string): Promise<void> {
  await releaseFlow(tx, id);
  tx.delete('flows', id);
}

export async function cancelFlow(tx: Transaction, id: string): Promise<void> {
  const flow = await tx.get('flows', id);
  if (!flow) return;
  await endFlow(tx, id);
  await reflect(tx, flow, { to: 'cancelled' });
}
