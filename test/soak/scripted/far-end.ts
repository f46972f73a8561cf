// The model, the forge and a mail server, scripted. They count what they are asked to do, and outlive every relay.
import { once } from 'node:events';
import { sendOnce } from '../../../relay/forge/in-transit.ts';
import { noteSpent } from '../../../relay/model/spent.ts';
import { demoJobs } from '../../../workers/demo/jobs.ts';
import { createDemoCall, sampleFolder } from '../../../workers/demo/ports.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import { memoryOutside } from '../../support/memory-outside.ts';

const remote = { host: 'forge.test', owner: 'o', name: 'r' };
const transitMs = 9000;
const never = new Promise<never>(() => {});
const say = async () => undefined;
const unknown = new Failure('unknown-outcome', 'The call may or may not have been done.');
const blank = { contract: null, commit: null, usage: null, costUsd: null, turns: 0, model: null, denials: [] };

/** Where a boundary leads outside, which decides the faults that can strike there. */
const reachOf = { think: 'model', 'forge-write': 'forge', push: 'forge', 'tool-call': 'tool' };

export function createFarEnd({ work, library, clock, at }) {
  const memory = memoryOutside(work.outdated);
  const own = work.farEnd(memory);
  /** `answered` counts whole answers; `wasted`, those of them that a killed relay had not yet stored. */
  const model = { paid: 0, answered: 0, wasted: 0, hanging: new Set() };
  const toolCalls: string[] = [];
  const inTransit = new Map<() => unknown, number>();

  const refusalFor = (fault) =>
    fault === '5xx'
      ? new Failure('unavailable', 'HTTP 503.')
      : fault === 'rate limit' && new Failure('rate-limit', 'HTTP 429.', { resumeAt: clock.now() + 90_000 });

  async function think(job, context, life) {
    await noteSpent(context, { usage: null, model: 'scripted', costUsd: 0.02, costBasis: 'tokens-so-far' });
    if (life.isOver) return never;
    model.paid++;
    const thought = { ...(await demoJobs.think(job, say)), ...own.model?.(job) };
    if (!own.hangs?.(job)) return (model.answered++, thought);
    model.hanging.add(life);
    if (!context.signal.aborted) await once(context.signal, 'abort');
    model.hanging.delete(life);
    return { ...thought, contract: null, problem: context.signal.reason.problem };
  }

  async function callTool({ call }, context, life) {
    await context.failIfInterrupted(unknown.problem);
    if (life.isOver) return never;
    toolCalls.push(JSON.stringify(call));
    return { text: 'Done.', isError: false };
  }

  /** A write that is on its way when the relay is killed arrives all the same, just before GitHub would give it up. */
  const writeToForge = (request, { failIfInterrupted }, life, name) =>
    sendOnce(
      failIfInterrupted,
      request,
      'github',
      async () => {
        if (life.isOver) return never;
        const arrive = () => (own.jobs['forge-write'] ?? demoJobs['forge-write'])(request, say);
        if (request.method === 'POST') at('in transit', name);
        if (!life.isOver) return arrive();
        inTransit.set(arrive, clock.passed() + transitMs);
        clock.after(transitMs, () => inTransit.delete(arrive) && arrive());
        return never;
      },
      clock.now,
    );

  const handlerFor = (kind: string, life) => async (input, context) => {
    const name = [kind, input.duty, input.method, input.path, input.call?.tool].filter(Boolean).join(' ');
    const reach = reachOf[kind] ?? 'job';
    const refusal = !life.isOver && refusalFor(at(`before ${reach}`, name));
    if (life.isOver) return never;
    if (refusal && kind === 'think') return { ...blank, planLimit: null, problem: refusal.problem };
    if (refusal) throw refusal;
    const perform = { think, 'tool-call': callTool, 'forge-write': writeToForge }[kind];
    const result = await (perform?.(input, context, life, name) ?? (own.jobs[kind] ?? demoJobs[kind])(input, say));
    const isLost = !life.isOver && at(`after ${reach}`, name) === 'reply lost';
    if (life.isOver) return never;
    if (isLost) throw reach === 'tool' ? unknown : new Failure('unavailable', 'No answer came.');
    return result;
  };

  const call = createDemoCall({
    library,
    paceMs: () => 0,
    calls: {
      'folder.look': () => ({ ...sampleFolder, git: { ...sampleFolder.git, remote } }),
      ...own.calls,
      forge(request) {
        // Waits are slept through by a jump, which no timer notices.
        for (const [arrive, due] of inTransit) if (due <= clock.passed() && inTransit.delete(arrive)) arrive();
        const refusal = refusalFor(at('before forge', `GET ${request.path.split('?')[0]}`));
        if (refusal) throw refusal;
        return memory.calls.forge(request);
      },
    },
  });

  return {
    ...{ call, model, toolCalls, outside: memory.outside },
    handlersFor: (life) => new Proxy({}, { get: (_, kind: string) => async () => handlerFor(kind, life) }),
    /** All that was made outside. An edit is left out: it sets the same text again. */
    effects() {
      const { issues, pulls, comments, reviews } = memory.outside;
      return [
        ...issues.map(({ title }) => `issue ${title}`),
        ...pulls.map(({ title }) => `pull request ${title}`),
        ...comments.map(({ body }) => `comment ${body.slice(0, 60)}`),
        ...reviews.map(({ commit_id }) => `review of ${commit_id}`),
        ...toolCalls,
      ];
    },
  };
}
