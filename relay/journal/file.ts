// The journal's files. `log.jsonl` is a header line, the rows as they stood then, and every entry since.
// `YYYY-MM.jsonl` holds the rows that the engine labelled as that month's history.
import { constants, existsSync } from 'node:fs';
import { open, readFile, writeFile } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { crc32 } from 'node:zlib';
import { lastChanges, type CatchUp, type JournalEntry, type RowChange } from '../../workers/ports/journal.ts';
import { attempt, Failure } from '../../workers/ports/problem.ts';
import { unlessMissing, writePrivate } from '../files/json-file.ts';
import { checkSums, crcUpTo, damaged, sealed } from './checksum.ts';

export const journalFormat = 1;

export interface Header {
  format: number;
  journalId: string;
  seq: number;
  /** How many lines of rows follow. */
  rows: number;
  segments: string[];
}

export interface Log {
  header: Header;
  rows: RowChange[];
  entries: JournalEntry[];
  /** Where each entry begins, and last where the log ends. */
  offsets: number[];
  /** The CRC-32 of the log up to its end. */
  crc: number;
}

export type LogShape = Omit<Log, 'rows' | 'entries'>;

export const logFile = (data: string): string => join(data, 'journal', 'log.jsonl');
export const segmentFile = (data: string, segment: string): string => join(data, 'journal', `${segment}.jsonl`);
const acknowledgedFile = (data: string): string => join(data, 'journal', 'acknowledged');

export const toLines = (values: unknown[]): string => values.map((value) => `${JSON.stringify(value)}\n`).join('');

async function sync(path: string): Promise<void> {
  const handle = await open(path);
  await handle.sync().finally(() => handle.close());
}

/** The folder is synced too, or a power cut could bring the old file back, without what was appended to the new one. */
export async function replaceFile(file: string, values: unknown[]): Promise<void> {
  await writePrivate(file, sealed(toLines(values)));
  await sync(dirname(file));
}

/** A last line with no newline is a write that was cut short and never acknowledged, so it is left out. */
export function parseLines<T>(
  bytes: Buffer,
  file: string,
  keep = (value: T): T => value,
): { values: T[]; ends: number[] } {
  const values: T[] = [];
  const ends: number[] = [];
  for (let start = 0, end; (end = bytes.indexOf(10, start)) !== -1; start = end + 1) {
    try {
      const value = JSON.parse(bytes.toString('utf8', start, end)) as T & { sum?: string };
      if (value.sum !== undefined) delete value.sum;
      values.push(keep(value));
    } catch {
      throw damaged(file, values.length + 1);
    }
    ends.push(end + 1);
  }
  return { values, ends };
}

function readHeader(bytes: Buffer, data: string): Header {
  const file = logFile(data);
  const [header] = parseLines<Header | null>(bytes.subarray(0, bytes.indexOf(10) + 1), file).values;
  if (typeof header?.format !== 'number') throw damaged(file, 1);
  if (header.format > journalFormat) {
    throw new Failure('refused', `A newer Wheelhouse wrote ${data}, so nothing was changed: upgrade this one.`);
  }
  const { seq, rows, journalId, segments } = header;
  const areCounts = [seq, rows].every((count) => Number.isInteger(count) && count >= 0);
  if (!areCounts || typeof journalId !== 'string' || !Array.isArray(segments)) throw damaged(file, 1);
  return header;
}

const isChange = ({ table, key, row }: RowChange): boolean =>
  typeof table === 'string' && typeof key === 'string' && typeof row === 'object';

interface LogBytes {
  file: string;
  bytes: Buffer;
  header: Header;
  /** A sum shows that it is as a relay wrote it. */
  isVouchedFor: boolean;
}

/** In place, and not synced at each entry: it may fall behind the log, but is never ahead of what is on disk. */
export async function noteAcknowledged(data: string, seq: number, { flush = false } = {}): Promise<void> {
  const options = { flag: constants.O_WRONLY | constants.O_CREAT, mode: 0o600, flush };
  await attempt(() => writeFile(acknowledgedFile(data), `${seq}`.padEnd(16), options));
}

/** A new or restored log has no note of its own, and without one a torn first write would read as damage. */
export async function noteOpened(data: string, seq: number): Promise<void> {
  // A relay that was killed may have left its last entry unsynced.
  if ((await attempt(() => sync(logFile(data)))).ok) await noteAcknowledged(data, seq, { flush: true });
}

function lineEnds(bytes: Buffer): number[] {
  const ends: number[] = [];
  for (let end = 0; (end = bytes.indexOf(10, end) + 1);) ends.push(end);
  return ends;
}

