// Values from a transcript may be of any type. These give the expected one, or nothing.
import { cut, oneLine } from '../../../workers/text/words.ts';

export const textOf = (value: unknown): string => (typeof value === 'string' ? value : '');

export const countOf = (value: unknown): number =>
  typeof value === 'number' && value > 0 && value < 2 ** 32 ? Math.floor(value) : 0;

const YEAR_3000 = 32_503_680_000_000;

export function timeOf(value: unknown): number | null {
  const time = typeof value === 'number' ? value : Date.parse(textOf(value));
  return time > 0 && time < YEAR_3000 ? time : null;
}

export const listOf = <T>(value: T[] | string | undefined): T[] => (Array.isArray(value) ? value.filter(Boolean) : []);

export type Content<Part = object> = string | (Part & { text?: unknown })[] | undefined;

/** The text of a message that is either a string or a list of parts. */
export function contentText(content: Content): string {
  if (typeof content === 'string') return content;
  return listOf(content)
    .map((part) => textOf(part.text))
    .filter(Boolean)
    .join('\n\n');
}

/** A slice would keep all of the long text that it was cut from in memory. A slice of a joined copy does not. */
const detach = (text: string): string => ` ${text.toWellFormed()}`.slice(1);

export const clip = (text: string, most: number): string =>
  text.length > most ? detach(cut(text, most - 1, '…')) : text;

/** The start of a text of any length, on one line. */
export const opening = (text: string, most: number): string => detach(oneLine(text.slice(0, most * 2), most));

/** A 32-bit FNV-style digest. Another `factor` gives an independent one. */
export function digest(text: string, factor = 0x01000193): number {
  let hash = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) {
    hash = Math.imul(hash ^ text.charCodeAt(index), factor);
    hash ^= hash >>> 15;
  }
  return hash >>> 0;
}
