import { columnOf, columnTitles } from '../../../workers/cards/columns.ts';
import { cardFilter, layOutBoard, rankBetween, type Layout } from '../../../workers/board/layout.ts';
import { columns, type Column } from '../../../workers/ports/board-terms.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import type { Card, Project } from '../../../workers/store/rows.ts';
import { hireWarning } from '../../../workers/studio/flags.ts';
import { canHire } from '../../../workers/cards/hires.ts';
import { readState, type State } from '../../journal/state.ts';
import { nameOf, shortId } from '../../views/names.ts';
import { done, type Cli, type Commands, type Result } from '../command.ts';
import { findCard, readProject } from '../find.ts';
import { caughtUp, follow } from '../follow.ts';
import { orNone, toChoice } from '../input.ts';
import { describeBoard, describeBoardCard } from '../views/board.ts';
import { actionLines } from '../views/subject.ts';

interface Named {
  project?: string;
}
interface OnCard extends Named {
  card: string;
}
type Edits = Partial<Record<'assign' | 'block' | 'manual' | 'title' | 'body', string>> &
  Partial<Record<'dependsOn' | 'check', string[]>>;

const mostShown = 20;

async function readCard(cli: Cli, given: OnCard): Promise<{ state: State; project: Project; card: Card }> {
  const { state, project } = await readProject(cli, given.project);
  return { state, project, card: findCard(state, project, given.card) };
}

function layoutOf(state: State, { id }: Project, filter = ''): Layout {
  const cards = state.all('cards').filter(({ projectId }) => projectId === id);
  return layOutBoard(cards.filter(cardFilter(filter)), (card) => columnOf(card, state.get('missions', card.missionId)));
}

async function showCard(cli: Cli, cardId: string): Promise<Result> {
  const state = await readState(cli.machine, true);
  return describeBoardCard(state, state.get('cards', cardId) as Card);
}

/** `In progress` is as good as `in-progress`. */
const toColumn = (typed: string): Column => toChoice(typed.trim().replace(/[\s_]+/g, '-'), columns);

async function edit(cli: Cli, { project: named, card: numbered, ...edits }: OnCard & Edits): Promise<Result> {
  const { state, project, card } = await readCard(cli, { project: named, card: numbered });
  const { assign, block, manual, dependsOn, title, body, check } = edits;
  const change = {
    assignee: assign === undefined ? undefined : orNone(assign),
    blocked: block === undefined ? undefined : orNone(block),
    isManual: manual === undefined ? undefined : manual === 'on',
    dependsOn: dependsOn?.filter(orNone).map((typed) => findCard(state, project, typed).id),
  };
  const isGiven = (values: unknown[]): boolean => values.some((value) => value !== undefined);
  const [isChanged, isReworded] = [isGiven(Object.values(change)), isGiven([title, body, check])];
  if (!isChanged && !isReworded)
    throw new Failure('bad-input', 'Say what to change.', { command: 'wheelhouse board edit --help' });
  const ticket = { title: title ?? card.title, body: body ?? card.body, checks: check?.filter(orNone) ?? card.checks };
  if (isReworded) await cli.send('board.rewrite', { cardId: card.id, ticket });
  if (isChanged) await cli.send('board.change', { cardId: card.id, ...change });
  return showCard(cli, card.id);
}

