// The commit point of every change. The relay stores and replays entries, and never looks inside a row.
import { randomUUID } from 'node:crypto';
import { open } from 'node:fs/promises';
import { crc32 } from 'node:zlib';
import pLimit from 'p-limit';
import type { CallInput } from '../../workers/ports/calls.ts';
import { lastChanges, type CatchUp, type JournalEntry, type RowsPage } from '../../workers/ports/journal.ts';
import { Failure } from '../../workers/ports/problem.ts';
import { crcUpTo, isIntact, sealBytes, sealed } from './checksum.ts';
import {
  checkLog,
  compactLog,
  journalFormat,
  logFile,
  noteAcknowledged,
  noteOpened,
  parseLines,
  readLog,
  replaceFile,
  toLines,
  wholeLog,
  type Header,
  type LogShape,
} from './file.ts';
import { createReadings } from './readings.ts';
import { readLogTables, type LogTables } from './tables.ts';

export interface Journal {
  /** Resolves once the entry is on disk. `isAllowed` is asked at the entry's turn, which may be after a handover. */
  append(entry: JournalEntry, isAllowed: () => boolean): Promise<void>;
  read(position: CallInput<'journal.read'>): Promise<CatchUp>;
  readRows(input: CallInput<'journal.rows'>): Promise<RowsPage>;
  /** Calls `listener` after each entry, until the result is called. */
  follow(listener: () => void): () => void;
  isEmpty(): boolean;
  /** Resolves once no write is under way. */
  settled(): Promise<void>;
}

/** Compacting when the entries outgrow the rows keeps its cost in proportion to what was written. */
const leastBytesToCompact = 2 * 2 ** 20;
const leastBytesToSplit = 4 * 2 ** 20;

export async function openJournal(data: string): Promise<Journal> {
  const file = logFile(data);
  const inTurn = pLimit(1);
  const followers = new Set<() => void>();
  const readings = createReadings(() => inTurn(readLogTables, data) as Promise<LogTables>);
  let header: Header;
  let offsets: number[];
  let crc: number;
  /** A compaction that failed is not tried again at every entry. */
  let putOffUntil = 0;

  async function load<T extends LogShape>(read: (data: string) => Promise<T | null>): Promise<T> {
    const log = await read(data);
    if (log) {
      ({ header, offsets, crc } = log);
      return log;
    }
    const first: Header = { format: journalFormat, journalId: randomUUID(), seq: 0, rows: 0, segments: [] };
    await replaceFile(file, [first]);
    return load(read);
  }
  await load(checkLog);

  const lastSeq = (): number => header.seq + offsets.length - 1;
  const size = (): number => offsets.at(-1) as number;
  await noteOpened(data, lastSeq());

  async function write(entry: JournalEntry): Promise<void> {
    const line = sealed(toLines([entry]), crc);
    const handle = await open(file, 'a');
    try {
      // Drops what a crash or a full disk left of an earlier write.
      await handle.truncate(size());
      await handle.appendFile(line);
      await handle.datasync();
    } catch (error) {
      await handle.truncate(size());
      throw error;
    } finally {
      await handle.close();
    }
    offsets.push(size() + line.length);
    crc = crc32(line, crc);
    await noteAcknowledged(data, entry.seq);
  }

  async function compactIfGrown(): Promise<void> {
    const rowBytes = offsets[0] as number;
    if (size() - rowBytes < Math.max(leastBytesToCompact, rowBytes) || size() < putOffUntil) return;
    putOffUntil = size() + leastBytesToCompact;
    await compactLog(data, await load(readLog)).finally(() => load(checkLog));
    putOffUntil = 0;
  }

  async function entriesAfter(seq: number): Promise<JournalEntry[]> {
    // From the sum of the line before, which is where these lines' own sums start.
    const position = (offsets[seq - header.seq] as number) - sealBytes;
    const buffer = Buffer.alloc(size() - position);
    const handle = await open(file);
    await handle.read({ buffer, position }).finally(() => handle.close());
    const [before, lines] = [crcUpTo(buffer, sealBytes), buffer.subarray(sealBytes)];
    if (lines.length && (before === null || !isIntact(lines, before))) await checkLog(data);
    return parseLines<JournalEntry>(lines, file).values;
  }

  return {
    async append(entry, isAllowed) {
      await inTurn(() => {
        if (!isAllowed() || entry.seq !== lastSeq() + 1)
          throw new Failure('lease-lost', 'Another engine has written since.');
        return write(entry);
      });
      for (const follower of followers) follower();
      // A compaction that fails, as on a full disk, leaves the log as it was.
      inTurn(compactIfGrown).catch(() => undefined);
    },
    read: ({ journalId, after, only, reading }) =>
      inTurn(async () => {
        const canFollow = journalId === header.journalId && after >= header.seq && after <= lastSeq();
        if (canFollow) return { journalId, snapshot: null, entries: await entriesAfter(after) };
        const log = only && size() >= leastBytesToSplit && (await readLogTables(data));
        if (!log) return wholeLog(await load(readLog));
        if (reading) readings.begin(reading, log);
        const rows = only.flatMap((table) => lastChanges(log.changesOf(table)));
        const snapshot = { seq: log.lastSeq, rows, segments: log.header.segments };
        return { journalId: log.header.journalId, snapshot, entries: [], tables: log.tables() };
      }),
    readRows: readings.nextPage,
    follow(listener) {
      followers.add(listener);
      return () => void followers.delete(listener);
    },
    isEmpty: () => lastSeq() === 0,
    settled: () => inTurn(() => undefined),
  };
}
