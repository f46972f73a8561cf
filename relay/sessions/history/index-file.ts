// The index on disk: the lengths of four sections, then the sections. It is only ever replaced whole, so a reader
// needs no lock and a killed writer leaves the last one in place.
import { closeSync, fsync, openSync, renameSync, rmSync, writevSync } from 'node:fs';
import { existsSync, mkdirSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { rename } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { promisify } from 'node:util';
import { Failure } from '../../../workers/ports/problem.ts';
import type { Machine } from '../../machine.ts';
import type { Place, Places } from '../places.ts';
import { unlessUnreadable } from '../readers/all.ts';
import { noResponses, type Responses } from './responses.ts';
import type { Transcript } from './transcript.ts';

/** A transcript, packed: most uses need only to know whether it has changed. */
export interface Entry {
  /** Its place in the history, which never changes. */
  place: number;
  size: number;
  modifiedAt: number;
  onDisk: boolean;
  /** Its JSON, or where that lies in the index's `details`. */
  json: Uint8Array | [start: number, end: number];
}

export interface Index {
  /** By key. */
  entries: Map<string, Entry>;
  details: Buffer;
  places: Places;
  responses: Responses;
}

interface Header {
  entries: [key: string, size: number, modifiedAt: number, onDisk: boolean, length: number][];
  places: [string, Place][];
  names: string[];
}

const indexFormat = 1;

/** The name carries the version of the layout, so two releases never write over each other's. */
export const indexPath = (machine: Machine): string => join(machine.data, 'history', `index-${indexFormat}.bin`);

/** Totals made without a newer index would leave out the deleted transcripts that only it remembers. */
function refuseNewerIndex(folder: string): void {
  const names = existsSync(folder) ? readdirSync(folder) : [];
  const newer = names.find((name) => Number(/^index-(\d+)\.bin$/.exec(name)?.[1]) > indexFormat);
  if (newer)
    throw new Failure(
      'newer-data',
      `A newer Wheelhouse wrote ${join(folder, newer)}, so nothing was changed: upgrade this one.`,
    );
}

/** Differs after each replacement. */
export function indexStamp(machine: Machine): string | undefined {
  const stats = statSync(indexPath(machine), { throwIfNoEntry: false });
  return stats && `${stats.ino} ${stats.mtimeMs}`;
}

const decoder = new TextDecoder();
const bytesAt = (details: Buffer, json: Entry['json']): Uint8Array =>
  Array.isArray(json) ? details.subarray(json[0], json[1]) : json;

export function unpack({ details }: Index, { json, onDisk }: Entry): Transcript {
  const transcript = JSON.parse(decoder.decode(bytesAt(details, json))) as Transcript;
  transcript.onDisk = onDisk;
  return transcript;
}

const bytesOf = (numbers: Uint32Array): Buffer => Buffer.from(numbers.buffer, numbers.byteOffset, numbers.byteLength);
const numbersOf = (bytes: Buffer): Uint32Array => new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length / 4);

function decode(bytes: Buffer): Index {
  let offset = 16;
  const lengths = [...numbersOf(bytes.subarray(0, offset))];
  const sections = lengths.map((length) => bytes.subarray(offset, (offset += length)));
  if (offset !== bytes.length) throw new Error('The index was cut short.');
  const [rows, slots, details, headerBytes] = sections as [Buffer, Buffer, Buffer, Buffer];
  const header = JSON.parse(headerBytes.toString()) as Header;
  const entries = new Map<string, Entry>();
  let start = 0;
  header.entries.forEach((row, place) => {
    entries.set(row[0], { place, size: row[1], modifiedAt: row[2], onDisk: row[3], json: [start, (start += row[4])] });
  });
  const responses = { names: header.names, rows: numbersOf(rows), slots: numbersOf(slots) };
  return { entries, details, places: new Map(header.places), responses };
}

/** A damaged index is set aside, not overwritten: it may hold all that is left of deleted transcripts. */
export function loadIndex(machine: Machine): Index {
  const path = indexPath(machine);
  refuseNewerIndex(dirname(path));
  if (indexStamp(machine)) {
    const bytes = readFileSync(path);
    const index = unlessUnreadable(() => decode(bytes));
    if (index) return index;
    unlessUnreadable(() => renameSync(path, `${path}.damaged-${Date.now()}`));
  }
  return { entries: new Map(), details: Buffer.alloc(0), places: new Map(), responses: noResponses() };
}

export function saveIndex(machine: Machine, { entries, details, places, responses }: Index): Promise<void> {
  const header: Header = { entries: [], places: [...places], names: responses.names };
  const parts: Entry['json'][] = [];
  let detailsLength = 0;
  entries.forEach(({ size, modifiedAt, onDisk, json }, key) => {
    const length = Array.isArray(json) ? json[1] - json[0] : json.length;
    header.entries.push([key, size, modifiedAt, onDisk, length]);
    detailsLength += length;
    // Neighbours in the old index are copied as one.
    const last = parts.at(-1);
    if (!Array.isArray(json)) parts.push(json);
    else if (Array.isArray(last) && last[1] === json[0]) last[1] = json[1];
    else parts.push([json[0], json[1]]);
  });
  const [rows, slots] = [bytesOf(responses.rows), bytesOf(responses.slots)];
  const headerBytes = Buffer.from(JSON.stringify(header));
  const pieces = [
    bytesOf(Uint32Array.of(rows.length, slots.length, detailsLength, headerBytes.length)),
    rows,
    slots,
    ...parts.map((part) => bytesAt(details, part)),
    headerBytes,
  ];
  // Waiting for the disk is slow, and is needed only for what could not be read again after a power cut.
  return replaceFile(
    indexPath(machine),
    pieces,
    header.entries.some((row) => !row[3]),
  );
}

const draftLifeMs = 3_600_000;
let drafts = 0;

/** A child that is ended while it saves leaves its draft, which is as large as the index. */
function removeOldDrafts(folder: string): void {
  for (const name of readdirSync(folder).filter((each) => /\.bin\.draft-/.test(each))) {
    const stats = statSync(join(folder, name), { throwIfNoEntry: false });
    if (stats && stats.mtimeMs < Date.now() - draftLifeMs) rmSync(join(folder, name), { force: true });
  }
}

/**
 * The flush takes longest, and a rename starts one too, so both run while this thread goes on with its work.
 * `write-file-atomic` could not do that, and would need the pieces copied into one.
 */
async function replaceFile(path: string, pieces: Uint8Array[], mustLast: boolean): Promise<void> {
  const draft = `${path}.draft-${process.pid}-${++drafts}`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  removeOldDrafts(dirname(path));
  const file = openSync(draft, 'w', 0o600);
  try {
    if (writevSync(file, pieces) < pieces.reduce((sum, { length }) => sum + length, 0))
      throw new Error(`ENOSPC: ${draft} was cut short.`);
    if (mustLast) await promisify(fsync)(file);
    await rename(draft, path);
  } finally {
    closeSync(file);
    rmSync(draft, { force: true });
  }
}
