import { unlessUnreadable, withLog } from '../readers/all.ts';
import type { Found } from '../readers/reader.ts';
import type { Rows } from './responses.ts';
import { blankSummary, learn, summarise, type Summary } from './summary.ts';
import { Tally, type Memory } from './tally.ts';

/** What is known of one transcript. */
export interface Transcript extends Found {
  onDisk: boolean;
  firstSeenAt: number;
  /** How far it has been read, and the log's seal at that place. */
  position: number;
  seal: number;
  memory: Memory;
  summary: Summary;
}

export interface Reading {
  transcript: Transcript;
  counted: Rows;
}

export const keyOf = ({ path, id, runtime }: Found): string => (runtime === 'opencode' ? `${path}#${id}` : path);

/** The id by which the runtime knows it. */
export const idOf = (transcript: Transcript): string => transcript.summary.id ?? transcript.id;

export const hasChanged = (
  found: Found,
  known: Pick<Transcript, 'onDisk' | 'size' | 'modifiedAt'> | undefined,
): boolean => !known?.onDisk || known.size !== found.size || known.modifiedAt !== found.modifiedAt;

/**
 * Reads what is new since `known`, or all of it where it was rewritten. Gives nothing for one that cannot be read.
 * Tokens are counted only with a `room` to read into: the relay leaves counting to the index.
 */
export function readTranscript(found: Found, known: Transcript | undefined, room?: Buffer): Reading | undefined {
  return unlessUnreadable(() =>
    withLog(found, (log, reader) => {
      const hasGrown =
        known && known.position > 0 && found.size > known.size && log.seal(known.position) === known.seal;
      const from = hasGrown ? known.position : 0;
      const summary = hasGrown ? Object.assign(blankSummary(), known.summary) : blankSummary();
      const memory = hasGrown ? { ...known.memory } : {};
      if (!hasGrown && reader.describe) learn(summary, reader.describe(found));
      summarise(summary, log, reader, from, found);
      // Some releases wrote a junior's lines into its lead's own transcript.
      if (summary.leadId === found.id) summary.leadId = undefined;

      const tally = new Tally(memory, { at: found.modifiedAt, cwd: summary.cwd ?? '' });
      if (room) {
        log.forward(from, (record) => reader.count(record, tally), reader.skimmer?.(tally), room);
        // Counting passes every line, so it also meets the titles that lie in the middle.
        learn(summary, { title: memory.title, givenTitle: memory.givenTitle });
      }
      const position = log.settled();
      const firstSeenAt = known?.firstSeenAt ?? Date.now();
      const read = { onDisk: true, firstSeenAt, position, seal: log.seal(position), memory, summary };
      // A spread with more fields after it takes V8's slow path.
      return { transcript: Object.assign({}, found, read), counted: tally.finish() };
    }),
  );
}
