// An iCalendar text as its events and zones. Each is parsed by itself, so that a broken one costs only itself.
import ICAL from 'ical.js';
import { Failure } from '../../../workers/ports/problem.ts';

export type Part = ICAL.Component;

/** A date or a time as it is written. */
export interface Stamp {
  /** What the clock shows, counted as if it were UTC. */
  wall: number;
  isDate: boolean;
  /** Null for a date, and for a time that means the same hour everywhere. */
  zone: string | null;
}

export interface Sections {
  events: string[];
  zones: string[];
  /** `X-WR-TIMEZONE`. */
  ownZone: string | null;
}

/** Lines are folded by bytes, even inside a character, so they are joined before they are decoded. */
function toLines(bytes: Uint8Array, charset: string): string[] {
  const joined = Buffer.from(bytes)
    .toString('latin1')
    .replace(/\r\n?/g, '\n')
    .replace(/\n+([ \t])?/g, (_, fold) => (fold ? '' : '\n'));
  return new TextDecoder(charset).decode(Buffer.from(joined, 'latin1')).split('\n');
}

/** Letter case means nothing in these values, but the parser knows only capitals. */
function tidy(line: string): string {
  if (!/^(rrule|rdate|exdate|dtstart|dtend|duration|recurrence-id|status|tzoffset\w+)[;:]/i.test(line)) return line;
  const colon = line.lastIndexOf(':');
  return line.slice(0, colon) + line.slice(colon).toUpperCase().replace(/\s/g, '').replace(/;$/, '');
}

const unused = /^(description|x-alt-desc|attendee|organizer|attach|x-apple-structured-location)[;:]/i;
/** Some programs write every property, with or without a value. */
const blank = /^(rrule|rdate|exdate|dtend|duration|recurrence-id)(;[^:]*)?:$/i;

export function splitCalendar(bytes: Uint8Array, charset = 'utf-8'): Sections {
  const lines = toLines(bytes, charset).flatMap((line) => line.trim() || []);
  if (!lines.length) throw new Failure('unavailable', 'The service sent an empty reply in place of the calendar.');
  if (lines[0]?.toUpperCase() !== 'BEGIN:VCALENDAR') {
    throw new Failure('failed', 'That is not an iCalendar feed: use the address that ends in .ics, not the web page.');
  }
  if (!lines.findLast((line) => /^(begin|end):/i.test(line))?.match(/^end:vcalendar$/i)) {
    throw new Failure('unavailable', 'The calendar stops short of its end: the service sent only a part of it.');
  }
  const sections: Sections = { events: [], zones: [], ownZone: null };
  let open: string[] | null = null;
  const close = (): void => {
    if (open) sections[/vevent/i.test(open[0] as string) ? 'events' : 'zones'].push(open.join('\r\n'));
    open = null;
  };
  for (const line of lines) {
    if (/^begin:(vevent|vtimezone)$/i.test(line)) {
      close();
      open = [];
    }
    if (open && !unused.test(line) && !blank.test(line)) open.push(tidy(line));
    if (/^end:(vevent|vtimezone|vcalendar)$/i.test(line)) close();
    sections.ownZone ??= /^x-wr-timezone[^:]*:(.+)/i.exec(line)?.[1]?.trim() ?? null;
  }
  return sections;
}

export const parsePart = (section: string): Part => ICAL.Component.fromString(section);

/** As the parser gives them, with no class around them. */
export const valuesOf = (property: ICAL.Property): unknown[] => (property.toJSON() as unknown[]).slice(3);

export function textOf(part: Part, name: string): string {
  const property = part.getFirstProperty(name);
  return property ? String(valuesOf(property)[0]).trim() : '';
}

export function toStamp(value: unknown, zone: string | null = null): Stamp {
  const written = String(value).replace(/[-:]/g, '');
  const [, year, month, day, hour, minute = '00', second = '00', utc] =
    /^(\d{4})(\d\d)(\d\d)T?(?:(\d\d)(\d\d)(\d\d)?)?(Z)?$/.exec(written) ?? [];
  const date = `${year}-${month}-${day}`;
  const wall = Date.parse(`${date}T${hour ?? '00'}:${minute}:${second === '60' ? '59' : second}Z`);
  if (Number.isNaN(wall) || new Date(date).toISOString().slice(0, 10) !== date) {
    throw new Error(`${written} is not a date`);
  }
  return { wall, isDate: hour === undefined, zone: hour === undefined ? null : utc ? 'UTC' : zone };
}

export const zoneNameOf = (property: ICAL.Property): string | null =>
  (property.getParameter('tzid') as string | undefined) ?? null;

/** Of a period, its start. */
export const stampsOf = (part: Part, name: string): Stamp[] =>
  part
    .getAllProperties(name)
    .flatMap((property) => valuesOf(property).map((value) => toStamp([value].flat()[0], zoneNameOf(property))));
