import { existsSync } from 'node:fs';
import { isAbsolute } from 'node:path';
import { tuneForBursts } from '../../footprint.ts';
import type { Machine } from '../../machine.ts';
import { locate } from '../places.ts';
import { findIn, walkAll } from '../readers/all.ts';
import { beginReading, type Reading } from './in-threads.ts';
import { indexStamp, loadIndex, saveIndex, unpack, type Index } from './index-file.ts';
import { addResponses } from './responses.ts';
import type { Done, Job } from './share.ts';
import { hasChanged, keyOf } from './transcript.ts';

/** Hands over the transcripts to read, and says whether any has gone. */
function compareWithDisk(machine: Machine, index: Index, reading: Reading): boolean {
  const seen = new Uint8Array(index.entries.size);
  walkAll(machine, {
    file(path, reader) {
      for (const found of findIn(path, reader)) {
        const entry = index.entries.get(keyOf(found));
        if (entry) seen[entry.place] = 1;
        if (hasChanged(found, entry)) reading.add({ found, known: entry && unpack(index, entry) });
      }
    },
  });
  let isAnyGone = false;
  index.entries.forEach((entry, key) => {
    // One under another CLAUDE_CONFIG_DIR is unseen, yet still there.
    if (seen[entry.place] || !entry.onDisk || existsSync(key)) return;
    entry.onDisk = false;
    isAnyGone = true;
  });
  return isAnyGone;
}

function takeIn(machine: Machine, index: Index, jobs: Job[], done: Done[]): void {
  const folders = new Set<string | undefined>();
  const foundOf = ({ job }: Done): Job['found'] => (jobs[job] as Job).found;
  // A response belongs to the transcript that reports it first.
  done.sort((a, b) => foundOf(a).modifiedAt - foundOf(b).modifiedAt || a.job - b.job);
  const batches = done.map((each) => {
    const found = foundOf(each);
    const place = index.entries.get(keyOf(found))?.place ?? index.entries.size;
    const { size, modifiedAt } = found;
    index.entries.set(keyOf(found), { place, size, modifiedAt, onDisk: true, json: each.json });
    folders.add(each.cwd);
    for (const name of each.counted.names) if (isAbsolute(name)) folders.add(name);
    return { owner: place, names: each.counted.names, rows: each.counted.rows };
  });
  index.responses = addResponses(index.responses, batches);
  for (const cwd of folders) if (cwd) index.places.set(cwd, locate(cwd, machine.home, index.places.get(cwd)));
}

/** Brings the index up to date, and saves it while `use` reads it. It blocks the thread: the relay runs it in a child. */
export async function withIndex<T>(machine: Machine, use: (index: Index) => T): Promise<T> {
  const stamp = indexStamp(machine);
  // A first reading leaves this to its threads.
  if (stamp) tuneForBursts();
  const index = loadIndex(machine);
  const reading = beginReading();
  const isAnyGone = compareWithDisk(machine, index, reading);
  const done = await reading.finish();
  if (done.length) takeIn(machine, index, reading.jobs, done);
  // Where another process saved meanwhile, its index is as good, and what it lacks is read next time.
  const isToSave = (done.length > 0 || isAnyGone) && [stamp, undefined].includes(indexStamp(machine));
  const saving = isToSave && saveIndex(machine, index);
  try {
    return use(index);
  } finally {
    await saving;
  }
}
