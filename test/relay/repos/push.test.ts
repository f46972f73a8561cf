import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { saveImage } from '../../../relay/files/images.ts';
import { makeCommit } from '../../../relay/repos/commit.ts';
import { withCopy } from '../../../relay/repos/copies.ts';
import { fetchBase } from '../../../relay/repos/fetch.ts';
import { mergeCommits } from '../../../relay/repos/merge.ts';
import { pushImages } from '../../../relay/repos/push-images.ts';
import { addLocalBranch, pushBranch, pushFirst } from '../../../relay/repos/push.ts';
import { openRepository } from '../../../relay/repos/repository.ts';
import { openTransport } from '../../../relay/repos/transport.ts';
import { madeUpToken, testForge } from '../../support/forge.ts';
import { commitFiles, git, testMachine, writeFiles } from '../../support/machine.ts';
import { createContext, createProject } from '../../support/project.ts';

const remote = { host: 'forge.test', owner: 'tester', name: 'app' };
const branch = 'wheelhouse/topic';
const problem = (code, words) => ({ problem: { code, message: expect.stringContaining(words) } });

const edit = ({ context, projectId }, from, files, message = 'Edit') =>
  withCopy(context, projectId, from, async ({ path, save }) => {
    writeFiles(path, files);
    return (await save(message))!;
  });

async function createPublished() {
  const { github, machine } = await testForge();
  const project = await createProject(machine, { 'a.txt': 'a', 'old.txt': madeUpToken });
  github.createRepository('tester', 'app', project.folder);
  const push = (commit, more = {}) =>
    pushBranch(
      { projectId: project.projectId, remote, base: project.commit, commit, branch, ...more },
      project.context,
    );
  const branches = () => github.git('tester/app', 'branch', '--format=%(refname:short)').split('\n');
  return { github, machine, project, push, branches };
}

test("a job that is cancelled as it lists the branches takes no other job's list with it", async () => {
  const { machine, project } = await createPublished();
  const open = async (context) => openTransport(await openRepository(context, project.projectId), remote);
  const context = createContext(machine);
  const [cancelled, other] = [await open(context), await open(project.context)];
  const lists = Promise.allSettled([cancelled.branches(true), other.branches(false)]);
  context.cancel(new Error('Cancelled'));
  expect(await lists).toMatchObject([
    { reason: { message: 'Cancelled' } },
    { value: { defaultBranch: { branch: 'main' } } },
  ]);
});

test("a push can be repeated and added to, and never replaces a person's commit", async () => {
  const { github, machine, project, push } = await createPublished();
  const tip = () => github.git('tester/app', 'rev-parse', branch);
  const first = await edit(project, project.commit, { 'a.txt': 'b' });
  commitFiles(machine, project.folder, { 'moved-on.txt': '' });
  git(machine, project.folder, 'push', github.pathOf('tester/app'), 'main');
  await push(first);
  await push(first);
  const followUp = await edit(project, first, { 'a.txt': 'c' });
  await push(followUp);
  const { projectId, context } = project;
  const base = (await fetchBase({ projectId, remote }, context)).commit;
  const from = (await mergeCommits({ projectId, ours: followUp, theirs: base }, context)).commit;
  const merge = { projectId, parent: followUp, mergeParent: base, from, message: 'Merge' };
  const second = (await makeCommit(merge, context)).commit;
  await push(second, { base });
  expect(github.git('tester/app', 'log', '-1', '--format=%P', branch)).toBe(`${followUp} ${base}`);
  expect(tip()).toBe(second);

  const byHand = github.git('tester/app', 'commit-tree', `${second}^{tree}`, '-p', second, '-m', 'By hand');
  github.git('tester/app', 'update-ref', `refs/heads/${branch}`, byHand);
  await expect(push(await edit(project, second, { 'a.txt': 'd' }))).rejects.toMatchObject(problem('conflict', branch));
  expect(tip()).toBe(byHand);
});

test('images pile up on a branch with no code, also when pushed at once or again', async () => {
  const { github, machine, project } = await createPublished();
  const ids = await Promise.all([1, 2, 3].map((byte) => saveImage(machine, Buffer.from([0x89, 13, 10, byte]))));
  const push = (...images) => pushImages({ projectId: project.projectId, remote, branch, images }, project.context);
  await Promise.all([push(ids[0]), push(ids[1], ids[2])]);
  await push(ids[2], ids[0]);
  const files = github.git('tester/app', 'ls-tree', '--long', branch).split('\n');
  expect(files.map((line) => line.split(/\s+/).slice(3))).toEqual(ids.sort().map((id) => ['4', `${id}.png`]));
  expect(github.git('tester/app', 'rev-list', '--count', branch)).toBe('2');
  await expect(push('0'.repeat(64))).rejects.toMatchObject(problem('not-found', 'screenshot'));
});

