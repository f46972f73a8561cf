// A goal's items and a project's to-dos. Both are cards, so what takes an id takes either.
import type { CardProgress, NewCard } from '../../../workers/ports/goals.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import { shortId } from '../../views/names.ts';
import { done, type Cli, type Command, type Commands, type Result } from '../command.ts';
import { cardsIn, findOwner, findWorkCard, type OwnerWords } from '../find-goal.ts';
import { showCard } from '../follow-goal.ts';
import { caughtUp, follow } from '../follow.ts';
import { orNone } from '../input.ts';
import { listCards } from '../views/card.ts';
import { followSubject } from '../views/subject.ts';

const cardOptions = {
  '--body <text>': 'more about it',
  '--check <text>...': 'a criterion, which needs evidence; may be repeated, or none',
  '--command <command>': 'must pass in the sandbox before it is done, or none',
  '--approval <on|off>': 'whether it is done only once you approve',
};
const addOptions = {
  ...cardOptions,
  '--under <id>': 'make it a sub-card',
  '--ref <text>': 'what it is called outside; each is taken once',
};
const listOptions = { '--all': 'include those that resolved in the last 7 days' };

type CardWords = Partial<Record<'title' | 'body' | 'command' | 'approval' | 'under' | 'ref', string>> & {
  check?: string[];
};

const cardFrom = ({ title, body, check, command, approval }: CardWords): Partial<NewCard> => ({
  title,
  body,
  checks: check?.filter(orNone),
  command: command === undefined ? undefined : orNone(command),
  needsApproval: approval === undefined ? undefined : approval === 'on',
});

async function add(cli: Cli, given: OwnerWords & CardWords & { title: string }): Promise<Result> {
  const state = await cli.state();
  const { cardIds } = await cli.send('item.add', {
    ownerId: findOwner(cli, state, given).id,
    parentId: given.under === undefined ? undefined : findWorkCard(state, given.under).id,
    cards: [{ ...cardFrom(given), title: given.title, ref: given.ref }],
  });
  if (!cardIds[0]) return done(`Nothing was added: "${given.ref}" has been handled.`, null);
  return showCard(await caughtUp(cli, state), cardIds[0]);
}

async function list(cli: Cli, given: OwnerWords & { all?: boolean }): Promise<Result> {
  const state = await cli.state();
  const { id, name } = findOwner(cli, state, given);
  const cards = cardsIn(state, id).filter((card) => given.all || card.state === 'open');
  return listCards(cards, `${name} has nothing open.`);
}

const idOf = async (cli: Cli, typed: string): Promise<string> => findWorkCard(await cli.state(), typed).id;

function refuseIfEmpty(changes: object, command: string): void {
  if (Object.values(changes).every((change) => change === undefined))
    throw new Failure('bad-input', 'Say what to change.', { command });
}

export const commands: Commands = {
  'item list': { takes: '<goal>', options: listOptions, run: list },
  'item add': { takes: '<goal> <title>', options: addOptions, run: add },
  'item show': { takes: '<id>', run: async (cli, { id }: { id: string }) => showCard(await cli.state(), id) },

  'item edit': {
    takes: '<id>',
    options: { '--title <text>': 'a new title', ...cardOptions },
    async run(cli, given: CardWords & { id: string }) {
      const state = await cli.state();
      const cardId = findWorkCard(state, given.id).id;
      refuseIfEmpty(cardFrom(given), 'wheelhouse item edit --help');
      await cli.send('item.edit', { cardId, ...cardFrom(given) });
      return showCard(await caughtUp(cli, state), cardId);
    },
  },

  'item update': {
    takes: '<id>',
    options: {
      '--status <open|active|done|dropped>': 'done runs its checks first',
      '--note <text>': 'add a note',
      '--result <text>': 'what came of it, or why it was dropped',
      '--evidence <text>...': 'one for each criterion, in their order',
    },
    async run(cli, { id, ...progress }: Omit<CardProgress, 'cardId'> & { id: string }) {
      const state = await cli.state();
      const cardId = findWorkCard(state, id).id;
      refuseIfEmpty(progress, 'wheelhouse item update --help');
      const update = async (): Promise<string[]> => {
        await cli.send('item.update', { cardId, ...progress });
        return progress.status ? [cardId] : [];
      };
      await follow(cli, update, state);
      const failed = progress.status === 'done' && state.get('cards', cardId)?.state !== 'done';
      return { ...showCard(state, cardId), failed };
    },
  },

  'item remove': {
    takes: '<id>',
    async run(cli, { id }: { id: string }) {
      const card = findWorkCard(await cli.state(), id);
      await cli.send('item.remove', { cardId: card.id });
      return done(`Removed: ${card.title}`);
    },
  },

  'todo list': { takes: '[project]', options: listOptions, run: list },
  'todo add': { takes: '[project] <title>', options: addOptions, run: add },

  'todo ask': {
    takes: '<id> <question>',
    async run(cli, { id, question }: { id: string; question: string }) {
      const cardId = await idOf(cli, id);
      return followSubject(cli, async () => (await cli.send('to-do.ask', { cardId, question })).reportId);
    },
  },

  'todo plan': {
    takes: '<id>',
    async run(cli, { id }: { id: string }) {
      const cardId = await idOf(cli, id);
      return followSubject(cli, async () => (await cli.send('to-do.plan', { cardId })).reportId);
    },
  },

  'todo start': {
    takes: '<id>',
    options: { '--apply': 'publish without asking' },
    async run(cli, { id, apply }: { id: string; apply?: boolean }) {
      const state = await cli.state();
      const card = findWorkCard(state, id);
      const project = state.get('projects', card.projectId);
      if (!project)
        throw new Failure('bad-input', `${shortId(card.id)} is a goal's item: only a to-do can be started.`);
      const { 'mission start': start } = (await import('./mission.ts')).commands;
      return (start as Command).run(cli, { project: project.path, card: String(card.number), apply } as never);
    },
  },
};
