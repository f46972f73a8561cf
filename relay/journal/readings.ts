// A new window takes a large log a page at a time. All at once, a table would hold the relay up for seconds.
import type { CallInput } from '../../workers/ports/calls.ts';
import type { RowChange, RowsPage } from '../../workers/ports/journal.ts';
import type { LatestLine, LogTables } from './tables.ts';

export interface Readings {
  /** So that the pages come from a log that has just been read. */
  begin(id: string, log: LogTables): void;
  /** A reading that was dropped begins again from the log as it now stands, so rows may come twice but none is missed. */
  nextPage(input: CallInput<'journal.rows'>): Promise<RowsPage>;
}

interface Reading {
  log: LogTables;
  /** By table, what is still to be sent. */
  rest: Map<string, Iterator<LatestLine>>;
  expiry: NodeJS.Timeout;
}

const bytesPerPage = 2 ** 20;
/** A reading holds the whole log in memory. */
export const readingIdleMs = 20_000;

export function createReadings(readLog: () => Promise<LogTables>): Readings {
  const readings = new Map<string, Reading>();

  function begin(id: string, log: LogTables): Reading {
    clearTimeout(readings.get(id)?.expiry);
    const reading = { log, rest: new Map(), expiry: setTimeout(() => readings.delete(id), readingIdleMs).unref() };
    readings.set(id, reading);
    return reading;
  }

  async function nextPage({ reading: id, tables }: CallInput<'journal.rows'>): Promise<RowsPage> {
    const { log, rest, expiry } = readings.get(id) ?? begin(id, await readLog());
    expiry.refresh();
    const rows: RowChange[] = [];
    let bytes = 0;
    for (const table of tables) {
      const lines = rest.get(table) ?? log.latestOf(table);
      rest.set(table, lines);
      for (let line; bytes < bytesPerPage && !(line = lines.next()).done; bytes += line.value.bytes)
        for (const change of line.value.changes) rows.push(change);
    }
    return { rows, segments: log.header.segments, isLast: bytes < bytesPerPage };
  }

  return { begin, nextPage };
}
