import { isSecretFile } from '../../workers/guardrails/secret-files.ts';
import type { CallInput, CallResults, FileChange } from '../../workers/ports/calls.ts';
import type { Machine } from '../machine.ts';
import { reuseFor } from '../reuse.ts';
import { fieldsOf, gitFailure, tryGit } from './git.ts';
import { listRawChanges, modes, readObjects } from './objects.ts';
import { openRepository, type Repository } from './repository.ts';

export const mostPatchBytes = 2 * 2 ** 20;
const mostLongBytes = 16 * 2 ** 20;
/** A page holds each line in memory, however short, and a browser lays out only so many pixels. */
const mostLongLines = 500_000;
/** Lines add nothing to the frames of a scroll, but each file does. */
const mostLongFiles = 300;
export const fileStart = /(?<=\n)(?=diff --git )/;

export async function listChanges(
  machine: Machine,
  { projectId, base, head }: CallInput<'repo.changes'>,
): Promise<FileChange[]> {
  const repository = await openRepository({ machine }, projectId, base, head);
  // Both are in the same order.
  const [changes, counts] = await Promise.all([
    listRawChanges(repository, [base, head]),
    repository.git(['diff-tree', '-r', '-z', '--numstat', base, head]).then(fieldsOf),
  ]);
  const links = changes.map(({ after }) => after).filter(({ mode }) => mode === modes.link);
  const targets = new Map<string, string>();
  for await (const [{ path }, bytes] of readObjects(repository, links)) targets.set(path, bytes.toString());

  return changes.map(({ before, after }, index) => {
    const { mode, path } = after.mode === modes.absent ? before : after;
    const [added = null, removed = null] =
      /^(\d+)\t(\d+)/
        .exec(counts[index] ?? '')
        ?.slice(1)
        .map(Number) ?? [];
    return {
      path,
      status: before.mode === modes.absent ? 'added' : after.mode === modes.absent ? 'deleted' : 'changed',
      kind: mode === modes.link ? 'link' : mode === modes.submodule ? 'submodule' : 'file',
      linkTarget: targets.get(path) ?? null,
      added,
      removed,
    };
  });
}

type Diff = CallResults['repo.diff'];

/** Each reviewer is given the same diff, which cannot change. */
const reuseDiff = reuseFor<Diff>(10_000);

export async function readDiff(machine: Machine, input: CallInput<'repo.diff'>): Promise<Diff> {
  const { projectId, base, head, long } = input;
  const repository = await openRepository({ machine }, projectId, base, head);
  // A long one has one reader, so the relay does not keep it.
  if (long) return makeDiff(repository, base, head, mostLongBytes);
  return reuseDiff(`${repository.path} ${base} ${head}`, () => makeDiff(repository, base, head, mostPatchBytes));
}

/** The first files, as many as a page can hold, and never fewer than a diff that is not long has. */
function withinLongLimits(files: string[]): string[] {
  let [bytes, lines] = [0, 0];
  const over = files.findIndex((file, index) => {
    bytes += Buffer.byteLength(file);
    for (let at = 0; (at = file.indexOf('\n', at) + 1);) lines++;
    return bytes > mostPatchBytes && (lines > mostLongLines || index >= mostLongFiles);
  });
  return over === -1 ? files : files.slice(0, over);
}

/** Renames are found, as on the forge, so that a line in a hunk here is in a hunk there. Secret files have no hunks. */
async function makeDiff(repository: Repository, base: string, head: string, mostBytes: number): Promise<Diff> {
  const { machine } = repository;
  const secretPaths = (await listRawChanges(repository, ['-M', base, head]))
    .map(({ before, after }) => [before.path, after.path])
    .filter((paths) => paths.some(isSecretFile))
    .flat();
  const diffOf = (magic: string): string[] => [
    ...['diff-tree', '-r', '-p', '-M', '--no-ext-diff', '--no-textconv', base, head, '--'],
    ...secretPaths.map((path) => `:(${magic})${path}`),
  ];
  const secretFiles = secretPaths.length > 0 ? `${await repository.git(diffOf('literal'))}\n`.split(fileStart) : [];
  const headers = secretFiles.map((file) => file.replace(/(?<=\n)@@ .*/s, '').replace(/(?<=\n)index .*\n/, ''));

  const options = { env: { GIT_DIR: repository.path }, mostBytes };
  const { ok, cut, stdout, stderr } = await tryGit(machine, repository.path, diffOf('literal,exclude'), options);
  if (!ok && !cut) throw gitFailure(stderr);
  const files = stdout.toString().split(fileStart);
  const whole = cut ? files.slice(0, -1) : files;
  const kept = mostBytes > mostPatchBytes ? withinLongLimits(whole) : whole;
  return { patch: [...headers, ...kept].join(''), cut: kept.length < files.length };
}
