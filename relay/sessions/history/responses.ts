// Every response once, as a row of numbers: a long history has hundreds of thousands of them.
import { clip } from '../readers/values.ts';

export const ID_HIGH = 0;
export const ID_LOW = 1;
export const OWNER = 2;
export const TIME = 3;
export const MODEL = 4;
export const CWD = 5;
export const TOOL = 6;
export const INPUT = 7;
export const OUTPUT = 8;
export const CACHE_WRITE = 9;
export const CACHE_WRITE_HOUR = 10;
export const CACHE_READ = 11;
export const WIDTH = 12;

export interface Rows {
  /** `MODEL`, `CWD` and `TOOL` are places in this list, which starts with the empty name. */
  names: string[];
  /** `TIME` is in quarters of an hour. `OWNER` is a transcript's place in the history. */
  rows: Uint32Array;
}

export interface Responses extends Rows {
  /** Finds a row by its id: an open-addressed table of the places where rows end, with 0 for none. */
  slots: Uint32Array;
}

export const noResponses = (): Responses => ({ names: [''], rows: new Uint32Array(), slots: new Uint32Array() });

/** A number that is known to be there. */
export const cell = (rows: Uint32Array, index: number): number => rows[index] as number;

/** Merges a repeat into the first report of a response: the earliest time, the first tool, the fullest counts. */
export function absorb(rows: Uint32Array, first: number, repeat: number): void {
  if (cell(rows, repeat + TIME) < cell(rows, first + TIME)) rows[first + TIME] = cell(rows, repeat + TIME);
  rows[first + TOOL] ||= cell(rows, repeat + TOOL);
  if (cell(rows, repeat + OUTPUT) <= cell(rows, first + OUTPUT)) return;
  for (let column = INPUT; column < WIDTH; column++) rows[first + column] = cell(rows, repeat + column);
}

/** Gives each name a lasting place in `names`. */
export class Numbering {
  readonly names: string[];
  readonly #places: Map<string, number>;

  constructor(names: string[]) {
    this.names = names;
    this.#places = new Map(names.map((name, place) => [name, place]));
  }

  placeOf(name: string): number {
    let place = this.#places.get(name);
    if (place === undefined) this.#places.set(name, (place = this.names.push(clip(name, 4096)) - 1));
    return place;
  }
}

/** Gives the first row with the id of `row`, which is `row` itself when the id is new. */
function claim(slots: Uint32Array, rows: Uint32Array, row: number): number {
  const mask = slots.length - 1;
  for (let slot = cell(rows, row + ID_LOW) & mask; ; slot = (slot + 1) & mask) {
    const first = (slots[slot] ||= row + WIDTH) - WIDTH;
    if (rows[first + ID_LOW] === rows[row + ID_LOW] && rows[first + ID_HIGH] === rows[row + ID_HIGH]) return first;
  }
}

/** Takes in the rows from `end` to `last`, which are one transcript's, and gives the new end. */
function mergeRows(
  slots: Uint32Array,
  rows: Uint32Array,
  end: number,
  last: number,
  owner: number,
  places: number[],
): number {
  for (let row = end; row < last; row += WIDTH) {
    if (row !== end) rows.copyWithin(end, row, row + WIDTH);
    rows[end + OWNER] = owner;
    for (let column = MODEL; column <= TOOL; column++) rows[end + column] = places[cell(rows, end + column)] as number;
    const first = claim(slots, rows, end);
    if (first === end) end += WIDTH;
    else absorb(rows, first, end);
  }
  return end;
}

/** Adding what is already there changes nothing, so a transcript can always be read again. */
export function addResponses(earlier: Responses, batches: (Rows & { owner: number })[]): Responses {
  const { names } = earlier;
  const numbering = new Numbering(names);
  const rows = new Uint32Array(batches.reduce((sum, batch) => sum + batch.rows.length, earlier.rows.length));
  rows.set(earlier.rows);
  let end = earlier.rows.length;
  const slotCount = 2 ** Math.ceil(Math.log2((rows.length / WIDTH) * 1.5 + 1));
  const slots = slotCount > earlier.slots.length ? new Uint32Array(slotCount) : earlier.slots;
  if (slots !== earlier.slots) for (let row = 0; row < end; row += WIDTH) claim(slots, rows, row);

  for (const batch of batches) {
    const places = batch.names.map((name) => numbering.placeOf(name));
    rows.set(batch.rows, end);
    end = mergeRows(slots, rows, end, end + batch.rows.length, batch.owner, places);
  }
  return { names, rows: rows.subarray(0, end), slots };
}
