// Keeps a database equal to the journal. Several tabs may feed one database, so each write checks the position first.
import { Dexie } from 'dexie';
import type { Call } from '../ports/calls.ts';
import {
  lastChanges,
  type CatchUp,
  type JournalEntry,
  type RowChange,
  type RowsPage,
  type SegmentPart,
} from '../ports/journal.ts';
import { attempt, Failure, isInterruption } from '../ports/problem.ts';
import { tableNames, type Database, type TableName } from './database.ts';
import { databaseFormat, requireKnownTables, unfinishedId } from './format.ts';
import { newId } from './ids.ts';

/** A browser serves requests in the order they came, so every page and command waits for those already sent. */
const rowsPerRequest = 100;

async function writeRows(database: Database, changes: RowChange[]): Promise<void> {
  const last = lastChanges(changes);
  const tables = new Set(last.map(({ table }) => table));
  requireKnownTables(database, tables);
  for (const name of tables) {
    const inTable = last.filter(({ table }) => table === name);
    const rows = inTable.flatMap(({ row }) => (row ? [row] : []));
    const deleted = inTable.flatMap(({ row, key }) => (row ? [] : [key]));
    for (let start = 0; start < rows.length; start += rowsPerRequest)
      await database.table(name).bulkPut(rows.slice(start, start + rowsPerRequest));
    if (deleted.length) await database.table(name).bulkDelete(deleted);
  }
}

/** False when entries are missing between the database and these, which a catch-up mends. */
export async function applyEntries(database: Database, entries: JournalEntry[]): Promise<boolean> {
  const tables = new Set(entries.flatMap(({ changes }) => changes.map(({ table }) => table)));
  requireKnownTables(database, tables);
  return database.transaction('rw', ['position', ...tables], async () => {
    const position = await database.position.get('position');
    if (!position) return false;
    const fresh = entries.filter(({ seq }) => seq > position.seq);
    if (!fresh[0]) return true;
    if (fresh[0].seq !== position.seq + 1) return false;
    await writeRows(
      database,
      fresh.flatMap(({ changes }) => changes),
    );
    await database.position.put({ ...position, seq: position.seq + fresh.length });
    return true;
  });
}

const changesIn = ({ snapshot, entries }: CatchUp): RowChange[] => [
  ...(snapshot?.rows ?? []),
  ...entries.flatMap(({ changes }) => changes),
];

function startOver(database: Database, news: CatchUp): Promise<void> {
  const { journalId, snapshot, entries } = news;
  const journalled = database.tables.filter(({ name }) => name !== 'sessions' && name !== 'unsent');
  return database.transaction('rw', journalled, async () => {
    await Promise.all(journalled.map((table) => table.clear()));
    await writeRows(database, changesIn(news));
    const seq = entries.at(-1)?.seq ?? snapshot?.seq ?? 0;
    const segments = snapshot?.segments ?? [];
    await database.position.put({ id: 'position', format: databaseFormat, journalId, seq, segments });
  });
}

async function readNews(database: Database, call: Call, part?: { only: string[]; reading: string }): Promise<CatchUp> {
  const position = await database.position.get('position');
  return call('journal.read', { journalId: position?.journalId ?? null, after: position?.seq ?? 0, ...part });
}

export async function catchUp(database: Database, call: Call): Promise<void> {
  const reply = await readNews(database, call);
  if (!reply.snapshot) return void (await applyEntries(database, reply.entries));
  await startOver(database, reply);
  // Another tab may have applied later entries in the meantime, which starting over has just undone.
  return catchUp(database, call);
}

/** What a page asks for as it opens, and what a note needs. */
const firstTables: TableName[] = [
  'projects',
  'goals',
  'needs',
  'decisions',
  'preferences',
  'pauses',
  'notes',
  'receipts',
];
/** Those that grow with use, the most wanted first. All the others go with the second. */
const laterParts: TableName[][] = [['missions'], ['spend'], ['cards', 'reports'], ['spendCells']];
const patienceMs = 600_000;

