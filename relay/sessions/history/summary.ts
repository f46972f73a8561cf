// A transcript's opening says whose it is and its end says where it stands, so the middle is never parsed.
import type { Pending, Turn } from '../../../workers/ports/sessions.ts';
import { describeCall, isQuestion } from '../calls.ts';
import { LONGEST_LINE, skipping } from '../readers/logs.ts';
import type { About, Found, Happening, Log, Reader } from '../readers/reader.ts';
import { clip, opening } from '../readers/values.ts';

export interface Summary extends About {
  startCwd?: string;
  startedAt?: number;
  firstPrompt?: string;
  /** Of the last prompt. In a transcript that was at rest for a week when first read, it may be of an earlier one. */
  promptedAt?: number;
  lastActivityAt?: number;
  lastSaid?: string;
  /** Absent until something has been said. */
  turn?: Turn;
  /** The calls that have no result yet. */
  calls?: (Pending & { id: string })[];
  /** Set once the opening has been read as far as the first answer. */
  opened?: true;
}

/** How many records are read from either end, at most. */
const MOST_RECORDS = 200;
const MOST_CALLS = 20;
const WEEK = 7 * 86_400_000;
const LONGEST_NAME = 4096;

/** With every field there from the start, all summaries have one shape, and V8 reads and writes them quickly. */
export const blankSummary = (): Summary => ({
  id: undefined,
  leadId: undefined,
  origin: undefined,
  parentId: undefined,
  parentPosition: undefined,
  cwd: undefined,
  startCwd: undefined,
  branch: undefined,
  model: undefined,
  title: undefined,
  givenTitle: undefined,
  startedAt: undefined,
  firstPrompt: undefined,
  promptedAt: undefined,
  lastActivityAt: undefined,
  lastSaid: undefined,
  turn: undefined,
  calls: undefined,
  opened: undefined,
});

export function learn(summary: Summary, about: About): void {
  if (about.id) summary.id ??= clip(about.id, LONGEST_NAME);
  if (about.leadId) summary.leadId ??= clip(about.leadId, LONGEST_NAME);
  if (about.origin) summary.origin ??= clip(about.origin, LONGEST_NAME);
  if (about.parentId) summary.parentId ??= clip(about.parentId, LONGEST_NAME);
  if (about.cwd) summary.cwd = clip(about.cwd, LONGEST_NAME);
  if (about.branch) summary.branch = clip(about.branch, LONGEST_NAME);
  if (about.model) summary.model = clip(about.model, LONGEST_NAME);
  if (about.title) summary.title = opening(about.title, 100);
  if (about.givenTitle) summary.givenTitle = opening(about.givenTitle, 100);
  if (about.parentPosition) summary.parentPosition ??= about.parentPosition;
  summary.startCwd ??= summary.cwd;
}

function apply(summary: Summary, happening: Happening): void {
  const { at } = happening;
  if (at) summary.startedAt ??= at;
  if (happening.kind === 'about') return learn(summary, happening);
  if (happening.kind === 'notice') return;
  if (at) summary.lastActivityAt = Math.max(at, summary.lastActivityAt ?? 0);
  summary.turn = happening.kind === 'turn' ? happening.turn : 'open';

  if (happening.kind === 'call' || happening.kind === 'result') {
    const id = clip(happening.id, 200);
    summary.calls = (summary.calls ?? []).filter((call) => call.id !== id).slice(-MOST_CALLS);
    if (happening.kind === 'result') return;
    const [tool, text] = [clip(happening.tool, 200), describeCall(happening.input)];
    const since = summary.lastActivityAt ?? 0;
    summary.calls.push({ id, kind: isQuestion(tool) ? 'question' : 'call', tool, text, since });
  } else if (happening.kind === 'person') {
    summary.firstPrompt ??= opening(happening.text, 100);
    summary.promptedAt = at ?? summary.promptedAt;
    summary.calls = undefined;
  } else if (happening.kind === 'agent') summary.lastSaid = opening(happening.text, 200);
  else if (summary.turn === 'finished') summary.calls = undefined;
}

const has = (happenings: Happening[], kind: Happening['kind']): boolean =>
  happenings.some((happening) => happening.kind === kind);

/** Brings `summary` up to date with the records from `from` on. Reading a record twice does no harm. */
export function summarise(summary: Summary, log: Log, reader: Reader, from: number, found: Found): void {
  const { size, modifiedAt } = found;
  const skim = skipping(reader.noise);
  let start = from;
  let records = 0;
  if (!summary.opened) {
    const readOpening = (record: unknown, position: number): boolean => {
      const happenings = reader.interpret(record);
      for (const happening of happenings) apply(summary, happening);
      start = position;
      if (++records >= MOST_RECORDS || has(happenings, 'agent') || has(happenings, 'call')) summary.opened = true;
      return summary.opened === true;
    };
    log.forward(from, readOpening, skim);
  }

  // What has just been added is read whole, so that no prompt is missed; a long stretch, back to the last words.
  const isShort = from > 0 && size - from < 2 ** 20;
  const ending: Happening[][] = [];
  let isCut = false;
  const readEnding = (record: unknown, position: number): boolean => {
    const happenings = reader.interpret(record);
    const isFar = ending.unshift(happenings) >= MOST_RECORDS || size - position > LONGEST_LINE;
    const isEnough = isFar || has(happenings, 'agent');
    return (isCut = !isShort && isEnough && position > start);
  };
  log.backward(start, Infinity, readEnding, skim);
  if (isCut) summary.calls = undefined;
  for (const happenings of ending) for (const happening of happenings) apply(summary, happening);
  // The last prompt decides the state of a session in use. For one long at rest it is not worth reading a whole turn.
  if (isCut && (from > 0 || Date.now() - modifiedAt < WEEK)) findLastPrompt(summary, log, reader, start);
}

function findLastPrompt(summary: Summary, log: Log, reader: Reader, start: number): void {
  const readPrompt = (record: unknown): boolean => {
    const prompt = reader.interpret(record).findLast(({ kind }) => kind === 'person');
    summary.promptedAt = prompt?.at ?? summary.promptedAt;
    return prompt !== undefined;
  };
  log.backward(start, Infinity, readPrompt, skipping(reader.noise, reader.toolOutput));
}
