// Screenshots go to a branch of their own, which every mission of a project adds to.
import { attempt, Failure } from '../../workers/ports/problem.ts';
import { readImage } from '../files/images.ts';
import type { JobHandler } from '../jobs/context.ts';
import { identityOf } from './commit.ts';
import { fetchCommits } from './fetch.ts';
import { requireOtherDefault, requireOwnBranch } from './push.ts';
import { commitTree, openRepository } from './repository.ts';
import { openTransport } from './transport.ts';
import { editTree, fileEntry } from './tree.ts';

const mostTries = 10;

export const pushImages: JobHandler<'push-images'> = async ({ projectId, remote, branch, images }, context) => {
  const ref = `refs/heads/${requireOwnBranch(branch)}`;
  if (images.length === 0) return null;
  const repository = await openRepository(context, projectId);
  const entries: string[] = [];
  for (const id of images) entries.push(await fileEntry(repository, `${id}.png`, await readImage(context.machine, id)));
  const transport = await openTransport(repository, remote);
  // The push of the work has just listed them, and a tip that has moved since is met below.
  const refs = await transport.branches(false);
  requireOtherDefault(transport, refs, branch);

  let tip = refs.tips.get(ref);
  for (let tries = 1; ; tries++) {
    if (tip) await fetchCommits(repository, transport, [tip]);
    const tree = await editTree(repository, tip ?? null, (update) => update(['--index-info'], entries));
    if (tip && tree === (await repository.git(['rev-parse', `${tip}^{tree}`]))) return null;
    const draft = { tree, parents: tip ? [tip] : [], message: 'Add screenshots' };
    const commit = await commitTree(repository, draft, await identityOf(repository));
    const pushed = await attempt(() => transport.push(commit, branch));
    if (pushed.ok) break;
    // A forge words a lost race in several ways, so the branch itself tells whether another push came first.
    const tried = tip;
    tip = (await transport.list(ref)).tips.get(ref);
    if (tip === tried || tries === mostTries) throw Failure.from(pushed.problem);
  }
  context.output(`Pushed the screenshots to ${branch} of ${transport.name}.\n`);
  return null;
};
