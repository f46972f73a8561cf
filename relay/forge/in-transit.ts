// A write that got no answer may still take effect. The engine looks for it before it sends it again, so that look
// must come after the forge has finished with it or given up.
import type { ForgeReply, ForgeRequest } from '../../workers/ports/jobs.ts';
import { attempt, Failure, toProblem, unwrap } from '../../workers/ports/problem.ts';
import type { ForgeKind } from '../../workers/ports/project.ts';
import type { JobContext } from '../jobs/context.ts';

export const sendingMs = 60_000;
/** After this long a forge gives a request up. */
const workMs: Record<ForgeKind, number> = { github: 10_000, gitlab: 60_000 };

const mayArrive = new Set<string>();

/**
 * For where the engine has lost track of the first, as when its work was cut short or a command is given again.
 * `write` is the same for a repeat, and for no other.
 */
export async function unlessInTransit(
  write: string,
  { host, method }: ForgeRequest,
  forge: ForgeKind,
  send: () => Promise<ForgeReply>,
): Promise<ForgeReply> {
  if (method !== 'POST') return send();
  if (mayArrive.has(write)) {
    const message = `The same write to ${host} has had no answer, and may still arrive: try again in a minute.`;
    throw new Failure('unavailable', message, { notBefore: Date.now() + workMs[forge] });
  }
  mayArrive.add(write);
  const sent = await attempt(send);
  if (sent.ok || !sent.problem.notBefore) mayArrive.delete(write);
  else setTimeout(() => mayArrive.delete(write), workMs[forge]).unref();
  return unwrap(sent);
}

/** Only a POST adds something. The rest set the same thing again. */
export async function sendOnce(
  failIfInterrupted: JobContext['failIfInterrupted'],
  { host, method }: ForgeRequest,
  forge: ForgeKind,
  send: () => Promise<ForgeReply>,
  now = Date.now,
): Promise<ForgeReply> {
  if (method !== 'POST') return send();
  const message = `Wheelhouse stopped during a write to ${host}, which may still arrive: try again in two minutes.`;
  await failIfInterrupted?.({ code: 'unavailable', message, notBefore: now() + sendingMs + workMs[forge] });
  return send().catch((error: unknown) => {
    const problem = toProblem(error);
    const isUnanswered = problem.code === 'unavailable' || problem.code === 'timed-out';
    throw isUnanswered ? Failure.from({ ...problem, notBefore: now() + workMs[forge] }) : error;
  });
}
