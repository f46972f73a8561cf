// Sets work of a goal or a card going, follows it to its rest, and says what came of it.
import { Failure } from '../../workers/ports/problem.ts';
import type { Goal, GoalEvent } from '../../workers/store/goal-rows.ts';
import type { Need } from '../../workers/store/rows.ts';
import { shellWord } from '../../workers/text/words.ts';
import { readRecentState, type State } from '../journal/state.ts';
import { goalOfNeed } from '../views/names.ts';
import type { Line } from '../views/output.ts';
import { done, type Cli, type Result } from './command.ts';
import { findWorkCard } from './find-goal.ts';
import { isBoardNeed } from './find.ts';
import { follow } from './follow.ts';
import { describeBoardCard } from './views/board.ts';
import { cardLines } from './views/card.ts';
import { areWholeSince, eventLines, eventsOf, offerLines, summarizeGoal, waitingLines } from './views/goal.ts';

/** A pause and the day's limit hold back the run that an answer would start. */
const heldLine = (cli: Cli, { name, running, causes }: Goal): Line =>
  !running &&
  causes.some(({ by }) => by === 'answer') && [
    'Your answer is kept for its next run. To start that now: ',
    cli.typed(`wheelhouse goal run ${shellWord(name)}`),
  ];

async function reportSince(cli: Cli, goalIds: string[], since: number): Promise<Result> {
  const eventsIn = (state: State): GoalEvent[] =>
    goalIds.flatMap((id) => eventsOf(state, id).reverse()).filter(({ at }) => at >= since);
  const state = await readRecentState(
    cli.machine,
    (recent, from) => from <= since && areWholeSince(eventsIn(recent), from),
  );
  const goals = goalIds.flatMap((id) => state.get('goals', id) ?? []);
  const events = eventsIn(state);
  const hasFailed = events.some((event) =>
    event.kind === 'action' ? !['done', 'rejected'].includes(event.outcome) : event.kind === 'run' && event.problem,
  );
  const hasStopped = state
    .all('needs')
    .some(({ kind, subjectId, createdAt }) => kind === 'stop' && goalIds.includes(subjectId) && createdAt >= since);
  return {
    json: { events, waiting: goals.flatMap((goal) => summarizeGoal(state, goal).waiting) },
    failed: hasFailed || hasStopped,
    text: [
      ...(events.length ? events.flatMap((event) => eventLines(state, event)) : ['Nothing new has finished.']),
      ...goals.flatMap((goal) => [heldLine(cli, goal), ...offerLines(cli, goal), ...waitingLines(cli, state, goal)]),
    ],
  };
}

export async function followRun(cli: Cli, { id }: Goal, start: () => Promise<unknown>): Promise<Result> {
  const since = Date.now();
  await cli.engine(true);
  const { state } = await follow(cli, () => start().then(() => [id]));
  // A duty with triggers does its work under a report's id, which is known only now.
  const goal = state.get('goals', id);
  if (goal?.running) await follow(cli, async () => [id, ...goal.subjectIds]);
  return reportSince(cli, [id], since);
}

/** Follows only those entries, and not a run of their goal that happens to be under way. */
export async function followNeeds(cli: Cli, needs: Need[], start: () => Promise<unknown>): Promise<Result> {
  const [since, state] = [Date.now(), await cli.state()];
  await cli.engine(true);
  const { state: after } = await follow(cli, () => start().then(() => needs.map(({ flowId }) => flowId)));
  const first = needs[0] as Need;
  const card = after.get('cards', first.subjectId);
  if (card) return card.work ? showCard(after, card.id) : describeBoardCard(after, card);
  if (isBoardNeed(state, first)) {
    const problem = after.get('flows', first.flowId)?.problem;
    if (problem) throw Failure.from(problem);
    return done(`Finished: ${first.title}.`);
  }
  return reportSince(cli, [...new Set(needs.flatMap((need) => goalOfNeed(state, need)?.id ?? []))], since);
}

export function showCard(state: State, id: string): Result {
  const card = findWorkCard(state, id);
  return { json: card, text: cardLines(card) };
}
