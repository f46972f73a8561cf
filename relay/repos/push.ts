// Three ways in which commits leave the harness's repository. None of them forces.
import { jobInputs } from '../../workers/ports/jobs.ts';
import { parse } from '../../workers/ports/parse.ts';
import { Failure } from '../../workers/ports/problem.ts';
import type { JobHandler } from '../jobs/context.ts';
import { fetchCommits, fetchFlags, fetchFromFolder, requireDefaultBranch } from './fetch.ts';
import { listWorktrees, withoutPrograms } from './folder.ts';
import { askGit, gitFailure, tryGit } from './git.ts';
import { isAncestor, isShallow, openRepository, type Repository } from './repository.ts';
import { refuseSecretCommits } from './secrets.ts';
import { branchMoved, openTransport, type RemoteRefs, type Transport } from './transport.ts';

export const requireOwnBranch = (branch: string): string => parse(jobInputs.push.shape.branch, branch, 'The branch');

/** Gives the default branch, which must exist and must not be `branch`. */
export function requireOtherDefault(
  transport: Transport,
  refs: RemoteRefs,
  branch: string,
): NonNullable<RemoteRefs['defaultBranch']> {
  const defaultBranch = requireDefaultBranch(transport, refs);
  if (defaultBranch.branch.toLowerCase() !== branch.toLowerCase()) return defaultBranch;
  throw new Failure('refused', `${branch} is the default branch of ${transport.name}: choose another branch.`);
}

/** The commits that lead to `commit` and to none of `tips`. A tip that the harness lacks is passed over. */
async function commitsBeyond(repository: Repository, commit: string, tips: Iterable<string>): Promise<string[]> {
  const input = [commit, ...[...tips].map((tip) => `^${tip}`), ''].join('\n');
  return (await repository.git(['rev-list', '--ignore-missing', '--stdin'], { input })).split('\n').filter(Boolean);
}

export const pushBranch: JobHandler<'push'> = async ({ projectId, remote, base, commit, branch }, context) => {
  requireOwnBranch(branch);
  const repository = await openRepository(context, projectId, base, commit);
  const transport = await openTransport(repository, remote);
  const refs = await transport.branches(true);
  const defaultBranch = requireOtherDefault(transport, refs, branch);
  const tip = refs.tips.get(`refs/heads/${branch}`);
  if (tip === commit) return null;
  if (tip && !(await isAncestor(repository, tip, commit))) throw branchMoved(branch);

  // What would be sent is worked out from what the forge has, never from the engine's word.
  await fetchCommits(repository, transport, [defaultBranch.commit]);
  const commits = await commitsBeyond(repository, commit, refs.tips.values());
  if (commits.includes(base)) {
    const message = `This work starts from commits that ${transport.name} lacks: push your own ${defaultBranch.branch} first, or start the work again.`;
    throw new Failure('refused', message);
  }
  await refuseSecretCommits(repository, transport.token, commits);
  await transport.push(commit, branch);
  context.output(`Pushed ${branch} to ${transport.name}.\n`);
  return null;
};

export const pushFirst: JobHandler<'push-first'> = async ({ projectId, remote }, context) => {
  const repository = await openRepository(context, projectId);
  const { commit, branch } = await fetchFromFolder(repository);
  const transport = await openTransport(repository, remote);
  const { tips } = await transport.branches(true);
  if (tips.size > 0) {
    // After a crash, the branch that is there may be the one that this job pushed.
    if (tips.get(`refs/heads/${branch}`) === commit) return { branch };
    throw new Failure('refused', `${transport.name} has a branch already: push ${branch} to it yourself.`);
  }
  if (isShallow(repository)) {
    const message = `${repository.folder} holds only a part of its history: fetch the rest, then push ${branch} yourself.`;
    throw new Failure('refused', message);
  }
  await refuseSecretCommits(repository, transport.token, await commitsBeyond(repository, commit, []));
  await transport.push(commit, branch);
  context.output(`Pushed ${branch} to ${transport.name}.\n`);
  return { branch };
};

/** A fetch moves a branch only forwards, and never one that is checked out. */
export const addLocalBranch: JobHandler<'local-branch'> = async ({ projectId, commit, branch }, context) => {
  const ref = `refs/heads/${requireOwnBranch(branch)}`;
  const repository = await openRepository(context, projectId, commit);
  const { machine, folder, path, signal } = repository;
  const readTip = (): Promise<string | null> => askGit(machine, folder, ['rev-parse', '--verify', '--quiet', ref]);
  const tip = await readTip();
  if (tip && (await askGit(machine, folder, ['merge-base', tip, commit])) === commit) return null;
  if (tip && !(await isAncestor(repository, tip, commit))) throw branchMoved(branch);
  const checkedOut = (place: string): Failure =>
    new Failure('conflict', `${branch} is checked out in ${place}: switch to another branch there, then try again.`);
  // Before 2.35, git itself looks only at the worktree in which it runs.
  const worktree = (await listWorktrees(machine, folder)).find((one) => one.ref === ref);
  if (worktree) throw checkedOut(worktree.path);

  const env = await withoutPrograms(machine, folder, { GIT_ALLOW_PROTOCOL: 'file' });
  const args = ['fetch', ...fetchFlags, '--no-prune', '--', path, `${commit}:${ref}`];
  const { stderr } = await tryGit(machine, folder, args, { env, signal });
  if (/refusing to fetch into/i.test(stderr)) throw checkedOut('a worktree');
  if ((await readTip()) !== commit) throw gitFailure(stderr);
  context.output(`Added the branch ${branch} to ${folder}.\n`);
  return null;
};
