// The journal for a reader that wants a few tables or rows. Parsing is most of the cost of reading it, so a line is
// parsed only once something that it names is asked for.
import type { CallInput } from '../../workers/ports/calls.ts';
import type { JournalEntry, RowChange, SegmentPart } from '../../workers/ports/journal.ts';
import { damaged } from './checksum.ts';
import { readLogBytes, readSegmentBytes, segmentFile, type Header } from './file.ts';

/** Every change to a table, the oldest first. With a key, only that row's last. */
export type ChangesOf = (table: string, key?: string) => RowChange[];

/** The changes in one line that no later line replaces. */
export interface LatestLine {
  changes: RowChange[];
  bytes: number;
}

export interface LogTables {
  header: Header;
  lastSeq: number;
  changesOf: ChangesOf;
  /** The last change to each row of a table, the latest first. Lines are parsed as they are taken. */
  latestOf(table: string): Generator<LatestLine>;
  /** Every table that the log has a change to. */
  tables(): string[];
}

const openingBytes = 128;
/** A key is taken from the text only where it has no escapes and is the same in any encoding. */
const mention = /"table":"(\w+)"(?:,"key":"([ !#-[\]-~]*)")?/;
const [firstMention, everyMention] = [new RegExp(`^{${mention.source}`), new RegExp(mention, 'g')];

/** Lines count from 0. One with no newline was cut short, and is left out. */
class Lines {
  readonly #file: string;
  readonly #bytes: Buffer;
  readonly #starts = [0];

