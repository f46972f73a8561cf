import { expect, test } from 'vitest';
import { issueAction, outdated, planOf, pullAction } from '../../support/plans.ts';
import { upkeepEngine } from '../../support/upkeep-engine.ts';

const five = ['a', 'b', 'c', 'd', 'e'];
const listed = (body: string) => Array.from(body.matchAll(/^\| `(\w+)`/gm), ([, name]) => name);
const updating = (names: string[]) => pullAction(names, { type: 'update_mr', mr_id: 1, rebase_first: true });
const closing = (number: number) => ({
  type: 'close_mr',
  mr_id: number,
  comment: 'Stale.',
  delete_branch: true,
  confidence: 1,
});

async function withPull() {
  const engine = await upkeepEngine();
  await engine.apply(planOf(pullAction(['a'])));
  engine.outside.writes.length = 0;
  return engine;
}

test('of five updates, one that breaks the tests is reported with its log, and four pass in one pull request', async () => {
  const { apply, outside } = await upkeepEngine();
  outside.breaks = (moved) => moved.includes('c');
  const { outcomes } = await apply(planOf(pullAction(five)));
  expect(outside.pulls.map(({ body, draft }) => [listed(body), draft])).toEqual([[['a', 'b', 'd', 'e'], false]]);
  expect(outside.comments).toMatchObject([{ body: expect.stringMatching(/c 1\.0\.0 → 1\.1\.0.*the log/s) }]);
  expect(outcomes).toMatchObject([{ state: 'done', culprits: [{ label: 'c 1.0.0 → 1.1.0' }] }]);
  expect(outside.trials.at(-1)).toEqual(['a', 'b', 'd', 'e']);
});

test('"batch" is all or nothing, and "individual" gives each update a pull request', async () => {
  const { apply, outside, needs } = await upkeepEngine();
  outside.breaks = (moved) => ['c', 'y'].some((name) => moved.includes(name));
  const { outcomes } = await apply(
    planOf(
      pullAction(five, { fallback_strategy: 'batch' }),
      pullAction(['x', 'y', 'z'], { fallback_strategy: 'individual', branch: 'quartermaster/Each_1' }),
    ),
  );
  expect(outcomes.map(({ state }) => state)).toEqual(['failed', 'done']);
  expect(outside.pulls.map(({ head }) => head)).toEqual(['quartermaster/Each_1-x', 'quartermaster/Each_1-z']);
  expect(outside.issues.map(({ body }) => body.includes('the log'))).toEqual([true, true]);
  expect(await needs()).toMatchObject([{ kind: 'result' }]);
});

test('tests that fail on the base are said to, and blame no update', async () => {
  const { apply, outside } = await upkeepEngine();
  outside.breaks = () => true;
  const { outcomes } = await apply(planOf(pullAction(five)));
  expect(outside.trials).toEqual([five, []]);
  expect(outside.pulls).toMatchObject([{ draft: true, body: expect.stringContaining('already does on the base') }]);
  expect([outcomes[0].culprits, outside.comments]).toEqual([[], []]);
});

