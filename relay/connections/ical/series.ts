// The occurrences of one event: its rules and extra dates, less its exceptions, with each moved one in its new place.
import ICAL from 'ical.js';
import { dayMs, type Zone } from '../../../workers/schedule/zone.ts';
import type { Item } from '../../../workers/store/connection-rows.ts';
import { eventItem } from '../calendar-items.ts';
import { stampsOf, textOf, toStamp, valuesOf, zoneNameOf, type Part, type Stamp } from './parts.ts';
import { ruleWalls } from './rules.ts';

export interface View {
  from: number;
  to: number;
  zoneOf(stamp: Stamp): Zone;
}

/** Days are those of the calendar, which may have 23 or 25 hours. */
interface Length {
  days: number;
  ms: number;
}

/** No zone is further than this from UTC. */
const slack = dayMs;
const dayOf = (wall: number): number => Math.floor(wall / dayMs);
const timeOf = (stamp: Stamp, view: View): number => view.zoneOf(stamp).timeOf(stamp.wall);
const reachOf = ({ days, ms }: Length): number => days * dayMs + ms;

/** Such a part may have no start. */
const isCancelled = (part: Part): boolean => textOf(part, 'status') === 'CANCELLED';

function startOf(part: Part): Stamp {
  const [start] = stampsOf(part, 'dtstart');
  if (!start) throw new Error('it has no start');
  return start;
}

function toLength(duration: string): Length {
  const { weeks, days, hours, minutes, seconds, isNegative } = ICAL.Duration.fromString(duration);
  if (isNegative) return { days: 0, ms: 0 };
  return { days: weeks * 7 + days, ms: ((hours * 60 + minutes) * 60 + seconds) * 1000 };
}

function lengthOf(part: Part, start: Stamp, view: View): Length {
  const [end] = stampsOf(part, 'dtend');
  const stated = toLength(textOf(part, 'duration') || 'PT0S');
  if (start.isDate)
    return { days: Math.max(1, Math.ceil((end ? end.wall - start.wall : reachOf(stated)) / dayMs)), ms: 0 };
  return end ? { days: 0, ms: Math.max(0, timeOf(end, view) - timeOf(start, view)) } : stated;
}

function occurrence(part: Part, start: Stamp, length: Length, view: View): Item[] {
  const isNear = start.wall < view.to + slack && start.wall + reachOf(length) > view.from - slack;
  if (!isNear) return [];
  const about = { uid: textOf(part, 'uid'), title: textOf(part, 'summary'), place: textOf(part, 'location') };
  const last = { ...start, wall: start.wall + length.days * dayMs };
  const date = (wall: number): string => new Date(wall).toISOString().slice(0, 10);
  const when = { at: timeOf(start, view), endsAt: timeOf(last, view) + length.ms };
  return [eventItem({ ...about, ...when, ...(start.isDate && { days: [date(start.wall), date(last.wall - dayMs)] }) })];
}

function single(part: Part, view: View): Item[] {
  if (isCancelled(part)) return [];
  const start = startOf(part);
  return occurrence(part, start, lengthOf(part, start, view), view);
}

/** The dates that RDATE adds, with their own length where they are periods. */
function extraDates(part: Part, view: View): { start: Stamp; length?: Length }[] {
  return part.getAllProperties('rdate').flatMap((property) =>
    valuesOf(property).map((value) => {
      const [from, to] = [value].flat().map(String);
      const start = toStamp(from, zoneNameOf(property));
      if (!to) return { start };
      if (to.includes('P')) return { start, length: toLength(to) };
      return { start, length: { days: 0, ms: timeOf(toStamp(to, start.zone), view) - timeOf(start, view) } };
    }),
  );
}

const replaces = (part: Part): Stamp | undefined => stampsOf(part, 'recurrence-id')[0];
const isOnwards = (part: Part): boolean =>
  String(part.getFirstProperty('recurrence-id')?.getParameter('range')).toUpperCase() === 'THISANDFUTURE';

function repeats(main: Part, changes: Part[], view: View): Item[] {
  if (main.hasProperty('exrule')) throw new Error('it uses EXRULE, which is no longer part of the format');
  const first = startOf(main);
  const zone = view.zoneOf(first);
  /** On the clock of the series. Whole days are told apart by date, whatever time a program writes beside it. */
  const wallOf = (stamp: Stamp): number => {
    if (first.isDate) return dayOf(stamp.wall) * dayMs;
    return stamp.zone && stamp.zone !== first.zone ? zone.wallAt(timeOf(stamp, view)) : stamp.wall;
  };
  const gone = [...stampsOf(main, 'exdate'), ...changes.flatMap((part) => replaces(part) ?? [])];
  const goneWalls = new Set(gone.map(wallOf));
  const goneDays = new Set(gone.flatMap(({ isDate, wall }) => (isDate ? dayOf(wall) : [])));
  const extra = new Map(extraDates(main, view).map(({ start, length }) => [wallOf(start), length]));
  const onwards = changes.filter(isOnwards).map((part) => ({ part, since: wallOf(replaces(part) as Stamp) }));
  const stretches = [{ part: main, since: -Infinity }, ...onwards.sort((a, b) => a.since - b.since)];

  return stretches.flatMap(({ part, since }, place) => {
    if (isCancelled(part)) return [];
    const shift = part === main ? 0 : wallOf(startOf(part)) - since;
    const length = lengthOf(part, startOf(part), view);
    const ruled = ruleWalls(main, first, zone, view.from - slack - reachOf(length) - shift, view.to + slack - shift);
    return [...new Set([first.wall, ...ruled, ...extra.keys()])]
      .filter((wall) => wall >= since && wall < (stretches[place + 1]?.since ?? Infinity))
      .filter((wall) => !goneDays.has(dayOf(wall)) && !goneWalls.has(wall))
      .flatMap((wall) => occurrence(part, { ...first, wall: wall + shift }, extra.get(wall) ?? length, view));
  });
}

/** `parts` share a UID. It gives those near the view, and some that are a little outside. */
export function occurrencesOf(parts: Part[], view: View): Item[] {
  const revision = (part: Part): number => Number(textOf(part, 'sequence'));
  const newest = new Map<string, number>();
  for (const part of parts) {
    const key = textOf(part, 'recurrence-id');
    newest.set(key, Math.max(revision(part), newest.get(key) ?? 0));
  }
  const current = parts.filter((part) => revision(part) === newest.get(textOf(part, 'recurrence-id')));
  const changes = current.filter(replaces);
  // Some feeds give every event the same UID.
  const mains = current.filter((part) => !replaces(part));
  if (mains.length && mains.every(isCancelled)) return [];
  const all = [
    ...mains.flatMap((main) => repeats(main, changes, view)),
    ...changes.flatMap((part) => single(part, view)),
  ];
  return [...new Map(all.map((event) => [JSON.stringify(event), event])).values()];
}
