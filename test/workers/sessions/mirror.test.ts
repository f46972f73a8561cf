import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { createHost } from '../../../workers/host/host.ts';
import { createOlderSessions } from '../../../workers/sessions/mirror.ts';
import { openDatabase } from '../../../workers/store/database.ts';

function stored(told) {
  const table = new Map();
  for (const { sessions, removedIds } of told) {
    for (const session of sessions) table.set(session.id, session);
    for (const id of removedIds) table.delete(id);
  }
  return table;
}

test('older sessions are stored last, and never over later news of them', () => {
  const news = fc
    .tuple(fc.shuffledSubarray(['a', 'b', 'c', 'd']), fc.nat(4), fc.nat(), fc.boolean())
    .map(([ids, cut, version, isOlder]) => ({
      ...{ sessions: ids.slice(0, cut).map((id) => ({ id, version })), removedIds: ids.slice(cut) },
      ...{ isOlder, allIds: null },
    }));
  const property = fc.property(fc.array(news), (told) => {
    const older = createOlderSessions();
    const atOnce = told.map(older.keepFrom);
    expect(atOnce.map(({ sessions }) => sessions)).toEqual(told.map((each) => (each.isOlder ? [] : each.sessions)));
    expect(stored([...atOnce, ...older.asNews()])).toEqual(stored(told));
  });
  fc.assert(property, { seed: 1 });
});

test('a window stores the newest sessions while it loads, and the older ones once it has', async () => {
  const database = openDatabase('test', { indexedDB: new IDBFactory(), IDBKeyRange });
  let finish;
  const loading = new Promise((resolve) => (finish = resolve));
  const host = createHost({ database, build: '', prepare: () => loading, post() {}, onBroken: expect.unreachable });
  onTestFinished(host.close);
  const tell = (id, isOlder) =>
    host.receive({ type: 'sessions', news: { sessions: [{ id }], removedIds: [], allIds: null, isOlder } });
  const ids = () => database.sessions.toCollection().primaryKeys();
  tell('old', true);
  tell('new', false);
  await expect.poll(ids).toEqual(['new']);
  finish();
  await expect.poll(ids).toEqual(['new', 'old']);
});
