import type { JobInput } from '../../workers/ports/jobs.ts';
import type { JobHandler } from '../jobs/context.ts';
import { personalSettings } from './folder.ts';
import { askGit, fieldsOf } from './git.ts';
import { listRawChanges } from './objects.ts';
import { commitTree, openRepository, plainIdentity, type Repository } from './repository.ts';
import { editTree, fileEntry } from './tree.ts';

/** It takes its date from `from`, so that running it again gives the same commit. */
export const makeCommit: JobHandler<'commit'> = async (input, context) => {
  const { projectId, parent, mergeParent, from, overlay, message } = input;
  const parents = mergeParent ? [parent, mergeParent] : [parent];
  const repository = await openRepository(context, projectId, ...parents, from, ...(overlay ? [overlay.from] : []));
  const [tree, date, author] = await Promise.all([
    overlay ? overlaidTree(repository, from, overlay) : `${from}^{tree}`,
    repository.git(['log', '-1', '--format=%cI', from]),
    identityOf(repository),
  ]);
  return { commit: await commitTree(repository, { tree, parents, message }, { ...author, date }) };
};

/** Each path becomes what it is in the overlay's commit: one that is not there is removed. */
async function overlaidTree(
  repository: Repository,
  from: string,
  overlay: NonNullable<JobInput<'commit'>['overlay']>,
): Promise<string> {
  const paths = new Set(overlay.paths);
  const entries = (await listRawChanges(repository, [from, overlay.from]))
    .filter(({ after }) => paths.has(after.path))
    .map(({ after }) => `${after.mode} ${after.id}\t${after.path}`);
  return editTree(repository, from, (update) => update(['--index-info'], entries));
}

/** A commit in the person's name that adds or replaces plain files. */
export async function commitTexts(
  repository: Repository,
  parent: string,
  message: string,
  files: [path: string, text: string][],
): Promise<{ commit: string }> {
  const entries: string[] = [];
  for (const [path, text] of files) entries.push(await fileEntry(repository, path, text));
  const tree = await editTree(repository, parent, (update) => update(['--index-info'], entries));
  return { commit: await commitTree(repository, { tree, parents: [parent], message }, await identityOf(repository)) };
}

/** As git would sign a commit in the person's folder, except that it never guesses from the machine's name. */
export async function identityOf({
  machine,
  folder,
}: Pick<Repository, 'machine' | 'folder'>): Promise<{ name: string; email: string }> {
  const { GIT_AUTHOR_NAME, GIT_AUTHOR_EMAIL, EMAIL } = machine.env;
  const listing = ['config', '-z', '--get-regexp', String.raw`^user\.(name|email)$`];
  const settings = fieldsOf((await askGit(machine, folder, listing, { env: personalSettings(machine) })) ?? '');
  const setting = (key: string): string | undefined =>
    settings.findLast((each) => each.startsWith(`${key}\n`))?.slice(key.length + 1);
  return {
    name: GIT_AUTHOR_NAME || setting('user.name') || plainIdentity.name,
    email: GIT_AUTHOR_EMAIL || setting('user.email') || EMAIL || plainIdentity.email,
  };
}
