// What each earlier version stored must open whole in this one, and what a later one stored is refused untouched.
import { cpSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { IDBFactory, IDBKeyRange } from 'fake-indexeddb';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { journalFormat, logFile, readLog } from '../../../relay/journal/file.ts';
import { openJournal } from '../../../relay/journal/journal.ts';
import { readSegmentPart } from '../../../relay/journal/tables.ts';
import { readState } from '../../../relay/journal/state.ts';
import { programPath } from '../../../relay/program.ts';
import { indexPath } from '../../../relay/sessions/history/index-file.ts';
import { exportFormat } from '../../../workers/desktop/export.ts';
import { importData, readExport } from '../../../workers/desktop/import.ts';
import { openDatabase } from '../../../workers/store/database.ts';
import { databaseFormat } from '../../../workers/store/format.ts';
import { catchUp, loadHistory } from '../../../workers/store/replica.ts';
import { rowsIn, savedDatabase } from '../../support/browser-database.ts';
import { launchForPages } from '../../support/browser.ts';
import { commandLine } from '../../support/cli.ts';
import { testEngine } from '../../support/engine.ts';
import { testMachine } from '../../support/machine.ts';
import { spawnRelay } from '../../support/world.ts';

const fixtures = programPath('test/fixtures/data');
const versions = readdirSync(fixtures);
const read = (version: string, name: string) => readFileSync(join(fixtures, version, name), 'utf8');
const browserOf = (version: string) => JSON.parse(read(version, 'browser.json'));

function machineWith(version: string) {
  const machine = testMachine();
  cpSync(join(fixtures, version, 'folder'), machine.data, { recursive: true });
  return machine;
}

/** Tables, rows and fields may have been added. A flow may have been woken, since time has passed. */
function expectWhole(version: string, rowsOf: (table: string) => { id: string }[]) {
  const { position: _, sessions: __, unsent: ___, ...stored } = rowsIn(browserOf(version));
  expect(Object.values(stored).flat().length).toBeGreaterThan(50);
  for (const [table, rows] of Object.entries(stored)) {
    const now = new Map(rows.length ? rowsOf(table).map((row) => [row.id, row]) : []);
    for (const row of rows)
      expect(now.get(row.id), `${table}/${row.id}`).toMatchObject(table === 'flows' ? { input: row.input } : row);
  }
}

let browser;
beforeAll(async () => void (browser = await launchForPages()));
afterAll(() => browser.close());

/** A browser that holds `database`, at a relay on that machine. */
async function openApp(machine, ...databases) {
  const relay = await spawnRelay(machine);
  const origins = [{ origin: new URL(relay.link).origin, localStorage: [], indexedDB: databases }];
  const context = await browser.newContext({ serviceWorkers: 'block', storageState: { cookies: [], origins } });
  onTestFinished(() => Promise.all([context.close(), relay.stop()]));
  const page = await context.newPage();
  page.setDefaultTimeout(60_000);
  await page.addInitScript(() => {
    const look = () => (globalThis.wasWelcomed ||= document.body?.textContent.includes('Welcome to Wheelhouse'));
    new MutationObserver(look).observe(document, { subtree: true, childList: true });
  });
  await page.goto(relay.link);
  return { page, rows: async () => rowsIn(await savedDatabase(context)) };
}

describe.each(versions)('data from %s', (version) => {
  test("opens whole in the keeper's database, and its waiting mission can be approved", async () => {
    const { data } = machineWith(version);
    const journal = await openJournal(data);
    const call = (name, input) => (name === 'journal.read' ? journal.read(input) : readSegmentPart(data, input));
    const database = openDatabase('old', { indexedDB: new IDBFactory(), IDBKeyRange, cache: 'disabled' });
    await catchUp(database, call);
    await loadHistory(database, call);
    const rows = Object.fromEntries(
      await Promise.all(database.tables.map(async (table) => [table.name, await table.toArray()])),
    );
    expectWhole(version, (table) => rows[table]);

    const engine = await testEngine({ model: () => new Promise(() => {}) });
    for (const { name } of database.tables) if (name !== 'position') await engine.database[name].bulkPut(rows[name]);
    engine.handOver();
    const { decision, subjectId } = await engine.waitingAction();
    await engine.post('action.approve', decision);
    await engine.post('everything.resume', {});
    // A flow whose version has been raised since goes to Needs you.
    const ending = async () => {
      const { delivered, problem } = await engine.mission(subjectId);
      return delivered?.to ?? problem?.message ?? '';
    };
    await expect.poll(ending).toMatch(/^local-branch|^An older Wheelhouse/);
  });

  test('takes a command in the real keeper, and keeps the usage of a deleted transcript', async () => {
    const machine = machineWith(version);
    const wheelhouse = commandLine(machine);
    const [, usage] = await Promise.all([wheelhouse.text('notes', 'add', 'Check the tide'), wheelhouse.text('usage')]);
    const state = await readState(machine, true);
    const ownOutput = state.all('runs').reduce((sum, run) => sum + (run.usage?.output ?? 0), 0);
    expect(usage).toContain((1234 + ownOutput).toLocaleString('en-US'));
    expectWhole(version, state.all);
    expect(state.all('notes').map(({ text }) => text)).toContain('Check the tide');
  });

  test("opens whole in Chromium's IndexedDB, and its outbox is sent", async () => {
    const { page, rows } = await openApp(machineWith(version), browserOf(version));
    await page.getByText('Connected', { exact: true }).waitFor();
    await expect.poll(async () => (await rows()).unsent).toEqual([]);
    const now = await rows();
    expectWhole(version, (table) => now[table]);
    expect(now.notes.map(({ text }) => text).sort()).toEqual(['Buy flares', 'Ring the harbour master']);
  });

  test('is imported from its export', async () => {
    const engine = await testEngine({ calls: { 'library.write': () => null } });
    await engine.send('project.remove', { projectId: engine.projectId });
    const text = read(version, 'export.json');
    await importData(await readExport(text), (part) => engine.send('data.import', part));
    for (const [table, rows] of Object.entries(JSON.parse(text).data.tables)) {
      const stored = await engine.database[table].bulkGet(rows.map(({ id }) => id));
      expect(stored, table).toMatchObject(table === 'flows' ? rows.map(({ input }) => ({ input })) : rows);
    }
  });
});

test('a new browser takes a large log in pages, and is not welcomed meanwhile', async () => {
  const machine = machineWith(versions[0]);
  const { header, entries } = (await readLog(machine.data))!;
  const ids = Array.from({ length: 450 }, (_, index) => `large-${index}`);
  const changes = ids.map((id) => ({ table: 'forgeReplies', key: id, row: { id, text: 'x'.repeat(10_000) } }));
  const entry = { seq: header.seq + entries.length + 1, epoch: 1, commandId: null, changes };
  const journal = await openJournal(machine.data);
  await journal.append(entry, () => true);
  await journal.settled();

  const { page } = await openApp(machine);
  await page.locator('[aria-label="Finished lately"] li').first().waitFor();
  const stored = await page.evaluate(async (ids) => {
    const database = await new globalThis[Symbol.for('Dexie')]('wheelhouse').open();
    return database.table('forgeReplies').where('id').anyOf(ids).count();
  }, ids);
  expect([stored, await page.evaluate(() => globalThis.wasWelcomed)]).toEqual([450, false]);
});

describe('data from a newer version is refused untouched', () => {
  const [version] = versions;
  const refusal = /A newer Wheelhouse wrote .*, so nothing was changed: upgrade this one/;
  const filesIn = (folder: string) =>
    readdirSync(folder, { recursive: true })
      .filter((name) => statSync(join(folder, name)).isFile())
      .map((name) => [name, readFileSync(join(folder, name), 'latin1')]);

  async function addUnknownTable({ data }) {
    const { header, entries } = (await readLog(data))!;
    const changes = [{ table: 'holograms', key: 'a', row: { id: 'a' } }];
    const entry = { seq: header.seq + entries.length + 1, epoch: 1, commandId: null, changes };
    await (await openJournal(data)).append(entry, () => true);
  }
  function raiseFormat({ data }) {
    const log = readFileSync(logFile(data), 'utf8');
    writeFileSync(logFile(data), log.replace(/"format":\d+/, `"format":${journalFormat + 1}`));
  }
  const addIndex = (machine) => writeFileSync(indexPath(machine).replace(/\d+\.bin$/, '99.bin'), 'Of a later layout');

  test.each([
    ['a journal of a later format', raiseFormat, ['notes', 'add', 'Hello']],
    ['a journal with a table that this version lacks', addUnknownTable, ['notes', 'add', 'Hello']],
    ['a session index', addIndex, ['usage']],
  ])('%s', async (_, makeNewer, command) => {
    const machine = machineWith(version);
    await makeNewer(machine);
    const before = filesIn(machine.data);
    const { exitCode, stderr } = await commandLine(machine).run(...command);
    expect([exitCode, stderr]).toEqual([1, expect.stringMatching(refusal)]);
    expect(filesIn(machine.data)).toEqual(before);
  });

  test.each([
    [
      'of a later format',
      ({ stores }) => (stores.find(({ name }) => name === 'position').records[0].value.format = databaseFormat + 1),
    ],
    [
      'with a table that this version lacks',
      ({ stores }) => stores.push({ name: 'holograms', keyPath: 'id', autoIncrement: false, indexes: [], records: [] }),
    ],
  ])('a browser database %s', async (_, makeNewer) => {
    const database = browserOf(version);
    makeNewer(database);
    // Dexie's own number, which it raises by ten for a format and by one for added tables.
    database.version = databaseFormat * 10 + 1;
    const { page, rows } = await openApp(testMachine(), database);
    await page.getByRole('heading', { name: 'A newer Wheelhouse wrote this data' }).waitFor();
    expect(await rows()).toMatchObject(rowsIn(database));
  });

  test('an export', async () => {
    const file = { ...JSON.parse(read(version, 'export.json')), version: exportFormat.version + 1 };
    await expect(readExport(JSON.stringify(file))).rejects.toThrow('A newer Wheelhouse made that export');
  });
});