/** Asks for each page while the one before is being written. `fetchAfter` gives null after the last. */
async function writePages<Page>(
  first: Promise<Page>,
  fetchAfter: (page: Page) => Promise<Page> | null,
  write: (page: Page) => Promise<void>,
): Promise<void> {
  for (let next: Promise<Page> | null = first; next;) {
    const page: Page = await Dexie.waitFor(next, patienceMs);
    next = fetchAfter(page);
    // If the write fails first, nothing else looks at it.
    next?.catch(() => undefined);
    await write(page);
  }
}

/**
 * Catches up for a window. To start over on a large journal, it writes the first tables, calls `onReadable`, and then
 * fetches the others in parts. IndexedDB holds a query back until its table is whole. If this is cut short those tables stay
 * empty, so no engine may run until it has ended, and only one tab may do it at a time.
 */
export async function catchUpInParts(database: Database, call: Call, onReadable: () => void): Promise<void> {
  const reading = newId();
  const news = await readNews(database, call, { only: firstTables, reading });
  if (!news.snapshot) return void (await applyEntries(database, news.entries));
  if (!news.tables) return startOver(database, news);
  requireKnownTables(database, news.tables);

  const others = tableNames.filter((name) => !firstTables.includes(name) && !laterParts.flat().includes(name));
  const parts: string[][] = laterParts.map((names, index) => (index === 1 ? [...names, ...others] : names));
  const readable = startOver(database, { ...news, journalId: unfinishedId }).then(onReadable);
  const segments = new Set(news.snapshot.segments);
  let turn = readable;
  const writing = parts.map((tables, index) => {
    // These may be later than the first tables. The entries in between are applied to both, which makes them equal.
    const fetchPage = (): Promise<RowsPage> => call('journal.rows', { reading, tables });
    const first = turn.then(fetchPage);
    // Each also claims the tables after its own, so that they take turns.
    turn = database.transaction('rw', parts.slice(index).flat(), async () => {
      await writePages(
        first,
        ({ isLast }) => (isLast ? null : fetchPage()),
        (page) => {
          // A compaction in between may have moved rows to a new month.
          for (const segment of page.segments) segments.add(segment);
          return writeRows(database, page.rows);
        },
      );
    });
    return turn;
  });
  await Promise.all([readable, ...writing]);
  await database.position.update('position', { journalId: news.journalId, segments: [...segments] });
}

/** Each commit makes the open page ask its queries again, and until then it waits for those tables. */
const rowsPerCommit = 1000;

async function writeHistory(database: Database, { rows }: SegmentPart): Promise<void> {
  for (let start = 0; start < rows.length; start += rowsPerCommit) {
    const batch = rows.slice(start, start + rowsPerCommit);
    const tables = new Set(batch.map(({ table }) => table));
    requireKnownTables(database, tables);
    await database.transaction('rw', [...tables], () => writeRows(database, batch));
  }
}

const loadMonth = (database: Database, call: Call, segment: string): Promise<void> =>
  writePages(
    call('journal.segment', { segment }),
    ({ left }) => (left ? call('journal.segment', { segment, before: left }) : null),
    (part) => writeHistory(database, part),
  );

/**
 * Loads finished history, the newest first, in batches that leave the database free for live writes. A month that cannot
 * be read holds no other up, and is asked for again at the next connection.
 */
export async function loadHistory(database: Database, call: Call): Promise<void> {
  const position = await database.position.get('position');
  for (const segment of position?.segments.toSorted().toReversed() ?? []) {
    const loaded = await attempt(() => loadMonth(database, call, segment));
    if (!loaded.ok && isInterruption(loaded.problem)) throw Failure.from(loaded.problem);
    await database.position.update('position', (row) => {
      if (loaded.ok) row.segments = row.segments.filter((name) => name !== segment);
      else row.fault = { segment, message: loaded.problem.message };
      if (loaded.ok && row.fault?.segment === segment) delete row.fault;
    });
  }
}
