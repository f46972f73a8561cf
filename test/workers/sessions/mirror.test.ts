import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createOlderSessions } from '../../../workers/sessions/mirror.ts';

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
