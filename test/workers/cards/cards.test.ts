import { expect, test } from 'vitest';
import { nextCard, statusOf, treeOf } from '../../../workers/cards/tree.ts';
import { clientCommands } from '../../../workers/ports/client-commands.ts';
import { day, goalEngine, item } from '../../support/goal-engine.ts';

test("a client works a plan tree through its checks, and cannot make the person's decision", async () => {
  let state = 'failed';
  const engine = await goalEngine({}, undefined, { jobs: { probe: () => ({ state, exitCode: 1, output: state }) } });
  const { send, projectId: ownerId } = engine;
  const cards = [
    { title: 'Move house', needsApproval: true },
    { title: 'Pack', under: 0, checks: ['Boxes are labelled'], command: 'npm test' },
    { title: 'Sell the piano', under: 0 },
  ];
  const [root, pack, piano] = (await send('client.add', { ownerId, cards })).cardIds;
  const update = (cardId, status, more = {}) => send('client.update', { cardId, status, ...more });
  const next = async () => nextCard(treeOf(await engine.cards()))?.id;

  expect(await next()).toBe(pack);
  await expect(update(root, 'done')).rejects.toThrow('"Pack" is still open');
  await expect(update(root, 'dropped')).rejects.toThrow('only they can drop it');
  await update(pack, 'done');
  await update(pack, 'done', { evidence: ['Counted 12 labels'] });
  expect(await next()).toBe(pack);
  state = 'passed';
  await update(pack, 'done', { evidence: ['Counted 12 labels'], note: 'Fixed the test.' });
  await update(piano, 'dropped', { result: 'It stays.' });
  await expect(update(pack, 'open')).rejects.toThrow('only the person can reopen');
  expect(await next()).toBe(root);

  await update(root, 'done');
  expect(await engine.needs()).toMatchObject([{ kind: 'approval', subjectId: root }]);
  await expect(update(root, 'open')).rejects.toThrow('being checked');
  await send('item.decide', { cardId: root, approved: false, feedback: 'The keys.' });
  await update(root, 'done');
  await send('item.decide', { cardId: root, approved: true });
  const all = await engine.cards();
  expect([all.map(statusOf), await engine.needs()]).toEqual([['done', 'done', 'dropped'], []]);
  expect(all.map(({ work }) => work.results.map(({ kind, passed }) => `${kind} ${passed}`).join())).toEqual([
    'approval false,approval true',
    'criterion false,criterion true,command false,criterion true,command true',
    '',
  ]);
  expect(clientCommands.filter((name) => !name.startsWith('client.'))).toEqual(['goal.brief']);
});

test('an item is never handled twice, and a run that reports too many is sent back', async () => {
  const many = [item('a'), item('b'), item('c')];
  const engine = await goalEngine({ itemsPerRun: 2 }, (nth) => ({ items: nth === 1 ? many : [item('m1', 'done')] }));
  const { send, goalId: ownerId, database } = engine;
  await send('item.add', { ownerId, cards: [{ title: 'A bill', ref: 'm1' }] });
  await engine.run();
  expect(engine.prompt()).toMatch(/ref "m1" \(open\): A bill[^]*Report 2 items at most/);
  await engine.pass(7 * day);
  await engine.run();
  expect([await engine.cards(), await database.pastCards.count()]).toEqual([[], 1]);
  const again = [
    { title: 'Again', ref: 'm1' },
    { title: 'Part', under: 0 },
  ];
  expect(await send('client.add', { ownerId, cards: again })).toEqual({ cardIds: [null, null] });
  const deep = Array.from({ length: 9 }, (_, index) => ({ title: 'Deep', under: index ? index - 1 : undefined }));
  await expect(send('item.add', { ownerId, cards: deep })).rejects.toThrow('8 deep at most');
  expect(await engine.cards()).toEqual([]);
});

test('a to-do has Ask, Plan and Start', async () => {
  const engine = await goalEngine();
  const { send, database } = engine;
  const [cardId] = (await send('item.add', { ownerId: engine.projectId, cards: [{ title: 'Count what is left' }] }))
    .cardIds;
  const asked = await send('to-do.ask', { cardId, question: 'Where would it go?' });
  const planned = await send('to-do.plan', { cardId });
  expect(engine.asked.map(({ duty, access }) => `${duty} ${access}`)).toEqual([
    'ask read',
    ...Array(4).fill('panel read'),
  ]);
  expect(engine.asked[0].prompt).toMatch(/Where would it go\?[^]*Count what is left/);
  expect((await database.reports.get(planned.reportId)).review.summary).toContain('Export `summary(items)`');
  expect((await engine.cards())[0].work.reportIds).toEqual([asked.reportId, planned.reportId]);
  await send('mission.start', { cardId, publish: false, size: 'quick' });
  await send('action.approve', (await engine.waitingAction()).decision);
  expect(engine.duties()).toContain('build');
});

test('only the person sets a command for a goal with no project, which may be granted a folder later', async () => {
  const engine = await goalEngine({});
  const input = { ownerId: engine.goalId, cards: [{ title: 'Look', command: 'cat .env' }] };
  await expect(engine.send('client.add', input)).rejects.toThrow('Only the person can set a command');
  await engine.send('item.add', input);
  expect(await engine.cards()).toHaveLength(1);
});

test('a run does not bring back an item that the person added and then dropped', async () => {
  const engine = await goalEngine({}, () => ({ items: [item(cardId)] }));
  const [cardId] = (await engine.send('item.add', { ownerId: engine.goalId, cards: [{ title: 'A bill' }] })).cardIds;
  await engine.send('item.update', { cardId, status: 'dropped' });
  await engine.run();
  expect((await engine.cards()).map(statusOf)).toEqual(['dropped']);
});

test('a to-do that was sent back from Needs approval is finished or dropped only by the person', async () => {
  const { send, projectId: ownerId, needs, cards } = await goalEngine();
  const [cardId] = (await send('item.add', { ownerId, cards: [{ title: 'Write the notes' }] })).cardIds;
  await send('board.change', { cardId, column: 'needs-approval' });
  await send('item.decide', { cardId, approved: false });
  await expect(send('client.update', { cardId, status: 'dropped' })).rejects.toThrow('only they can drop it');
  await send('client.update', { cardId, status: 'done' });
  expect(await needs()).toMatchObject([{ kind: 'approval', subjectId: cardId }]);
  await send('item.decide', { cardId, approved: true });
  expect((await cards()).map(statusOf)).toEqual(['done']);
});
