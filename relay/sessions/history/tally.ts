import type { Tokens } from '../../../workers/ports/sessions.ts';
import { quarterMs } from '../../../workers/usage/days.ts';
import { digest } from '../readers/values.ts';
import { absorb, Numbering, CWD, ID_HIGH, ID_LOW, MODEL, TIME, TOOL, WIDTH, type Rows } from './responses.ts';
import { CACHE_READ, CACHE_WRITE, CACHE_WRITE_HOUR, INPUT, OUTPUT } from './responses.ts';

/** One answer of a model. It may be reported many times, in one transcript or several, under the same id. */
export interface Response extends Tokens {
  id: string;
  at: number | null;
  /** These three are empty where there is none, or it is not known. */
  model: string;
  cwd: string;
  tool: string;
  cacheWriteHour: number;
}

/** What a reader needs to remember from one reading to the next. Titles that it passes are left here too. */
export type Memory = Record<string, string | undefined>;

/** Readings never overlap, and memory outside the heap is slow to get, so all of them fill this one. */
let rows = new Uint32Array(256 * WIDTH);

function grow(): void {
  const full = rows;
  (rows = new Uint32Array(full.length * 4)).set(full);
}

/** Collects the responses of one reading of one transcript. */
export class Tally {
  readonly memory: Memory;
  readonly #fallback: { at: number; cwd: string };
  readonly #numbering = new Numbering(['']);
  #end = 0;
  #last = { id: '', model: '', cwd: '' };

  /** `fallback` is for a response that names no time or folder of its own. */
  constructor(memory: Memory, fallback: { at: number; cwd: string }) {
    this.memory = memory;
    this.#fallback = fallback;
  }

  add(response: Response): void {
    const { input, output, cacheWrite, cacheRead } = response;
    if (input + output + cacheWrite + cacheRead === 0) return;
    const end = this.#end;
    if (end === rows.length) grow();
    rows[end + TIME] = (response.at ?? this.#fallback.at) / quarterMs;
    rows[end + TOOL] = response.tool ? this.#numbering.placeOf(response.tool) : 0;
    rows[end + INPUT] = input;
    rows[end + OUTPUT] = output;
    rows[end + CACHE_WRITE] = cacheWrite;
    rows[end + CACHE_WRITE_HOUR] = Math.min(response.cacheWriteHour, cacheWrite);
    rows[end + CACHE_READ] = cacheRead;
    const last = this.#last;
    if (response.id && response.id === last.id) return absorb(rows, end - WIDTH, end);

    const id = response.id || JSON.stringify(response);
    rows[end + ID_HIGH] = digest(id);
    rows[end + ID_LOW] = digest(id, 0x5bd1e995);
    if (end > 0 && response.model === last.model && response.cwd === last.cwd) {
      rows[end + MODEL] = rows[end - WIDTH + MODEL] as number;
      rows[end + CWD] = rows[end - WIDTH + CWD] as number;
    } else {
      rows[end + MODEL] = this.#numbering.placeOf(response.model);
      rows[end + CWD] = this.#numbering.placeOf(response.cwd || this.#fallback.cwd);
    }
    this.#last = { id: response.id, model: response.model, cwd: response.cwd };
    this.#end += WIDTH;
  }

  finish(): Rows {
    return { names: this.#numbering.names, rows: rows.slice(0, this.#end) };
  }
}
