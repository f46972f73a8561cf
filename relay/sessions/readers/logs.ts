import { closeSync, openSync, readSync, statSync } from 'node:fs';
import type { Runtime } from '../../../workers/ports/sessions.ts';
import { jsonIn } from '../../../workers/text/json.ts';
import type { Found, Log, Skim, Visit } from './reader.ts';
import { digest } from './values.ts';

/** A longer line is skipped, which is what bounds memory. */
export const LONGEST_LINE = 16 * 2 ** 20;
/** Most readings want only a few lines, so they start small. A full chunk still fits the processor's cache. */
const FIRST_CHUNK = 4000;
const FULL_CHUNK = 2 ** 16;
const NEWLINE = 10;

/** A large buffer starts 16 bytes into a page, and some AMD processors read a file into just that place four times slower. */
export const createRoom = (): Buffer => Buffer.allocUnsafe(64 * FULL_CHUNK).subarray(1024);

/** What `toString('latin1')` calls, after checks that show when they are made for every line. */
export const latin1Of = (bytes: Buffer, start: number, end: number): string =>
  (bytes as Buffer & { latin1Slice(start: number, end: number): string }).latin1Slice(start, end);

/** The start of a line, which is enough to tell its kind. */
export const headOf = (bytes: Buffer, start: number, end: number): string =>
  latin1Of(bytes, start, Math.min(end, start + 480));

/** Skips the lines that start as one of the patterns does. */
export const skipping =
  (...patterns: (RegExp | undefined)[]): Skim =>
  (bytes, start, end) => {
    const head = headOf(bytes, start, end);
    return patterns.some((pattern) => pattern?.test(head));
  };

/** For a file that holds one transcript. */
export function findFile(runtime: Runtime, path: string, id: string): Found[] {
  const stats = statSync(path);
  return stats.isFile() ? [{ runtime, path, id, size: stats.size, modifiedAt: stats.mtimeMs }] : [];
}

function visitSafely(visit: Visit, record: unknown, position: number): boolean {
  try {
    return record !== undefined && record !== null && visit(record, position) === true;
  } catch {
    return false;
  }
}

/** A write that was cut short leaves no line end, so the next record follows it on the same line. */
function parseLine(line: string, opening: string): unknown {
  const record = jsonIn(line);
  if (record !== undefined) return record;
  const start = line.lastIndexOf(opening);
  return start > 0 ? jsonIn(line.slice(start)) : undefined;
}

/** One JSON value a line, up to the size that was found. `opening` is how a record starts. */
export function openLines({ path, size }: Found, opening: string): Log {
  const file = openSync(path, 'r');
  let settledAt: number | null = null;

  const take = (bytes: Buffer, start: number, end: number, base: number, visit: Visit, skim?: Skim): boolean =>
    end > start &&
    !skim?.(bytes, start, end) &&
    visitSafely(visit, parseLine(bytes.toString('utf8', start, end), opening), base + start);

  function read(from: number, to: number): Buffer {
    const bytes = Buffer.allocUnsafe(to - from);
    return bytes.fill(0, readSync(file, bytes, 0, bytes.length, from));
  }

  function forward(from: number, visit: Visit, skim?: Skim, room: Buffer = Buffer.allocUnsafe(FIRST_CHUNK)): void {
    let [buffer, base, held] = [room, from, 0];
    for (;;) {
      const wanted = Math.min(buffer.length - held, size - base - held, FULL_CHUNK);
      const got = wanted > 0 ? readSync(file, buffer, held, wanted, base + held) : 0;
      if (got === 0) return void take(buffer, 0, held, base, visit, skim);
      const bytes = buffer.subarray(0, held + got);
      let start = 0;
      for (let end = bytes.indexOf(NEWLINE, held); end >= 0; end = bytes.indexOf(NEWLINE, start)) {
        if (take(bytes, start, end, base, visit, skim)) return;
        start = end + 1;
      }
      // The rest of a line that is too long reads as a broken record.
      if (bytes.length - start >= LONGEST_LINE) start = bytes.length;
      held = bytes.length - start;
      base += start;
      if (held === buffer.length) bytes.copy((buffer = Buffer.allocUnsafe(Math.min(held * 8, LONGEST_LINE))));
      else if (start > 0) bytes.copyWithin(0, start);
    }
  }

  function backward(from: number, before: number, visit: Visit, skim?: Skim): void {
    let [end, span] = [Math.min(before, size), FIRST_CHUNK];
    while (end > from) {
      const base = Math.max(from, end - span);
      const bytes = read(base, end);
      let stop = bytes.length;
      for (let found; stop > 0 && (found = bytes.lastIndexOf(NEWLINE, stop - 1)) >= 0; stop = found) {
        if (base + stop === size) settledAt = base + found + 1;
        if (take(bytes, found + 1, stop, base, visit, skim)) return;
      }
      if (base === from) {
        if (base + stop === size) settledAt = from;
        return void take(bytes, 0, stop, base, visit, skim);
      }
      const isOneLine = stop === bytes.length;
      end = isOneLine && span >= LONGEST_LINE ? base : base + stop;
      span = Math.min(span * 4, isOneLine ? LONGEST_LINE : FULL_CHUNK);
    }
  }

  function settled(): number {
    if (settledAt === null) backward(0, size, () => true);
    return settledAt ?? size;
  }

  const seal = (position: number): number => digest(read(Math.max(0, position - 256), position).toString('latin1'));
  return { forward, backward, settled, seal, close: () => closeSync(file) };
}

/** Records that are rewritten in place, and so are read from the start after every change. */
export function listLog(records: unknown[], close: () => void = () => {}): Log {
  return {
    forward(from, visit) {
      for (let index = from; index < records.length; index++) if (visitSafely(visit, records[index], index)) return;
    },
    backward(from, before, visit) {
      for (let index = Math.min(before, records.length) - 1; index >= from; index--) {
        if (visitSafely(visit, records[index], index)) return;
      }
    },
    settled: () => 0,
    seal: () => 0,
    close,
  };
}
