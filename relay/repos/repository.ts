// The harness's own bare repository for a project. No project code can write to it.
import { existsSync } from 'node:fs';
import { mkdtemp, readdir, rename, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import lockfile from 'proper-lockfile';
import { Failure } from '../../workers/ports/problem.ts';
import { shortCommit } from '../../workers/text/words.ts';
import { projectData, type Machine } from '../machine.ts';
import { askGit, git, type GitOptions } from './git.ts';
import { registeredFolder } from './registered-folder.ts';

export interface Repository {
  machine: Machine;
  path: string;
  /** The person's folder. */
  folder: string;
  signal?: AbortSignal;
  git(args: string[], options?: GitOptions): Promise<string>;
  /** Null where git fails or says nothing. */
  ask(args: string[], options?: GitOptions): Promise<string | null>;
}

export const plainIdentity = { name: 'Wheelhouse', email: 'wheelhouse@localhost' };

/** Makes it on first use, and checks that it holds each of `commits`. */
export async function openRepository(
  { machine, signal }: { machine: Machine; signal?: AbortSignal },
  projectId: string,
  ...commits: string[]
): Promise<Repository> {
  const folder = await registeredFolder(machine, projectId);
  const path = projectData(machine, projectId, 'repo.git');
  if (!existsSync(path)) await createRepository(machine, path, folder);
  const withDefaults = (options?: GitOptions): GitOptions => ({
    signal,
    ...options,
    env: { GIT_DIR: path, ...options?.env },
  });
  const repository: Repository = {
    machine,
    path,
    folder,
    signal,
    git: (args, options) => git(machine, options?.env?.GIT_WORK_TREE ?? path, args, withDefaults(options)),
    ask: (args, options) => askGit(machine, path, args, withDefaults(options)),
  };
  for (const commit of commits) {
    if (hasLooseRef(repository, commit)) continue;
    if ((await repository.ask(['cat-file', '-t', '--', commit])) === 'commit') continue;
    throw new Failure('not-found', `Wheelhouse no longer has commit ${shortCommit(commit)}: start the work again.`);
  }
  return repository;
}

/** Made aside and moved into place, so that a job never sees half of one. */
async function createRepository(machine: Machine, path: string, folder: string): Promise<void> {
  const format = (await askGit(machine, folder, ['rev-parse', '--show-object-format'])) ?? 'sha1';
  const draft = await mkdtemp(`${path}-`);
  try {
    await git(machine, draft, ['init', '--quiet', '--bare', '--template=', `--object-format=${format}`]);
    await rename(draft, path);
  } catch (error) {
    await rm(draft, { recursive: true, force: true });
    if (!existsSync(path)) throw error;
  }
}

/** The ref that keeps a commit alive. */
export const keptRef = (commit: string): string => `refs/kept/${commit}`;

/** Most kept commits have such a file, which is quicker to look for than git is to start. */
const hasLooseRef = ({ path }: Repository, commit: string): boolean => existsSync(join(path, keptRef(commit)));

export const isKept = async (repository: Repository, commit: string): Promise<boolean> =>
  hasLooseRef(repository, commit) ||
  (await repository.ask(['rev-parse', '--verify', '--quiet', keptRef(commit)])) !== null;

/** False also where the repository lacks `earlier`. */
export const isAncestor = async (repository: Repository, earlier: string, later: string): Promise<boolean> =>
  (await repository.ask(['merge-base', earlier, later])) === earlier;

export const isShallow = ({ path }: Repository): boolean => existsSync(join(path, 'shallow'));

interface Identity {
  name: string;
  email: string;
  date?: string;
}

export const identityVariables = ({ name, email, date }: Identity): NodeJS.ProcessEnv => ({
  ...{ GIT_AUTHOR_NAME: name, GIT_AUTHOR_EMAIL: email, GIT_AUTHOR_DATE: date },
  ...{ GIT_COMMITTER_NAME: name, GIT_COMMITTER_EMAIL: email, GIT_COMMITTER_DATE: date },
});

export async function commitTree(
  repository: Repository,
  { tree, parents, message }: { tree: string; parents: string[]; message: string },
  identity: Identity = plainIdentity,
): Promise<string> {
  const env = identityVariables(identity);
  const input = `${message.replaceAll('\0', '').replaceAll('\r\n', '\n').trim()}\n`;
  const commit = await repository.git(['commit-tree', tree, ...parents.flatMap((parent) => ['-p', parent])], {
    input,
    env,
  });
  await repository.git(['update-ref', keptRef(commit), commit]);
  return commit;
}

/** Fetches take turns: two at once would download the same history and fight over a shallow clone's boundary. */
export async function takeTurn<T>(repository: Repository, fetch: () => Promise<T>): Promise<T> {
  const release = await lockWhenFree(repository);
  try {
    await clearKilledFetch(repository);
    return await fetch();
  } finally {
    await release().catch(() => {});
  }
}

/** Its lock would stop every later fetch, and its half-written pack may be as large as the whole history. */
async function clearKilledFetch({ path }: Repository): Promise<void> {
  const packs = (await readdir(join(path, 'objects/pack'))).filter((name) => name.startsWith('tmp_'));
  for (const name of ['shallow.lock', ...packs.map((pack) => `objects/pack/${pack}`)]) {
    await rm(join(path, name), { force: true });
  }
}

async function lockWhenFree({ path, signal }: Repository): Promise<() => Promise<void>> {
  for (;;) {
    signal?.throwIfAborted();
    try {
      // A lock that lapses while the machine sleeps is no reason to stop: git's own locks still hold.
      return await lockfile.lock(path, { onCompromised: () => {} });
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ELOCKED') throw error;
      await sleep(100);
    }
  }
}