export const commands: Commands = {
  board: {
    takes: '[project]',
    options: {
      '--filter <words>': 'text, @name, is:blocked or is:unassigned',
      '--all': `more than ${mostShown} cards of each column`,
    },
    async run(cli, given: Named & { filter?: string; all?: boolean }) {
      const { state, project } = await readProject(cli, given.project);
      const objective = state.get('boards', project.id)?.objective ?? '';
      return describeBoard(state, objective, layoutOf(state, project, given.filter), given.all ? Infinity : mostShown);
    },
  },

  'board idea': {
    takes: '[project] <text>',
    async run(cli, given: Named & { text: string }) {
      const { state, project } = await readProject(cli, given.project);
      const { cardId } = await cli.send('board.idea', { projectId: project.id, text: given.text });
      const { number } = (await caughtUp(cli, state)).get('cards', cardId) as Card;
      return done(
        `Card ${number} is in the Inbox.`,
        { cardId, number },
        cli.next(`wheelhouse board ${nameOf(project)}`),
      );
    },
  },

  'board card': {
    takes: '[project] <card>',
    run: async (cli, given: OnCard) => showCard(cli, (await readCard(cli, given)).card.id),
  },

  'board move': {
    takes: '[project] <card> <column>',
    options: { '--top': 'put it first in the column' },
    async run(cli, given: OnCard & { column: string; top?: boolean }) {
      const column = toColumn(given.column);
      const { state, project, card } = await readCard(cli, given);
      const rank = given.top ? rankBetween(undefined, layoutOf(state, project)[column][0]) : undefined;
      if (column === 'assigned' && state.all('hires').some((hire) => hire.cardId === card.id && canHire(hire)))
        cli.say(`This hires the card's role. ${hireWarning}`);
      // A to-do's check runs on its way to Done.
      await follow(cli, () => cli.send('board.change', { cardId: card.id, column, rank }).then(() => [card.id]), state);
      if (layoutOf(state, project)[column].some(({ id }) => id === card.id))
        return done(`Card ${card.number} is in ${columnTitles[column]}.`, { cardId: card.id, column });
      return { ...(await showCard(cli, card.id)), failed: true };
    },
  },

  'board edit': {
    takes: '[project] <card>',
    options: {
      '--assign <name>': 'an agent, you, or none',
      '--block <reason>': 'why it cannot go on, or none',
      '--depends-on <card>...': 'may be repeated, or none',
      '--manual <on|off>': 'whether only you move it',
      '--title <text>': 'a new title',
      '--body <text>': 'a new description',
      '--check <text>...': 'an acceptance check; may be repeated, or none',
    },
    run: edit,
  },

  'board comment': {
    takes: '[project] <card> <text>',
    async run(cli, given: OnCard & { text: string }) {
      const { card } = await readCard(cli, given);
      await cli.send('board.comment', { cardId: card.id, text: given.text });
      return done(`Commented on card ${card.number}.`);
    },
  },

  'board undo': {
    takes: '[project]',
    async run(cli, given: Named) {
      const result = await cli.send('board.undo', { projectId: (await readProject(cli, given.project)).project.id });
      return done(`Undone. ${result.undone}.`, result);
    },
  },

  'board sync': {
    takes: '[project]',
    options: {
      '--to <address>': "the GitHub project's address, which is kept",
      '--apply': 'make the moves without asking',
    },
    async run(cli, { project: named, to: address, apply = false }: Named & { to?: string; apply?: boolean }) {
      const projectId = (await readProject(cli, named)).project.id;
      const { state, ids } = await follow(cli, async () => [
        (await cli.send('board.sync', { projectId, address, publish: apply })).flowId,
      ]);
      const problem = state.get('flows', ids[0])?.problem;
      if (problem) throw Failure.from(problem);
      const notes = state.get('boards', projectId)?.lastSync?.notes ?? [];
      const action = state.all('actions').find(({ flowId }) => flowId === ids[0]) ?? null;
      const waiting =
        action?.state === 'waiting'
          ? [...actionLines(cli, action, 'whole'), '', cli.next(`wheelhouse approve ${shortId(action.id)}`)]
          : [];
      return { json: { notes, action }, text: [...notes, ...waiting] };
    },
  },

  'board set': {
    takes: '[project]',
    options: {
      '--objective <text>': 'what the board is for, or none',
      '--context <file>...': 'a file in the project that the squad reads; may be repeated, or none, or default',
    },
    async run(cli, { project: named, objective, context }: Named & { objective?: string; context?: string[] }) {
      const { project } = await readProject(cli, named);
      if (objective === undefined && !context)
        throw new Failure('bad-input', 'Say what to set.', { command: 'wheelhouse board set --help' });
      await cli.send('board.set', {
        projectId: project.id,
        objective: objective && (orNone(objective) ?? ''),
        contextFiles: context?.join().toLowerCase() === 'default' ? null : context?.filter(orNone),
      });
      return done('Saved.');
    },
  },
};
