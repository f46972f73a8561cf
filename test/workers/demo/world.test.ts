import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { expect, onTestFinished, test } from 'vitest';
import { startDemo } from '../../../workers/demo/backend.ts';
import { moveSessions } from '../../../workers/demo/world/life.ts';
import { queueOf } from '../../../workers/sessions/queue.ts';
import { openDatabase } from '../../../workers/store/database.ts';

test('the living world: two missions are fixed and proven, a pull request opens, and hands go up', async () => {
  const database = openDatabase('demo', { indexedDB: new IDBFactory(), IDBKeyRange, cache: 'disabled' });
  const demo = await startDemo(database, { mode: 'demo', build: 'test', isStill: false }, 0);
  onTestFinished(demo.close);
  const send = (name, input) => demo.send({ id: crypto.randomUUID(), name, input });
  const rest = () => expect.poll(() => database.flows.filter(({ state }) => state === 'running').count()).toBe(0);
  await rest();

  expect(await database.flows.filter(({ problem }) => problem !== null).toArray()).toEqual([]);
  const missions = await database.missions.orderBy('createdAt').toArray();
  expect(missions.map(({ state, fixes, screenshots }) => [state, fixes, screenshots.length])).toEqual([
    ['awaiting-you', 1, 3],
    ['awaiting-you', 1, 3],
  ]);
  expect(missions[1].files.map(({ path }) => path)).toContain('saved.js');
  expect(missions.flatMap(({ requirements }) => requirements).every(({ state }) => state === 'proven')).toBe(true);

  const said = (await database.boardEvents.toArray()).sort((a, b) => a.seq - b.seq);
  expect(said.filter(({ kind }) => kind === 'refused')).toEqual([]);
  expect(said.filter(({ kind }) => /question|answer/.test(kind)).map(({ by, to }) => `${by} to ${to}`)).toEqual([
    'ada to you',
    'ben to ada',
    'ada to ben',
  ]);
  expect(said.map(({ text }) => text)).toContain('Short and true. It is ready for you.');
  for (const table of ['briefs', 'mockups', 'sprints', 'standups', 'notes', 'snapshots'])
    expect(await database.table(table).count(), table).toBeGreaterThan(0);
  expect(await database.hires.filter(({ handover }) => handover !== null).count()).toBe(1);

  const waiting = await database.actions.filter(({ state }) => state === 'waiting').toArray();
  expect(new Set(waiting.map(({ effect }) => effect.kind))).toEqual(
    new Set(['open-pull-request', 'tool-call', 'apply-plan']),
  );
  for (const { id, digest } of waiting) await send('action.approve', { actionId: id, digest });
  await rest();
  await send('project.refresh', { projectId: missions[0].projectId });
  expect(await database.pulls.toArray()).toHaveLength(3);
  expect(await database.needs.filter(({ kind }) => kind === 'stop').toArray()).toEqual([]);

  expect((await demo.call('session.search', { text: 'the' })).hits).not.toEqual([]);

  const counts = async (now) =>
    queueOf([], await database.sessions.toArray(), await database.decisions.toArray(), now).counts;
  const before = await counts(Date.now());
  let now = Date.now();
  for (let beat = 1; beat <= 300; beat++) await moveSessions(database, beat, (now += 2500));
  expect(await counts(now)).toMatchObject({ handsUp: before.handsUp + 1, stalled: before.stalled });
});