  constructor(file: string, bytes: Buffer) {
    [this.#file, this.#bytes] = [file, bytes];
    for (let start = 0; (start = bytes.indexOf(10, start) + 1);) this.#starts.push(start);
  }

  get count(): number {
    return this.#starts.length - 1;
  }

  bytesIn(line: number): number {
    return (this.#starts[line + 1] as number) - (this.#starts[line] as number);
  }

  /** Not decoded, so good only for finding ASCII. */
  raw(line: number, mostBytes = Infinity): string {
    const start = this.#starts[line] as number;
    return this.#bytes.toString('latin1', start, Math.min(start + mostBytes, this.#starts[line + 1] as number));
  }

  parse<T extends object>(line: number, field: keyof T): T {
    try {
      const value = JSON.parse(this.#bytes.toString('utf8', this.#starts[line], this.#starts[line + 1])) as T;
      if (field in value) return value;
    } catch {
      // Reported below.
    }
    throw this.fault(line);
  }

  fault(line: number): Error {
    return damaged(this.#file, line + 1);
  }
}

interface Mentions {
  lines: number[];
  /** Beside each of `lines`. Undefined may be any row. */
  keys: (string | undefined)[];
  byKey?: Map<string | undefined, number[]>;
}

function addTo<K>(lists: Map<K, number[]>, key: K, line: number): void {
  if (!lists.get(key)?.push(line)) lists.set(key, [line]);
}

/** Which lines may change each table and row. A row can hold text that looks like a change, so only parsing tells. */
class Index {
  readonly #byTable = new Map<string, Mentions>();
  readonly #changesIn: (line: number) => RowChange[];

  constructor(changesIn: (line: number) => RowChange[]) {
    this.#changesIn = changesIn;
  }

  add(line: number, table: string, key: string | undefined): void {
    let mentions = this.#byTable.get(table);
    if (!mentions) this.#byTable.set(table, (mentions = { lines: [], keys: [] }));
    mentions.lines.push(line);
    mentions.keys.push(key);
  }

  #lastChange(mentions: Mentions, table: string, key: string): RowChange[] {
    if (!mentions.byKey) {
      mentions.byKey = new Map();
      for (const [index, line] of mentions.lines.entries()) addTo(mentions.byKey, mentions.keys[index], line);
    }
    for (const line of [key, undefined].flatMap((each) => mentions.byKey?.get(each) ?? []).sort((a, b) => b - a)) {
      const found = this.#changesIn(line).findLast((change) => change.table === table && change.key === key);
      if (found) return [found];
    }
    return [];
  }

  changesOf: ChangesOf = (table, key) => {
    const mentions = this.#byTable.get(table);
    if (!mentions) return [];
    if (key !== undefined) return this.#lastChange(mentions, table, key);
    const found: RowChange[] = [];
    let last = -1;
    for (const line of mentions.lines) {
      if (line === last) continue;
      last = line;
      for (const change of this.#changesIn(line)) if (change.table === table) found.push(change);
    }
    return found;
  };

  *latestOf(table: string, bytesIn: (line: number) => number): Generator<LatestLine> {
    const { lines = [], keys = [] } = this.#byTable.get(table) ?? {};
    const given = new Set<string | undefined>();
    for (let index = lines.length - 1, last = -1; index >= 0; index--) {
      const line = lines[index] as number;
      if (line === last || given.has(keys[index])) continue;
      last = line;
      const changes = this.#changesIn(line)
        .reverse()
        .filter((change) => change.table === table && !given.has(change.key) && given.add(change.key));
      yield { changes, bytes: bytesIn(line) };
    }
  }

  tables(): string[] {
    return [...this.#byTable].flatMap(([table, { lines }]) =>
      lines.some((line) => this.#changesIn(line).some((change) => change.table === table)) ? table : [],
    );
  }
}

/** The lines from `firstRow` are rows, and those from `firstEntry` are entries, the first of them `firstSeq`. */
function indexLines(lines: Lines, firstRow: number, firstEntry = lines.count, firstSeq = 0): Index {
  const index = new Index((line) =>
    line < firstEntry ? [lines.parse<RowChange>(line, 'row')] : lines.parse<JournalEntry>(line, 'changes').changes,
  );
  for (let line = firstRow; line < firstEntry; line++) {
    const found = firstMention.exec(lines.raw(line, openingBytes));
    index.add(line, found?.[1] ?? lines.parse<RowChange>(line, 'table').table, found?.[2]);
  }
  for (let line = firstEntry, seq = firstSeq; line < lines.count; line++, seq++) {
    const text = lines.raw(line);
    if (!text.startsWith(`{"seq":${seq},`) && lines.parse<JournalEntry>(line, 'seq').seq !== seq)
      throw lines.fault(line);
    for (let found; (found = everyMention.exec(text));) index.add(line, found[1] as string, found[2]);
  }
  return index;
}

/** Null where there is no journal yet. Safe while a relay is writing. */
export async function readLogTables(data: string): Promise<LogTables | null> {
  const log = await readLogBytes(data);
  if (!log) return null;
  const { file, bytes, header } = log;
  const lines = new Lines(file, bytes);
  if (lines.count <= header.rows) throw lines.fault(lines.count);
  const index = indexLines(lines, 1, 1 + header.rows, header.seq + 1);
  const lastSeq = header.seq + lines.count - 1 - header.rows;
  const latestOf = (table: string): Generator<LatestLine> => index.latestOf(table, (line) => lines.bytesIn(line));
  return { header, lastSeq, changesOf: index.changesOf, latestOf, tables: () => index.tables() };
}

async function linesOfSegment(data: string, segment: string): Promise<Lines> {
  const file = segmentFile(data, segment);
  return new Lines(file, await readSegmentBytes(file));
}

export async function readSegmentTables(data: string, segment: string): Promise<ChangesOf> {
  return indexLines(await linesOfSegment(data, segment), 0).changesOf;
}

/** A busy month at once would hold the relay up for seconds. */
const rowsPerPart = 5000;

/** From the end backwards. A compaction never moves a row further down its file, so one in between loses nothing. */
export async function readSegmentPart(
  data: string,
  { segment, before = Infinity }: CallInput<'journal.segment'>,
): Promise<SegmentPart> {
  const lines = await linesOfSegment(data, segment);
  const end = Math.min(before, lines.count);
  const left = Math.max(0, end - rowsPerPart);
  return { rows: Array.from({ length: end - left }, (_, index) => lines.parse(end - 1 - index, 'row')), left };
}
