import { existsSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { attempt } from '../../workers/ports/problem.ts';
import type { ConversationPage, ConversationQuery } from '../../workers/ports/sessions.ts';
import type { ObservedSession, SessionChanges } from '../../workers/ports/sessions.ts';
import type { Machine } from '../machine.ts';
import { watchFolders } from './folder-watch.ts';
import { inChild } from './history/in-child.ts';
import type { History } from './history/history.ts';
import { indexPath } from './history/index-file.ts';
import { shareTexts } from './history/share-texts.ts';
import { hasChanged, readTranscript } from './history/transcript.ts';
import { findNewest, inSlices } from './newest.ts';
import { newestFirst } from './observe.ts';
import { locate } from './places.ts';
import { exists, processFolder, readProcesses, type Processes, type SessionProcess } from './processes.ts';
import { findIn, readers, unlessUnreadable, walk, walkAll, type Walker } from './readers/all.ts';
import type { Found, Reader } from './readers/reader.ts';
import { readConversation, updateRoster, type Roster } from './roster.ts';

export interface SessionWatch {
  /** All that have been told so far, the newest first. */
  sessions(): ObservedSession[];
  /** Takes in now what would otherwise wait for a timer, so that an answer is as new as the files. */
  catchUp(): void;
  /** By its own id, or that of one of its transcripts. */
  find(id: string): ObservedSession | undefined;
  processOf(transcriptId: string): SessionProcess | undefined;
  readConversation(query: ConversationQuery): Promise<ConversationPage>;
  close(): void;
}

/** Reading the rest fills every core, so the page that shows the newest gets a head start. */
const FIRST_PAGE = 1000;
/** Writes come in bursts. */
const SETTLE = 20;
/** Each tick looks for ended processes, new roots and a changed database. */
const TICK = 2000;
/** A sweep catches what no watcher reported, and lets the index take in what has grown. */
const TICKS_PER_SWEEP = 150;
const DAY = 86_400_000;

/** Tells the newest sessions at once, then the rest, then each change. */
export function watchSessions(machine: Machine, onChange: (changes: SessionChanges) => void): SessionWatch {
  const history: History = { transcripts: new Map(), places: new Map() };
  let processes: Processes = new Map();
  let isComplete = false;
  let hasIndexFailed = false;
  let indexing = false;
  let settling: NodeJS.Timeout | undefined;
  let isIndexBehind = false;
  let ticking: NodeJS.Timeout | undefined;
  let ticks = 0;
  const roster: Roster = new Map();
  const folders = watchFolders();
  const closing = new AbortController();
  const waiting = new Map<string, () => void>();
  const touched = new Set<string>();
  /** The state of each database when it was last handed to the child. */
  const databases = new Map<string, string>();

  function tell(keys: Set<string> | 'all', always = false): void {
    const changes = updateRoster(roster, history, processes, keys);
    touched.clear();
    if (always || changes.sessions.length || changes.removedIds.length) {
      onChange({ ...changes, complete: isComplete });
    }
  }

  function soon(name: string, work: () => void): void {
    waiting.set(name, work);
    settling ??= setTimeout(settle, SETTLE);
  }

  function settle(): void {
    clearTimeout(settling);
    settling = undefined;
    for (const work of waiting.values()) work();
    waiting.clear();
    if (touched.size) tell(touched);
  }

  function read(found: Found): void {
    const known = history.transcripts.get(found.path);
    const transcript = hasChanged(found, known) && readTranscript(found, known)?.transcript;
    if (!transcript) return;
    history.transcripts.set(found.path, transcript);
    touched.add(found.path);
    isIndexBehind = true;
    const { cwd } = transcript.summary;
    if (cwd) history.places.set(cwd, locate(cwd, machine.home, history.places.get(cwd)));
  }

  function refresh(path: string, reader: Reader): void {
    if (reader.heavy) return void databases.set(path, databases.get(path) ?? '');
    const [found] = findIn(path, reader);
    const known = history.transcripts.get(path);
    if (found) read(found);
    else if (known?.onDisk) {
      known.onDisk = false;
      touched.add(path);
    }
  }

  function onPath(path: string, reader: Reader, depth: number): void {
    if (reader.files.test(path)) refresh(path, reader);
    // The path is a new folder, or a transcript whose juniors are in a folder of its name.
    walk(path.replace(/\.jsonl$/, ''), reader, depth + 1, { file: refresh, folder: follow });
  }

  const follow = (folder: string, reader: Reader, depth: number): boolean =>
    folders.add(folder, (path) => soon(path, () => onPath(path, reader, depth)));

  /** Looks everywhere, but watches a deep folder only if its transcript is recent. */
  const sweeper: Walker = {
    file: refresh,
    folder(folder, reader, depth) {
      const lead = depth > reader.watchedDepth && history.transcripts.get(`${folder}.jsonl`);
      if (depth <= reader.watchedDepth) follow(folder, reader, depth);
      else if (lead && Date.now() - lead.modifiedAt < DAY)
        walk(folder, reader, depth, { file: refresh, folder: follow });
      return true;
    },
  };

  function checkProcesses(): void {
    const earlier = processes;
    processes = readProcesses(machine, earlier);
    const differs = (id: string): boolean => JSON.stringify(earlier.get(id)) !== JSON.stringify(processes.get(id));
    const ids = new Set([...earlier.keys(), ...processes.keys()].filter(differs));
    if (ids.size) for (const [key, { id }] of history.transcripts) if (ids.has(id)) touched.add(key);
  }

  function haveDatabasesChanged(): boolean {
    let changed = false;
    for (const [path, earlier] of databases) {
      const files = [path, `${path}-wal`].map((each) => unlessUnreadable(() => statSync(each)));
      const state = files.map((stats) => (stats?.size ? `${stats.size} ${stats.mtimeMs}` : '')).join();
      databases.set(path, state);
      changed ||= state !== earlier;
    }
    return changed;
  }

  async function index(task: 'summaries' | 'databases'): Promise<void> {
    [indexing, isIndexBehind] = [true, false];
    const outcome = await attempt(() => inChild(task, [machine], closing.signal));
    const isNewFailure = !outcome.ok && !hasIndexFailed && !closing.signal.aborted;
    if (isNewFailure) console.error(`The index of sessions is not being kept: ${outcome.problem.message}`);
    [indexing, hasIndexFailed] = [false, !outcome.ok];
    if (!outcome.ok) return;
    shareTexts(outcome.value.transcripts);
    outcome.value.places.forEach((place, cwd) => history.places.set(cwd, place));
    outcome.value.transcripts.forEach((transcript, key) => {
      history.transcripts.set(key, transcript);
      touched.add(key);
    });
  }

  async function start(): Promise<void> {
    followProcesses();
    // With an index the child is quick, and reading without it would show a fork as a conversation of its own.
    if (!existsSync(indexPath(machine)) && !(await showNewest())) await sleep(FIRST_PAGE);
    if (closing.signal.aborted) return;
    await index('summaries');
    if (closing.signal.aborted) return;
    isComplete = true;
    // Files went on growing while the child ran. Where it failed, this reads them all.
    walkAll(machine, sweeper);
    tell('all', true);
    ticking = setInterval(tick, TICK);
  }

  function followProcesses(): void {
    const isNew = folders.add(processFolder(machine), () => soon('processes', checkProcesses));
    if (isNew || [...processes.values()].some(({ isAlive, pid }) => isAlive && !exists(pid))) checkProcesses();
  }

  /** A folder that did not exist has no watcher, so it is looked for. */
  function followRoots(): void {
    for (const reader of Object.values(readers)) {
      for (const root of reader.roots(machine)) if (follow(root, reader, 0)) walk(root, reader, 0, sweeper);
    }
    followProcesses();
  }

  function tick(): void {
    followRoots();
    const isSweep = ++ticks % TICKS_PER_SWEEP === 0;
    if (isSweep) {
      walkAll(machine, sweeper);
      for (const [key, { onDisk, runtime }] of history.transcripts) {
        if (onDisk && !readers[runtime].heavy && !existsSync(key)) refresh(key, readers[runtime]);
      }
    }
    if (isSweep || touched.size) tell(isSweep ? 'all' : touched);
    if (!indexing && (haveDatabasesChanged() || (isSweep && (isIndexBehind || hasIndexFailed)))) {
      void index('databases').then(() => closing.signal.aborted || tell(touched));
    }
  }

  /** Says whether they are all that there is. */
  async function showNewest(): Promise<boolean> {
    const { newest, isAll } = await findNewest(machine);
    await inSlices(newest, read);
    if (!closing.signal.aborted) tell('all');
    return isAll;
  }

  const starting = setImmediate(start);

  return {
    sessions: () => [...roster.values()].sort(newestFirst),
    catchUp() {
      if (!isComplete) return;
      followRoots();
      settle();
    },
    find: (id) => roster.get(id) ?? [...roster.values()].find(({ transcriptIds }) => transcriptIds.includes(id)),
    processOf: (id) => processes.get(id),
    readConversation: (query) => readConversation(machine, roster, history, query),
    close() {
      closing.abort();
      clearImmediate(starting);
      clearInterval(ticking);
      clearTimeout(settling);
      folders.close();
    },
  };
}