/** A power cut can leave zeros anywhere in the write that was under way. In an acknowledged one they are damage. */
async function withoutTornWrite(bytes: Buffer, { seq, rows }: Header, data: string): Promise<Buffer> {
  const lastLine = bytes.lastIndexOf(10, -2) + 1;
  if (!bytes.includes(0, lastLine)) return bytes;
  const rest = bytes.subarray(0, lastLine);
  const acknowledged = parseInt((await unlessMissing(readFile(acknowledgedFile(data), 'utf8'))) ?? '');
  // With no note, as in a backup of the log alone, nothing shows that the zeros hide only one write.
  return acknowledged <= seq + lineEnds(rest).length - 1 - rows ? rest : bytes;
}

export async function readLogBytes(data: string): Promise<LogBytes | null> {
  const file = logFile(data);
  const found = await unlessMissing(readFile(file));
  if (!found) return null;
  const header = readHeader(found, data);
  const bytes = await withoutTornWrite(found, header, data);
  return { file, bytes, header, isVouchedFor: checkSums(bytes, file, true) };
}

/** Null where there is no journal yet. Safe while a relay is writing. */
export async function readLog(data: string): Promise<Log | null> {
  const log = await readLogBytes(data);
  return log && parseLog(log);
}

/** Finds the same faults, and holds no row meanwhile. */
export async function checkLog(data: string): Promise<LogShape | null> {
  const log = await readLogBytes(data);
  if (!log?.isVouchedFor) return log && parseLog(log, (line) => ({ seq: (line as Partial<JournalEntry>).seq }));
  return shapeOf(log, lineEnds(log.bytes));
}

function shapeOf({ file, bytes, header }: LogBytes, ends: number[]): LogShape {
  if (ends.length <= header.rows) throw damaged(file, ends.length + 1);
  const end = ends.at(-1) as number;
  return { header, offsets: ends.slice(header.rows), crc: crcUpTo(bytes, end) ?? crc32(bytes.subarray(0, end)) };
}

function parseLog(log: LogBytes, keep = (line: unknown): unknown => line): Log {
  const { file, bytes, header } = log;
  let lines = 0;
  const { values, ends } = parseLines<unknown>(bytes, file, (line) => {
    // A line can be JSON and still not be what belongs in its place.
    const changes =
      ++lines === 1 ? [] : lines <= 1 + header.rows ? [line as RowChange] : (line as JournalEntry).changes;
    if (!changes.every(isChange)) throw damaged(file, lines);
    return keep(line);
  });
  const entries = values.slice(1 + header.rows) as JournalEntry[];
  const gap = entries.findIndex((entry, index) => entry?.seq !== header.seq + index + 1);
  if (gap !== -1) throw damaged(file, gap + header.rows + 2);
  return { ...shapeOf(log, ends), rows: values.slice(1, 1 + header.rows) as RowChange[], entries };
}

export const wholeLog = ({ header: { journalId, seq, segments }, rows, entries }: Log): CatchUp => ({
  journalId,
  snapshot: { seq, rows, segments },
  entries,
});

/** For a month that is known to have a file. */
export async function readSegmentBytes(file: string): Promise<Buffer> {
  const bytes = await unlessMissing(readFile(file));
  if (!bytes) {
    const remedy = 'restore it from a backup, or put an empty file in its place to do without that month';
    throw new Failure('not-found', `${file} is missing: ${remedy}.`);
  }
  checkSums(bytes, file);
  return bytes;
}

export async function readSegment(data: string, segment: string): Promise<RowChange[]> {
  const file = segmentFile(data, segment);
  return parseLines<RowChange>(await readSegmentBytes(file), file).values;
}

/** Finds the same faults, and parses only a month that no sum vouches for. */
export async function checkSegment(data: string, segment: string): Promise<void> {
  const file = segmentFile(data, segment);
  const bytes = await readSegmentBytes(file);
  if (crcUpTo(bytes, bytes.length) === null) parseLines(bytes, file);
}

const present = (changes: RowChange[]): RowChange[] => lastChanges(changes).filter(({ row }) => row !== null);

/** Segments are written first, and writing them again changes nothing, so a crash at any point loses nothing. */
export async function compactLog(data: string, { header, rows, entries }: Log): Promise<void> {
  const current = lastChanges([...rows, ...entries.flatMap(({ changes }) => changes)]);
  const months = new Set(current.flatMap(({ segment }) => segment ?? []));
  let kept = present(current.filter(({ segment }) => !segment));
  for (const month of months) {
    // A log that was restored from a backup may not name a month that is there.
    const isBegun = header.segments.includes(month) || existsSync(segmentFile(data, month));
    const earlier = await attempt(async () => (isBegun ? readSegment(data, month) : []));
    const later = current.filter(({ segment }) => segment === month);
    // A month that cannot be read is left as it is, and its changes stay in the log until it is restored.
    if (earlier.ok) await replaceFile(segmentFile(data, month), present([...earlier.value, ...later]));
    else kept = kept.concat(later);
  }
  const segments = [...new Set([...header.segments, ...months])].sort();
  await replaceFile(logFile(data), [
    { ...header, seq: header.seq + entries.length, rows: kept.length, segments },
    ...kept,
  ]);
}
