// Throwaway checkouts. Anything may have happened to one, so the host trusts only what it keeps beside it.
import { randomUUID } from 'node:crypto';
import { existsSync } from 'node:fs';
import { copyFile, mkdir, readdir, readFile, realpath, rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { KeptCopy } from '../../workers/ports/calls.ts';
import { removeWhole } from '../files/bulk-tools.ts';
import { readJson, unlessMissing, writeJson } from '../files/json-file.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Machine } from '../machine.ts';
import { fieldsOf } from './git.ts';
import { commitTree, openRepository, type Repository } from './repository.ts';
import { copyGit, stageCopy } from './stage.ts';
import { completeCopy } from './submodules.ts';

export interface Copy {
  /** A real path, with no link in it. */
  path: string;
  /** What a sandbox must be able to read, besides `path`, for git to work there. */
  readable: string[];
  /** Commits what changed since the start or the last save. Null when nothing did. */
  save(message: string): Promise<string | null>;
}

/** Written only for a copy whose edits are worth keeping. */
interface CopyRecord {
  projectId: string;
  /** The last commit that the copy's files are known to match. */
  commit: string;
  kept?: Pick<KeptCopy, 'changedFiles' | 'keptAt'>;
}

const copiesFolder = (machine: Machine): string => join(machine.data, 'copies');
const homeOf = (machine: Machine, id: string): string => join(copiesFolder(machine), id);
const recordFile = (home: string): string => join(home, 'copy.json');
const copyIds = async (machine: Machine): Promise<string[]> =>
  (await unlessMissing(readdir(copiesFolder(machine)))) ?? [];

/** With `keepUnsaved`, a copy that holds unsaved edits when `work` throws or is cancelled is kept and listed. */
export async function withCopy<T>(
  context: JobContext,
  projectId: string,
  commit: string,
  work: (copy: Copy) => Promise<T>,
  { keepUnsaved = false } = {},
): Promise<T> {
  const repository = await openRepository(context, projectId, commit);
  const draft = homeOf(context.machine, randomUUID().slice(0, 13));
  await mkdir(join(draft, 'tree'), { recursive: true, mode: 0o700 });
  const home = await realpath(draft);
  let saved = commit;
  let finished = false;

  async function markSaved(at: string): Promise<void> {
    saved = at;
    if (keepUnsaved) await writeJson(recordFile(home), { projectId, commit: at } satisfies CopyRecord);
  }

  async function save(message: string): Promise<string | null> {
    const tree = await stageCopy(repository, home);
    if (tree === (await repository.git(['rev-parse', `${saved}^{tree}`]))) return null;
    await markSaved(await commitTree(repository, { tree, parents: [saved], message }));
    return saved;
  }

  try {
    const objects = await realpath(join(repository.path, 'objects'));
    await checkOut(repository, home, commit, objects);
    for (const note of await completeCopy(repository, home)) context.output(`${note}\n`);
    await markSaved(commit);
    const result = await work({ path: join(home, 'tree'), readable: [objects], save });
    finished = !context.signal.aborted;
    return result;
  } finally {
    if (finished) await discard(home, context.tidyAfterwards);
    else if (await keepOrDiscard(context.machine, home)) {
      context.output(`The unsaved edits are kept in ${join(home, 'tree')}.\n`);
    }
  }
}

/** The copy's own `.git` borrows the harness's objects, so a long history costs nothing. */
async function checkOut(repository: Repository, home: string, commit: string, objects: string): Promise<void> {
  await copyGit(repository, home)(['-c', 'checkout.workers=0', 'read-tree', '--reset', '-u', commit]);
  const dotGit = join(home, 'tree', '.git');
  for (const folder of ['objects/info', 'objects/pack', 'refs']) await mkdir(join(dotGit, folder), { recursive: true });
  // `git init` wrote these, with the hash in use and what it found of this file system.
  const settings = await readFile(join(repository.path, 'config'), 'utf8');
  await writeFile(join(dotGit, 'config'), settings.replace('bare = true', 'bare = false'));
  await writeFile(join(dotGit, 'objects/info/alternates'), `${objects}\n`);
  await writeFile(join(dotGit, 'HEAD'), `${commit}\n`);
  await copyFile(join(home, 'index'), join(dotGit, 'index'));
  await unlessMissing(copyFile(join(repository.path, 'shallow'), join(dotGit, 'shallow')));
}

/** The record goes first, so that a half-removed copy is never taken for unsaved work. */
async function discard(home: string, tidy: JobContext['tidyAfterwards'] = (removal) => removal): Promise<void> {
  await rm(recordFile(home), { force: true });
  // With what was installed in it, this takes seconds.
  await tidy(removeWhole(home));
}

/** True when the copy is kept. */
async function keepOrDiscard(machine: Machine, home: string): Promise<boolean> {
  const record = await readJson<CopyRecord>(recordFile(home));
  if (record?.kept) return true;
  // Edits that cannot be counted, as on a full disk, are kept all the same.
  const changedFiles = record ? await countUnsaved(machine, home, record).catch(() => 1) : 0;
  if (changedFiles) await writeJson(recordFile(home), { ...record, kept: { changedFiles, keptAt: Date.now() } });
  else await discard(home);
  return changedFiles > 0;
}

async function countUnsaved(machine: Machine, home: string, { projectId, commit }: CopyRecord): Promise<number> {
  const repository = await openRepository({ machine }, projectId);
  await rm(join(home, 'index.lock'), { force: true });
  const tree = await stageCopy(repository, home);
  return fieldsOf(await repository.git(['diff-tree', '-r', '-z', '--name-only', commit, tree])).length;
}

/** Deals with the copies that a killed relay left. Call it before any job starts. */
export async function sweepCopies(machine: Machine): Promise<void> {
  for (const id of await copyIds(machine)) {
    const home = homeOf(machine, id);
    if (existsSync(join(home, 'tree'))) await keepOrDiscard(machine, home);
    else await removeWhole(home);
  }
}

export async function listKeptCopies(machine: Machine): Promise<KeptCopy[]> {
  const copies: KeptCopy[] = [];
  for (const id of await copyIds(machine)) {
    const path = join(homeOf(machine, id), 'tree');
    const record = existsSync(path) ? await readJson<CopyRecord>(recordFile(homeOf(machine, id))) : null;
    if (record?.kept) copies.push({ id, projectId: record.projectId, path, ...record.kept });
  }
  return copies.sort((one, other) => other.keptAt - one.keptAt);
}

/** Leaves alone a copy that a job is using. */
export async function removeKeptCopy(machine: Machine, { id }: { id: string }): Promise<null> {
  if ((await listKeptCopies(machine)).some((copy) => copy.id === id)) await discard(homeOf(machine, id));
  return null;
}
