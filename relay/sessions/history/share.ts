import { createRoom } from '../readers/logs.ts';
import type { Found } from '../readers/reader.ts';
import type { Rows } from './responses.ts';
import { readTranscript, type Transcript } from './transcript.ts';

export interface Job {
  found: Found;
  known: Transcript | undefined;
}

/** Work that several threads take from, one transcript at a time. */
export interface SharedWork {
  jobs: Job[];
  /** Two numbers in shared memory: how many jobs have been taken in all, and how many from the front. */
  taken: Int32Array;
}

/** A job's reading, packed by the thread that did it. */
export interface Done {
  job: number;
  counted: Rows;
  json: Uint8Array;
  cwd: string | undefined;
}

/**
 * One thread at most may start with the last job. It gets the many small files, so that the code which runs once for
 * each file is compiled in that thread alone.
 */
export function readShare({ jobs, taken }: SharedWork, startWith: 'first' | 'last'): Done[] {
  const done: Done[] = [];
  const room = createRoom();
  for (let last = jobs.length - 1; Atomics.add(taken, 0, 1) < jobs.length; last--) {
    const job = startWith === 'last' ? last : Atomics.add(taken, 1, 1);
    const { found, known } = jobs[job] as Job;
    const reading = readTranscript(found, known, room);
    if (!reading) continue;
    const { transcript, counted } = reading;
    done.push({ job, json: Buffer.from(JSON.stringify(transcript)), cwd: transcript.summary.cwd, counted });
  }
  return done;
}
