// Seats that read one commit at the same time share a copy of it, which the sandbox lets none of them change.
import { once } from 'node:events';
import type { JobContext } from '../jobs/context.ts';
import { withCopy } from '../repos/copies.ts';
import { hideSecretFiles } from './hide-secrets.ts';

interface Shared {
  readers: number;
  /** With what the checkout had to say, which every reader's output shows. */
  ready: Promise<{ path: string; notes: string[] }>;
  remove(): Promise<void>;
}

const inUse = new Map<string, Shared>();

async function untilAborted(signal: AbortSignal): Promise<never> {
  if (!signal.aborted) await once(signal, 'abort');
  throw signal.reason;
}

/** It has a signal of its own, since the job that asks for it may be cancelled while others read on. */
function share(context: JobContext, projectId: string, commit: string): Shared {
  const unused = new AbortController();
  const notes: string[] = [];
  const own = { ...context, signal: unused.signal, output: (text: string) => void notes.push(text) };
  let removed: Promise<void>;
  const ready: Shared['ready'] = new Promise((resolve, reject) => {
    removed = withCopy(own, projectId, commit, async ({ path }) => {
      await hideSecretFiles(own, projectId, path, false);
      resolve({ path, notes });
      await untilAborted(unused.signal);
    }).catch(reject);
  });
  return { readers: 0, ready, remove: () => (unused.abort(), removed) };
}

export async function withReadingCopy<T>(
  context: JobContext,
  projectId: string,
  commit: string,
  read: (path: string) => Promise<T>,
): Promise<T> {
  const key = JSON.stringify([context.machine.data, projectId, commit]);
  const shared = inUse.get(key) ?? share(context, projectId, commit);
  inUse.set(key, shared);
  shared.readers++;
  try {
    const { path, notes } = await Promise.race([shared.ready, untilAborted(context.signal)]);
    for (const note of notes) context.output(note);
    return await read(path);
  } finally {
    if (--shared.readers === 0) {
      inUse.delete(key);
      await context.tidyAfterwards(shared.remove());
    }
  }
}
