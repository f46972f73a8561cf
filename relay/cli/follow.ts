// Watches work until it comes to rest: finished, stopped, waiting for the person, or paused for long.
import { setTimeout as sleep } from 'node:timers/promises';
import type { Flow } from '../../workers/store/engine-rows.ts';
import type { State } from '../journal/state.ts';
import { dim, marks } from '../views/output.ts';
import type { Cli } from './command.ts';
import { createProgress } from './progress.ts';

const pollMs = 100;
const longestWaitMs = 90_000;

const isBrieflyPaused = ({ state, problem, wakeAt }: Flow): boolean =>
  state === 'waiting' && problem !== null && wakeAt !== null && wakeAt - Date.now() < longestWaitMs;

/** For a command that has sent something: the relay's news costs far less than reading the whole log again. */
export async function caughtUp(cli: Cli, state: State): Promise<State> {
  state.catchUp(await (await cli.engine()).call('journal.read', state.position()));
  return state;
}

/**
 * `start` sets the work going and gives the ids of its subjects or flows. Resolves to the state at rest, which is
 * `known`, caught up, where the command has read one already.
 */
export async function follow(
  cli: Cli,
  start: () => Promise<string[]>,
  known?: State,
): Promise<{ state: State; ids: string[] }> {
  const state = known ?? (await cli.state());
  const engine = await cli.engine();
  const showProgress = createProgress(cli, engine.call, state);
  const ids = await start();
  const pausesTold = new Set<number | null>();
  engine.keepGoing();

  for (;;) {
    await caughtUp(cli, state);
    await showProgress(ids);
    const flows = state.all('flows').filter(({ id, subjectId }) => ids.includes(subjectId) || ids.includes(id));
    const paused = flows.filter(isBrieflyPaused);
    for (const { wakeAt, problem } of paused) {
      if (!pausesTold.has(wakeAt)) cli.say([marks.warning, problem?.message ?? '', dim(' Trying again shortly.')]);
      pausesTold.add(wakeAt);
    }
    if (paused.length === 0 && flows.every((flow) => flow.state !== 'running')) return { state, ids };
    await sleep(pollMs);
  }
}
