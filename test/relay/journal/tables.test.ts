import { appendFileSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { logFile, readLog, segmentFile, toLines } from '../../../relay/journal/file.ts';
import { readRecentState, readState } from '../../../relay/journal/state.ts';
import { readLogTables } from '../../../relay/journal/tables.ts';
import { fillOnFirstUse } from '../../../relay/keeper/fill.ts';
import { lastChanges } from '../../../workers/ports/journal.ts';
import { openDatabase } from '../../../workers/store/database.ts';
import { applyEntries } from '../../../workers/store/replica.ts';
import { testMachine } from '../../support/machine.ts';

const put = (table: string, id: string, fields = {}) => ({ table, key: id, row: { id, ...fields } });
const byKey = (a, b) => a.key.localeCompare(b.key);

function writeLog({ data }, rows, written, months = {}) {
  const header = { format: 1, journalId: 'j', seq: 7, rows: rows.length, segments: Object.keys(months) };
  const entries = written.map((changes, index) => ({ seq: 8 + index, epoch: 1, commandId: null, changes }));
  mkdirSync(dirname(logFile(data)), { recursive: true });
  writeFileSync(logFile(data), toLines([header, ...rows, ...entries]));
  for (const [month, held] of Object.entries(months)) writeFileSync(segmentFile(data, month), toLines(held));
}

test('a table or a row read alone has the changes that the whole log has, whatever its rows say', async () => {
  const machine = testMachine();
  const tables = ['notes', 'note', 'cards'];
  const said = fc.constantFrom(
    '"table":"notes"',
    '{"table":"cards",',
    'é\n',
    { table: 'notes' },
    { table: 'notes', key: 'a' },
  );
  // Fields come in any order.
  const change = fc
    .tuple(fc.constantFrom(...tables), fc.constantFrom('a', 'b'), fc.option(said), fc.boolean())
    .map(([table, key, text, isUsual]) => ({ ...(isUsual && { table }), key, row: text && { text }, table }));
  const logs = fc.asyncProperty(fc.array(change), fc.array(fc.array(change)), async (rows, written) => {
    writeLog(machine, rows, written);
    appendFileSync(logFile(machine.data), '{"seq":99,"changes":[{"table":"notes"');
    const [whole, log] = [(await readLog(machine.data))!, (await readLogTables(machine.data))!];
    const changes = [...whole.rows, ...whole.entries.flatMap((entry) => entry.changes)];
    for (const name of tables) expect(log.changesOf(name)).toEqual(changes.filter(({ table }) => table === name));
    const ofRow = changes.filter(({ table, key }) => table === 'notes' && key === 'a');
    expect(log.changesOf('notes', 'a')).toEqual(ofRow.slice(-1));
    const latest = [...log.latestOf('notes')].flatMap((line) => line.changes);
    expect(latest.sort(byKey)).toEqual(lastChanges(changes.filter(({ table }) => table === 'notes')).sort(byKey));
    expect(new Set(log.tables())).toEqual(new Set(changes.map(({ table }) => table)));
    expect(log.lastSeq).toBe(7 + written.length);
  });
  await fc.assert(logs, { seed: 1, numRuns: 40 });
});

test.each([
  ['a broken row', '"id":"a"', '"id":"a', 2],
  ['a line that is no row', '{"table":"cards"', '\0\0\0', 3],
  ['a broken entry', '"id":"c"', '"id":c"', 4],
  ['a missing entry', '"seq":8', '"seq":9', 4],
])('%s is named, not passed over', async (_, from, to, line) => {
  const machine = testMachine();
  writeLog(machine, [put('notes', 'a'), put('cards', 'b')], [[put('notes', 'c')]]);
  writeFileSync(logFile(machine.data), readFileSync(logFile(machine.data), 'utf8').replace(from, to));
  await expect(readState(machine).then((state) => state.all('notes'))).rejects.toThrow(`Line ${line} of`);
});

test('recent history stops at the months that are enough, and a later deletion holds', async () => {
  const machine = testMachine();
  const months = Object.fromEntries([1, 2, 3, 4, 5].map((month) => [`2026-0${month}`, [put('runs', `r${month}`)]]));
  writeLog(machine, [], [[{ table: 'runs', key: 'r4', row: null }]], months);
  const read = async (isEnough) => (await readRecentState(machine, isEnough)).all('runs').map(({ id }) => id);
  expect(await read((state) => state.all('runs').length > 0)).toEqual(['r5']);
  expect(await read((_, from) => from <= Date.parse('2026-03-20'))).toEqual(['r3', 'r5']);
  expect(await read(() => false)).toEqual(['r1', 'r2', 'r3', 'r5']);
});

const newDatabase = () => openDatabase('keeper', { indexedDB: new IDBFactory(), IDBKeyRange, cache: 'disabled' });
const entryOf = (seq: number, changes) => ({ seq, epoch: 1, commandId: null, changes });

test("the keeper's database reads only what is used, and a write needs none of it", async () => {
  const machine = testMachine();
  const rows = [put('notes', 'a'), put('cards', 'c', { projectId: 'p' }), put('missions', 'm'), put('missions', 'n')];
  writeLog(machine, rows, []);
  const log = (await readLogTables(machine.data))!;
  const read: string[] = [];
  const changesOf = (table: string, key?: string) => (read.push(key ?? table), log.changesOf(table, key));
  const database = newDatabase();
  await fillOnFirstUse(database, { ...log, changesOf }, expect.unreachable);

  expect(await applyEntries(database, [entryOf(8, [put('notes', 'b')])])).toBe(true);
  expect(await database.missions.get('m')).toEqual({ id: 'm' });
  expect(await database.cards.where({ projectId: 'p' }).primaryKeys()).toEqual(['c']);
  expect(read).toEqual(['m', 'cards']);
});

test("the keeper's database is given up once a transaction that carried rows in is undone", async () => {
  const machine = testMachine();
  writeLog(machine, [put('notes', 'a')], []);
  const database = newDatabase();
  const onSpoiled = vi.fn();
  await fillOnFirstUse(database, (await readLogTables(machine.data))!, onSpoiled);
  const undone = database.transaction('r', 'notes', () => database.notes.get('a').then(() => Promise.reject('Faulty')));
  await expect(undone).rejects.toBe('Faulty');
  await expect.poll(() => onSpoiled.mock.calls).not.toEqual([]);
});

test('a read that comes while the keeper applies an entry brings no older row back', async () => {
  const machine = testMachine();
  writeLog(machine, [put('notes', 'a', { text: 'old' }), put('notes', 'b')], []);
  const database = newDatabase();
  await fillOnFirstUse(database, (await readLogTables(machine.data))!, expect.unreachable);
  const changed = put('notes', 'a', { text: 'new' });
  const applying = applyEntries(database, [entryOf(8, [changed, { table: 'notes', key: 'b', row: null }])]);
  await new Promise(process.nextTick);
  const reads = [database.notes.get('a'), database.notes.toArray(), database.notes.toCollection().last()];
  expect(await Promise.all([applying, ...reads])).toEqual([true, changed.row, [changed.row], changed.row]);
  expect(await database.notes.toArray()).toEqual([changed.row]);
});

test('in any order of reads and writes, the keeper and a state answer as a database that was filled whole', async () => {
  const machine = testMachine();
  const [id, projectId] = [fc.constantFrom('a', 'b', 'c', 'é"'), fc.constantFrom('p', 'q')];
  const fields = fc.record({ projectId: fc.option(projectId), state: fc.constant('open'), number: fc.nat(3) });
  const change = fc.tuple(id, fc.option(fields)).map(([key, row]) => ({
    ...put('cards', key, row ?? {}),
    ...(!row && { row: null }),
  }));
  const reads = {
    get: ({ cards }, key) => cards.get(key),
    many: ({ cards }, key) => cards.bulkGet([key, 'a', key]),
    where: ({ cards }, _, projectId) => cards.where({ projectId }).toArray(),
    prefix: ({ cards }, _, projectId) => cards.where('[projectId+state]').equals([projectId, 'open']).count(),
    last: ({ cards }, _, of) => cards.where('[projectId+state+number]').below([of, 'open', 2]).last(),
    above: ({ cards }, key) => cards.where('id').above(key).limit(1).primaryKeys(),
    all: ({ cards }) => cards.toArray(),
  };
  const step = fc.oneof(change, fc.tuple(fc.constantFrom(...Object.keys(reads)), id, projectId));
  const changes = fc.array(change, { maxLength: 6 });
  const uses = fc.asyncProperty(changes, changes, fc.array(step, { minLength: 6 }), async (rows, written, steps) => {
    writeLog(machine, rows, [written]);
    const [keeper, whole, state] = [newDatabase(), newDatabase(), await readState(machine)];
    await fillOnFirstUse(keeper, (await readLogTables(machine.data))!, expect.unreachable);
    await whole.position.put({ id: 'position', journalId: 'j', seq: 7, segments: [] });
    await applyEntries(whole, [entryOf(8, [...rows, ...written])]);
    const first = new Set(await whole.cards.toArray());
    let seq = 8;
    for (const next of [...steps, ['all', 'a']]) {
      if (Array.isArray(next)) {
        const [name, ...given] = next;
        expect(await reads[name](keeper, ...given)).toEqual(await reads[name](whole, ...given));
        expect(state.get('cards', given[0])).toEqual(await whole.cards.get(given[0]));
        if (name === 'all') expect(new Set(state.all('cards'))).toEqual(new Set(await whole.cards.toArray()));
        continue;
      }
      const entries = [entryOf(++seq, [next])];
      for (const database of [keeper, whole]) await applyEntries(database, entries);
      state.catchUp({ journalId: 'j', snapshot: null, entries });
    }
    expect(new Set(state.atStart().all('cards'))).toEqual(first);
  });
  await fc.assert(uses, { seed: 2, numRuns: 30 });
});