test('nothing is written until the plan is approved, and a second apply repeats nothing', async () => {
  const { apply, outside, waitingAction, send, addIssue, asked } = await upkeepEngine();
  addIssue({ title: 'Older' });
  const comment = { type: 'comment_issue', issue_id: 1, body: 'Still so, @maintainer. Fixes #7.', confidence: 0.6 };
  const plan = planOf(pullAction(['a']), issueAction('Mend the docs'), comment);
  await apply(plan, { publish: false });
  expect(outside.writes).toEqual([]);
  await send('action.approve', (await waitingAction()).decision);
  expect([outside.pulls.length, outside.issues.length, asked]).toEqual([1, 2, []]);
  expect(outside.comments[0].body).toMatch(/^Still so, maintainer\. Fixes \(see\) #7/);
  outside.writes.length = 0;
  await apply(plan);
  expect(outside.writes).toEqual([]);
});

test('an action is skipped below the threshold, or where its kind is off, and a refusal holds up no other', async () => {
  const { apply, outside, send, projectId } = await upkeepEngine();
  await send('project.set-autonomy', { projectId, kind: 'open-pull-request', autonomy: 'off' });
  const lost = { type: 'comment_mr', mr_id: 99, body: 'Hello', confidence: 1 };
  const plan = planOf(
    issueAction('Unsure', { confidence: 0.49 }),
    pullAction(['a']),
    lost,
    issueAction('Sure', { confidence: 0.5 }),
  );
  expect((await apply(plan)).outcomes.map(({ state }) => state)).toEqual(['skipped', 'skipped', 'failed', 'done']);
  await apply(plan, { threshold: 0.2 });
  expect([outside.issues.map(({ title }) => title), outside.trials]).toEqual([['Sure', 'Unsure'], []]);
});

test("a person's commit on our branch survives a retry, an update and a closing", async () => {
  const { apply, outside, addCommitByHand } = await withPull();
  const byHand = addCommitByHand('wheelhouse/updates');
  outside.conflicts = ['package-lock.json'];
  const notes = [];
  for (const action of [pullAction(['a']), updating(['b']), closing(1)])
    notes.push((await apply(planOf(action))).outcomes[0].note);
  expect(notes).toEqual([
    'a: Pull request #1 has it.',
    expect.stringContaining("person's commits"),
    expect.stringContaining("person's commits"),
  ]);
  expect([outside.writes, outside.branches.get('wheelhouse/updates')]).toEqual([[], byHand]);

  outside.conflicts = [];
  await apply(planOf(updating(['b'])));
  expect(listed(outside.pulls[0].body)).toEqual(['a', 'b']);
  expect((await apply(planOf(closing(1)))).outcomes[0].state).toBe('skipped');
});

test('a pull request that conflicts starts again unless it is held, and what it loses is offered again', async () => {
  const { run, apply, outside } = await upkeepEngine({ found: [outdated('a')] });
  await run();
  outside.conflicts = ['package-lock.json'];
  outside.comments.push({ number: 1, body: 'hold a' });
  expect((await apply(planOf(updating(['b'])))).outcomes[0].note).toContain('has a hold');
  expect(listed(outside.pulls[0].body)).toEqual(['a']);

  outside.comments.push({ number: 1, body: 'unhold' });
  expect((await apply(planOf(updating(['b'])))).outcomes[0].note).toContain('next run: a 1.0.0 → 1.1.0');
  expect(listed(outside.pulls[0].body)).toEqual(['b']);
  expect((await run()).candidates).toMatchObject([{ package: 'a' }]);
});

test('a branch that moves while the plan waits is left as it is', async () => {
  const { apply, outside, addCommitByHand, send, waitingAction, upkeepOf } = await withPull();
  const { id } = await apply(planOf(updating(['b'])), { publish: false });
  addCommitByHand('wheelhouse/updates');
  await send('action.approve', (await waitingAction()).decision);
  expect([(await upkeepOf(id)).outcomes[0].state, outside.writes]).toEqual(['failed', []]);
});

test('a plan closes and updates only what a plan opened, and its own closing is no refusal', async () => {
  const { apply, outside, addPull } = await withPull();
  addPull({ title: 'Mine', head: 'feature' });
  addPull({ title: 'A mission', head: 'wheelhouse/1-count' });
  const { outcomes } = await apply(planOf(closing(2), closing(3), closing(1)));
  expect(outcomes.map(({ state }) => state)).toEqual(['failed', 'failed', 'done']);
  expect(outside.pulls.map(({ state }) => state)).toEqual(['closed', 'open', 'open']);
  expect(outside.writes.at(-1)).toBe('delete wheelhouse/updates');
  await apply(planOf(pullAction(['a'])));
  expect(outside.pulls[3]).toMatchObject({ head: 'wheelhouse/updates-2' });
});

test('a hold is got round neither by closing its pull request nor by leaving its package out of the updates', async () => {
  const { apply, outside } = await withPull();
  outside.comments.push({ number: 1, body: 'hold a' });
  const sly = pullAction(['b'], { branch: 'wheelhouse/b', commands: ['npm install b@1.1.0 a@1.2.0'] });
  const bare = pullAction(['b'], { branch: 'wheelhouse/all', commands: ['npm update'] });
  const { outcomes } = await apply(planOf(closing(1), sly, bare));
  expect(outcomes.map(({ note }) => note.includes('has a hold'))).toEqual([true, true, true]);
  expect(outside.writes).toEqual([]);
});

test("a pull request of Quartermaster's is closed, but its branch, whose authors are not known, is kept", async () => {
  const { apply, outside, addPull } = await upkeepEngine();
  addPull({ title: 'Update a', head: 'quartermaster/a' });
  await apply(planOf(closing(1)));
  expect(outside.pulls[0].state).toBe('closed');
  expect(outside.writes).not.toContain('delete quartermaster/a');
});

test('commands that move none of the updates open no pull request', async () => {
  const { apply, outside } = await upkeepEngine();
  const { outcomes } = await apply(planOf(pullAction(['a'], { commands: ['npm install a@1.0.1'] })));
  expect([outcomes[0].state, outside.writes]).toEqual(['failed', []]);
});

test('commands that change a protected file publish nothing, and a faulty plan starts nothing', async () => {
  const { apply, outside, database } = await upkeepEngine();
  await expect(apply(planOf(issueAction('Fine'), pullAction(['a'], { test_command: 'echo ok' })))).rejects.toThrow(
    'actions.1.test_command',
  );
  expect(await database.reports.count()).toBe(0);
  outside.changes = [{ path: '.github/workflows/ci.yml', status: 'changed', kind: 'file' }];
  expect((await apply(planOf(pullAction(['a'])))).outcomes).toMatchObject([
    { state: 'failed', note: expect.stringContaining('a CI file') },
  ]);
  expect(outside.writes).toEqual([]);
});

test('with no forge, a pull request is a local branch and an issue is a card', async () => {
  const { apply, outside, database } = await upkeepEngine({ hasRemote: false });
  await apply(planOf(pullAction(['a']), issueAction('Mend the docs')));
  expect(outside.writes).toEqual(['branch wheelhouse/updates']);
  expect(await database.cards.toArray()).toMatchObject([{ title: 'Mend the docs', body: 'It needs a person.' }]);
});

test('with no forge, a plan adds no branch where local branches are off', async () => {
  const { apply, outside, send, projectId } = await upkeepEngine({ hasRemote: false });
  await send('project.set-autonomy', { projectId, kind: 'local-branch', autonomy: 'off' });
  await apply(planOf(pullAction(['a'])));
  expect(outside.writes).toEqual([]);
});

test("a person's labels keep their spelling, since GitLab takes another case for another label", async () => {
  const { apply, outside } = await withPull();
  outside.pulls[0].labels = ['Team::Web'];
  await apply(planOf(updating(['b'])));
  expect(outside.pulls[0].labels).toContain('Team::Web');
  expect(outside.pulls[0].labels).toContain('wheelhouse');
});

test('applying a saved plan takes the place of its own earlier try, and of no other plan', async () => {
  const { apply, upkeepOf, database } = await upkeepEngine();
  const other = await apply(planOf(issueAction('Another')), { publish: false });
  const tried = await apply(planOf(issueAction('The same')), { publish: false });
  await apply(planOf(issueAction('The same')));
  expect((await database.needs.toArray()).map(({ subjectId }) => subjectId)).toEqual([other.id]);
  expect((await upkeepOf(tried.id)).summary).toBe('A later plan took its place.');
});
