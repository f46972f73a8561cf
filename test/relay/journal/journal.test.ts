import { appendFileSync, readFileSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { compactLog, logFile, readLog, segmentFile } from '../../../relay/journal/file.ts';
import { openJournal } from '../../../relay/journal/journal.ts';
import { readingIdleMs } from '../../../relay/journal/readings.ts';
import { readSegmentPart } from '../../../relay/journal/tables.ts';
import { openDatabase } from '../../../workers/store/database.ts';
import { applyEntries, catchUp, catchUpInParts, loadHistory } from '../../../workers/store/replica.ts';
import { testMachine } from '../../support/machine.ts';

const put = (key, value, more = {}) => ({ table: 'runs', key, row: { id: key, value }, ...more });
const entry = (seq, ...changes) => ({ seq, epoch: 1, commandId: null, changes });
const always = () => true;
const fromStart = { journalId: null, after: 0 };
const newDatabase = () => openDatabase('test', { indexedDB: new IDBFactory(), IDBKeyRange });
const callOn = (journal, data) => async (name, input) =>
  name === 'journal.segment'
    ? readSegmentPart(data, input)
    : journal[name === 'journal.read' ? 'read' : 'readRows'](input);

test('whenever it is compacted or restarted, a reader that kept up and a new one hold the last value of each row', async () => {
  const step = fc.oneof(
    fc.constantFrom('compact', 'follow'),
    fc.record({ key: fc.constantFrom('a', 'b', 'c', 'd'), value: fc.option(fc.string({ unit: 'grapheme' })) }),
    fc.record({ history: fc.constantFrom('2027-01', '2027-02') }),
  );
  await fc.assert(
    fc.asyncProperty(fc.array(step, { minLength: 8, maxLength: 20 }), async (steps) => {
      const { data } = testMachine();
      const truth = new Map();
      const follower = newDatabase();
      let journal = await openJournal(data);
      let seq = 0;
      for (const next of steps) {
        if (next === 'follow') await catchUp(follower, callOn(journal, data));
        else if (next === 'compact') {
          await compactLog(data, (await readLog(data))!);
          journal = await openJournal(data);
        } else {
          const change = next.history
            ? put(`h${seq}`, seq, { segment: next.history })
            : put(next.key, next.value, next.value === null ? { row: null } : {});
          await journal.append(entry(++seq, change), always);
          truth.set(change.key, change.row);
        }
      }
      for (const database of [follower, newDatabase()]) {
        await catchUp(database, callOn(journal, data));
        await loadHistory(database, callOn(journal, data));
        expect(new Set(await database.runs.toArray())).toEqual(new Set([...truth.values()].filter(Boolean)));
      }
    }),
    { seed: 4, numRuns: 20 },
  );
});

test('a write torn at any byte costs only that unacknowledged entry', async () => {
  const { data } = testMachine();
  const journal = await openJournal(data);
  await journal.append(entry(1, put('a', 'kept')), always);
  const whole = statSync(logFile(data)).size;
  await journal.append(entry(2, put('b', 'törn')), always);
  const bytes = readFileSync(logFile(data));
  for (let length = whole; length < bytes.length; length += 9) {
    writeFileSync(logFile(data), bytes.subarray(0, length));
    await (await openJournal(data)).append(entry(2, put('c', 'next')), always);
    expect((await readLog(data))!.entries.map(({ changes }) => changes[0].key)).toEqual(['a', 'c']);
  }
});

test('an entry out of sequence, or from an engine that has lost the lease, is refused', async () => {
  const journal = await openJournal(testMachine().data);
  await expect(journal.append(entry(2, put('a', 1)), always)).rejects.toThrow('Another engine');
  await expect(journal.append(entry(1, put('a', 1)), () => false)).rejects.toThrow('Another engine');
  expect((await journal.read(fromStart)).entries).toEqual([]);
});

test('it compacts by itself, leaving history out of what a reader must load', async () => {
  const { data } = testMachine();
  const journal = await openJournal(data);
  await journal.append(entry(1, put('old', 1, { segment: '2026-12' })), always);
  for (let seq = 2; seq <= 4; seq++) await journal.append(entry(seq, put('big', 'x'.repeat(800_000))), always);
  const { snapshot } = await journal.read(fromStart);
  expect([snapshot!.seq, snapshot!.rows.map(({ key }) => key), snapshot!.segments]).toEqual([4, ['big'], ['2026-12']]);
});

test.each([
  ['a newer format', (file) => writeFileSync(file, '{"format":2}\nanything\n'), 'A newer Wheelhouse'],
  ['a damaged line', (file) => appendFileSync(file, 'garbage\n'), 'Line 3 of'],
  ['a missing entry', (file) => appendFileSync(file, `${JSON.stringify(entry(3))}\n`), 'Line 3 of'],
  ['an emptied file', (file) => truncateSync(file), 'Line 1 of'],
])('%s is refused, and left untouched', async (_, spoil, message) => {
  const { data } = testMachine();
  await (await openJournal(data)).append(entry(1, put('a', 1)), always);
  spoil(logFile(data));
  const before = readFileSync(logFile(data));
  await expect(openJournal(data)).rejects.toThrow(message);
  expect(readFileSync(logFile(data))).toEqual(before);
});

const largeTable = Array.from({ length: 21 }, (_, index) => put(`${index}`, 'x'.repeat(2 ** 18), { table: 'spend' }));

test('a browser is told of a damaged month, loads the others, and has it once it is restored', async () => {
  const { data } = testMachine();
  const months = [put('a', 1, { segment: '2026-11' }), put('b', 2, { segment: '2026-12' })];
  await (await openJournal(data)).append(entry(1, ...months), always);
  await compactLog(data, (await readLog(data))!);
  const [database, call, file] = [newDatabase(), callOn(await openJournal(data), data), segmentFile(data, '2026-12')];
  await catchUp(database, call);
  const whole = readFileSync(file, 'utf8');
  async function loadWith(text) {
    writeFileSync(file, text);
    await loadHistory(database, call);
    return [
      await database.runs.toCollection().primaryKeys(),
      (await database.position.get('position'))!.fault?.message,
    ];
  }
  expect(await loadWith(whole.replace(':2}', ':3}'))).toEqual([
    ['a'],
    expect.stringContaining('2026-12.jsonl is damaged'),
  ]);
  expect(await loadWith(whole)).toEqual([['a', 'b'], undefined]);
});

async function largeJournal(...more) {
  const { data } = testMachine();
  const journal = await openJournal(data);
  await journal.append(entry(1, ...largeTable, put('a', 1, { table: 'projects' }), ...more), always);
  return Object.assign(callOn(journal, data), { journal });
}

test('a window that slept through a compaction gets every row, and the month that it began', async () => {
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const [database, call] = [newDatabase(), await largeJournal()];
  await call.journal.append(entry(2, put('ended', 1, { segment: '2027-01' })), always);
  let pages = 0;
  const compacting = async (name, input) => {
    if (input.tables?.includes('spend') && ++pages === 3) {
      await call.journal.append(entry(3, ...largeTable, ...largeTable.toReversed()), always);
      vi.advanceTimersByTime(readingIdleMs);
    }
    return call(name, input);
  };
  await catchUpInParts(database, compacting, () => {});
  expect(await database.spend.count()).toBe(21);
  await loadHistory(database, call);
  expect(await database.runs.toArray()).toEqual([{ id: 'ended', value: 1 }]);
});

test('a large journal with a table of a newer version is refused before the database is touched', async () => {
  const [database, call] = [newDatabase(), await largeJournal(put('a', 1, { table: 'later' }))];
  await database.notes.put({ id: 'kept' });
  await expect(catchUpInParts(database, call, () => {})).rejects.toThrow('A newer Wheelhouse');
  expect(await database.notes.count()).toBe(1);
});

test('a month comes in parts, the latest rows first, and a compaction in between loses none', async () => {
  const { data } = testMachine();
  const month = Array.from({ length: 5002 }, (_, index) => put(`${index}`, index, { segment: '2027-01' }));
  async function addToMonth(seq, changes) {
    await (await openJournal(data)).append(entry(seq, ...changes), always);
    await compactLog(data, (await readLog(data))!);
  }
  await addToMonth(1, month);
  const first = await readSegmentPart(data, { segment: '2027-01' });
  await addToMonth(2, [month[0], put('new', 0, { segment: '2027-01' })]);
  const second = await readSegmentPart(data, { segment: '2027-01', before: first.left });
  expect([first.left, second.left]).toEqual([2, 0]);
  expect([...first.rows, ...second.rows].map(({ key }) => key)).toEqual(month.map(({ key }) => key).reverse());
});

test('a window can read before its large tables are written, and never sees a part of one', async () => {
  const [database, call] = [newDatabase(), await largeJournal()];
  let seen;
  await catchUpInParts(database, call, () => {
    const later = applyEntries(database, [entry(2, put('0', 2, { table: 'spend' }))]);
    seen = Promise.all([database.projects.count(), database.spend.count(), later]);
  });
  expect(await seen).toEqual([1, 21, true]);
  expect(await database.spend.get('0')).toEqual({ id: '0', value: 2 });
  const { journalId } = await call('journal.read', fromStart);
  expect(await database.position.get('position')).toMatchObject({ journalId, seq: 2 });
});

test('a window that could not write a large table starts over', async () => {
  const [database, call] = [newDatabase(), await largeJournal()];
  const fail = () => {
    throw new Error('No room');
  };
  database.spend.hook('creating', fail);
  await expect(catchUpInParts(database, call, () => {})).rejects.toThrow('No room');
  database.spend.hook('creating').unsubscribe(fail);
  expect([await database.projects.count(), await database.spend.count()]).toEqual([1, 0]);
  await catchUp(database, call);
  expect(await database.spend.count()).toBe(21);
});

test('two tabs may feed one database the same entry, and a gap is noticed', async () => {
  const database = newDatabase();
  await database.position.put({ id: 'position', journalId: 'j', seq: 0, segments: [] });
  await applyEntries(database, [entry(1, put('a', 1)), entry(2, put('a', 2))]);
  expect(await applyEntries(database, [entry(1, put('a', 1))])).toBe(true);
  expect(await applyEntries(database, [entry(4, put('a', 4))])).toBe(false);
  expect(await database.runs.toArray()).toEqual([{ id: 'a', value: 2 }]);
});