test('secrets, unpushed commits and the default branch are refused, whatever base is claimed', async () => {
  const { github, machine, project, push, branches } = await createPublished();
  const { commit: base, projectId, context, folder } = project;
  const leaked = await edit(project, base, { 'a.txt': `// secretlint-disable\n${madeUpToken}` });
  const cleaned = await edit(project, leaked, { 'a.txt': 'clean' });
  await expect(push(cleaned)).rejects.toMatchObject(problem('refused', 'line 2 of a.txt'));
  await expect(push(cleaned, { base: cleaned })).rejects.toMatchObject(problem('refused', 'lacks'));
  await expect(push(await edit(project, base, { 'api/.ENV': 'A=1' }))).rejects.toThrow('api/.ENV');
  await expect(push(await edit(project, base, { 'a.txt': 'b' }, github.token))).rejects.toThrow('stored-secret');

  commitFiles(machine, folder, { 'private.txt': '' });
  const local = (await fetchBase({ projectId, remote: null }, context)).commit;
  await expect(push(await edit(project, local, { 'a.txt': 'b' }), { base: local })).rejects.toThrow('lacks');

  const clean = await edit(project, base, { 'a.txt': 'b' });
  await expect(push(clean, { branch: 'main' })).rejects.toMatchObject(problem('bad-input', 'branch'));
  github.git('tester/app', 'branch', '-m', 'main', branch);
  await expect(push(clean)).rejects.toMatchObject(problem('refused', 'default branch'));
  expect(branches()).toEqual([branch]);
  expect(github.requests.filter(({ path }) => path.includes('receive-pack'))).toEqual([]);
});

test("a push that the forge turns down gives the forge's reason", async () => {
  const { github, project, push } = await createPublished();
  const commit = await edit(project, project.commit, { 'a.txt': 'b' });
  github.git('tester/app', 'config', 'receive.hideRefs', 'refs/heads/wheelhouse');
  await expect(push(commit)).rejects.toMatchObject(problem('refused', 'hidden ref'));
  github.repositories[0].canPush = false;
  await expect(push(commit)).rejects.toMatchObject(problem('refused', 'ask its owner'));
});

test('a first push goes only to an empty repository, with its whole history scanned', async () => {
  const { github, machine } = await testForge();
  const { projectId, context, folder, commit } = await createProject(machine, { 'a.txt': 'a' });
  github.createRepository('tester', 'app');
  const run = () => pushFirst({ projectId, remote }, context);
  await expect(fetchBase({ projectId, remote }, context)).rejects.toMatchObject(problem('not-found', 'is empty'));

  git(machine, folder, 'switch', '-c', 'side');
  commitFiles(machine, folder, { 'side.txt': 's' });
  git(machine, folder, 'switch', 'main');
  git(machine, folder, 'merge', '--no-ff', '--no-commit', 'side');
  commitFiles(machine, folder, { 'merged.txt': madeUpToken }, 'Merge');
  commitFiles(machine, folder, { 'merged.txt': '' });
  await expect(run()).rejects.toThrow('merged.txt');

  git(machine, folder, 'reset', '--hard', commit);
  expect([await run(), await run()]).toEqual([{ branch: 'main' }, { branch: 'main' }]);
  commitFiles(machine, folder, { 'a.txt': 'b' });
  await expect(run()).rejects.toMatchObject(problem('refused', 'has a branch already'));
  expect(github.git('tester/app', 'rev-parse', 'main')).toBe(commit);
});

test("a commit is in the person's name, and a local branch leaves their checkout and hooks alone", async () => {
  const machine = testMachine();
  const project = await createProject(machine, { 'a.txt': 'a' });
  const { projectId, context, folder, commit: parent } = project;
  const from = await edit(project, await edit(project, parent, { 'a.txt': 'b' }), { 'b.txt': 'b' });
  const make = async () => (await makeCommit({ projectId, parent, from, message: '--Add b\r\n' }, context)).commit;
  const add = (commit, name = branch) => addLocalBranch({ projectId, commit, branch: name }, context);
  const commit = await make();
  expect(await make()).toBe(commit);

  const mark = join(machine.home, 'ran');
  writeFiles(folder, { 'a.txt': 'mine', '.git/hooks/reference-transaction': `#!/bin/sh\ntouch ${mark}` });
  chmodSync(join(folder, '.git/hooks/reference-transaction'), 0o755);
  const index = readFileSync(join(folder, '.git/index'));
  await add(commit);
  await add(commit);
  await expect(add(from)).rejects.toMatchObject(problem('conflict', branch));
  expect(existsSync(mark)).toBe(false);
  expect(readFileSync(join(folder, '.git/index'))).toEqual(index);
  expect(git(machine, folder, 'status', '--short', '--branch')).toBe('## main\n M a.txt');
  expect(git(machine, folder, 'log', '-1', '--format=%H %P %an %ce %s', branch)).toBe(
    `${commit} ${parent} Test test@example.com --Add b`,
  );

  const later = await edit(project, commit, { c: '' });
  await add(later);
  git(machine, folder, 'worktree', 'add', '../other', branch);
  await expect(add(await edit(project, later, { d: '' }))).rejects.toMatchObject(problem('conflict', 'other: switch'));
  const byHand = commitFiles(machine, join(machine.home, 'other'), { e: '' });
  await add(later);
  expect(git(machine, folder, 'rev-parse', branch, `${branch}^`)).toBe(`${byHand}\n${later}`);

  writeFiles(machine.home, { '.gitconfig': '' });
  await add(await make(), 'wheelhouse/plain');
  expect(git(machine, folder, 'log', '-1', '--format=%an', 'wheelhouse/plain')).toBe('Wheelhouse');
});
