// What the person, or GitHub, does to a mission between its steps.
import { expect, test } from 'vitest';
import { columnOf } from '../../../workers/cards/columns.ts';
import { demoJobs } from '../../../workers/demo/jobs.ts';
import { commitWith } from '../../../workers/demo/repository.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import { sampleTicket, testEngine } from '../../support/engine.ts';

const base = commitWith([]);
const built = commitWith(['build']);
const fixed = commitWith(['build', 'fix']);
const comments = [{ file: null, line: null, text: 'Mind the plural' }];
const model = ({ duty }) => ({
  ...(duty === 'build' && { commit: built }),
  ...(duty === 'fix' && { commit: fixed, contract: { outcome: 'changed', summary: 'Singular.' } }),
});
const checksThatFail = (when) => async (job, say) =>
  (await demoJobs.checks!(job, say)).map((result) => (when(job, result) ? { ...result, state: 'failed' } : result));

/** An engine whose project is on a GitHub that is a few lists. */
async function onGitHub(jobs = {}) {
  const user = { login: 'me', type: 'User' };
  const hub = { pulls: [], issues: [], reviews: [], branches: [], checks: [], pushed: [], refusesReviews: false };
  const reply = (body, status = 200) => ({ status, body, etag: null, next: null });
  const side = (ref, sha) => ({ ref, sha, repo: { full_name: 'me/app' } });

  function forge({ path }) {
    const [route, query = ''] = path.split('?');
    if (route === 'user') return reply(user);
    if (route === 'repos/me/app') return reply({ name: 'app', owner: user });
    if (route.endsWith('/branches')) return reply(hub.branches);
    if (route.endsWith('/check-runs')) return reply({ check_runs: route.includes(base) ? [] : hub.checks });
    if (route.endsWith('/status')) return reply({ statuses: [] });
    if (route.endsWith('/pulls/99')) return { ...reply({}), status: 404 };
    if (route.endsWith('/pulls/1')) return reply(hub.pulls[0]);
    const open = hub.pulls.filter(({ state }) => state === 'open' || query.includes('state=all'));
    return reply({ pulls: open, issues: hub.issues, reviews: hub.reviews, comments: [] }[route.split('/').at(-1)]);
  }
  function openPull(fields = { head: 'theirs' }) {
    hub.pulls.push({
      ...{ number: 1, html_url: 'https://github.com/me/app/pull/1', title: 'Theirs', user, ...fields },
      ...{ author_association: 'OWNER', state: 'open', merged_at: null, updated_at: '2027-03-01T12:00:00Z' },
      ...{ head: side(fields.head, built), base: side('main', base) },
    });
    return hub.pulls.at(-1);
  }
  function write({ method, path, body }) {
    if (path.endsWith('/pulls')) return reply(openPull(body));
    if (method === 'PATCH') return reply(Object.assign(hub.pulls[0], body));
    if (hub.refusesReviews) return reply({ message: 'Forbidden' }, 403);
    return reply(method === 'PUT' ? Object.assign(hub.reviews[0], body) : hub.reviews.push({ id: 1, user, ...body }));
  }
  const engine = await testEngine({
    model,
    calls: { forge },
    jobs: {
      'forge-write': write,
      push: ({ commit }) => (hub.pushed.push(commit), null),
      'fetch-pull': () => ({ base, head: hub.pushed.at(-1) ?? built }),
      ...jobs,
    },
  });
  await engine.database.projects.update(engine.projectId, { remote: { host: 'github.com', owner: 'me', name: 'app' } });
  const turnRed = (name) =>
    (hub.checks = [{ id: 1, name, conclusion: 'failure', output: { title: 'Red', annotations_count: 0 } }]);
  const merge = () => Object.assign(hub.pulls[0], { state: 'closed', merged_at: '2027-03-01T13:00:00Z' });
  return { engine, hub, turnRed, merge, openPull };
}

test('a mission cannot be cancelled halfway through an approved action', async () => {
  let finish;
  const engine = await testEngine({ jobs: { 'local-branch': () => new Promise((resolve) => (finish = resolve)) } });
  const missionId = await engine.startMission();
  await engine.post('action.approve', (await engine.waitingAction()).decision);
  await expect.poll(() => finish).toBeDefined();
  await expect(engine.post('mission.cancel', { missionId })).rejects.toThrow('being delivered');
  finish(null);
  await engine.rest();
  expect((await engine.mission(missionId)).delivered?.to).toBe('local-branch');
});

test('a delivery that stopped halfway is built on, and its pull request gets the newer proof', async () => {
  const parents: string[] = [];
  const { engine, hub } = await onGitHub({ commit: ({ parent, from }) => (parents.push(parent), { commit: from }) });
  hub.refusesReviews = true;
  const missionId = await engine.startMission({ publish: true });
  hub.refusesReviews = false;
  await engine.send('mission.comment', { missionId, comments });
  expect(parents).toEqual([base, built]);
  expect(hub.pulls).toMatchObject([{ body: expect.stringContaining(`Checks on ${fixed.slice(0, 7)}`) }]);
});

test('nothing is written to the forge when the push is refused', async () => {
  const { engine, hub } = await onGitHub({ push: () => Promise.reject(new Failure('refused', 'It holds a secret.')) });
  await engine.startMission({ publish: true });
  expect(await engine.needs()).toMatchObject([{ problem: { message: 'It holds a secret.' } }]);
  expect([hub.pulls, hub.reviews]).toEqual([[], []]);
});

test('nothing is approved, fixed or tried again behind the back of a person who has taken over', async () => {
  const engine = await testEngine({ model });
  const missionId = await engine.startMission();
  const { decision } = await engine.waitingAction();
  await engine.send('mission.take-over', { missionId });
  await expect(engine.send('action.approve', decision)).rejects.toThrow('hand it back');
  await expect(engine.send('action.reject', { ...decision, feedback: 'Again' })).rejects.toThrow('hand it back');
  await expect(engine.send('mission.comment', { missionId, comments })).rejects.toThrow('hand it back');
  await engine.send('mission.hand-back', { missionId });
  expect((await engine.waitingAction()).effect).toMatchObject({ commit: fixed });

  const blocked = await testEngine({ jobs: { checks: checksThatFail(({ commit }) => commit !== base) } });
  await blocked.send('mission.take-over', { missionId: await blocked.startMission() });
  await expect(blocked.send('need.retry', { needId: (await blocked.needs())[0].id })).rejects.toThrow('hand it back');
});

test('red CI starts no fix round while the person has the work', async () => {
  const { engine, turnRed } = await onGitHub();
  const missionId = await engine.startMission({ publish: true });
  await engine.send('mission.take-over', { missionId });
  turnRed('ci');
  await engine.send('mission.refresh', { missionId });
  expect(engine.duties()).not.toContain('fix');
  expect((await engine.mission(missionId)).takenOver).not.toBeNull();
});

test.each(['action.approve', 'project.refresh', 'mission.refresh'])(
  'a pull request that was merged while a fix waited gets no push, and %s ends the mission',
  async (command) => {
    const { engine, hub, merge } = await onGitHub();
    const missionId = await engine.startMission();
    await engine.send('action.approve', (await engine.waitingAction()).decision);
    await engine.send('mission.comment', { missionId, comments });
    merge();
    await engine.send(command, { ...(await engine.waitingAction()).decision, missionId, projectId: engine.projectId });
    expect(hub.pushed).toEqual([built]);
    expect((await engine.mission(missionId)).state).toBe('merged');
    expect(await engine.needs()).toEqual([]);
  },
);

test('the stop after the last fix round can be dismissed and brought back, and goes when CI is green', async () => {
  const { engine, hub, turnRed } = await onGitHub();
  const missionId = await engine.startMission({ publish: true });
  await engine.database.missions.update(missionId, { 'follow.rounds': 3 });
  turnRed('ci');
  await engine.send('mission.refresh', { missionId });
  await engine.send('mission.dismiss', { missionId, dismissed: true });
  await engine.send('mission.dismiss', { missionId, dismissed: false });
  expect(await engine.needs()).toMatchObject([{ kind: 'stop' }]);

  hub.checks = [];
  await engine.send('mission.refresh', { missionId });
  expect(await engine.mission(missionId)).toMatchObject({ state: 'awaiting-you', problem: null });
  expect(await engine.needs()).toEqual([]);
});

test('a pull request stays followed after a comment that needed no change', async () => {
  const contract = { outcome: 'nothing-to-change', summary: 'It is right as it is.' };
  const { engine, merge } = await onGitHub({
    async think(job, say) {
      return { ...(await demoJobs.think!(job, say)), ...(job.duty === 'fix' && { contract, commit: null }) };
    },
  });
  const missionId = await engine.startMission({ publish: true });
  await engine.send('mission.comment', { missionId, comments });
  expect(await engine.needs()).toMatchObject([{ kind: 'result', title: expect.stringContaining('changed nothing') }]);
  merge();
  await engine.moveClockTo(engine.status().wakeAt);
  expect((await engine.mission(missionId)).state).toBe('merged');
  expect(await engine.needs()).toEqual([]);
});

test('a check that the person removes no longer blocks the mission', async () => {
  const engine = await testEngine({ jobs: { checks: checksThatFail(({ commit }) => commit !== base) } });
  const missionId = await engine.startMission();
  await engine.send('project.set-commands', { projectId: engine.projectId, commands: { verify: null } });
  await engine.send('mission.retry', { missionId });
  expect(await engine.mission(missionId)).toMatchObject({
    blockers: [],
    cautions: ["The project's checks did not run."],
  });
});

test('the base and the change are compared under one command, though it is edited between them', async () => {
  const engine = await testEngine({
    model: ({ duty }, nth) =>
      duty === 'review' && nth === 1 ? Promise.reject(new Failure('signed-out', 'Sign in.')) : undefined,
    jobs: { checks: checksThatFail(({ commit }, { command }) => (command === 'other') === (commit === base)) },
  });
  const missionId = await engine.startMission();
  await engine.send('project.set-commands', { projectId: engine.projectId, commands: { verify: 'other' } });
  await engine.send('mission.retry', { missionId });
  expect((await engine.mission(missionId)).checks).toMatchObject([{ command: 'other', standing: 'fixed' }]);
});

test('a switch that is flipped during a call does not lose that call after a reload', async () => {
  let answer;
  const engine = await testEngine({
    model: ({ duty }, nth) => (duty === 'panel' && nth === 1 ? new Promise((done) => (answer = done)) : undefined),
  });
  await engine.startMission({ size: 'full' }, undefined, engine.post);
  await expect.poll(() => answer).toBeDefined();
  await engine.post('project.set-duty', { projectId: engine.projectId, duty: 'panel', on: false });
  engine.handOver();
  answer(undefined);
  await engine.rest();
  expect((await engine.database.runs.toArray()).filter(({ costUsd }) => costUsd === null)).toEqual([]);
});

test('a guardrail that is added while the requirements wait reaches the builder', async () => {
  const engine = await testEngine();
  const missionId = await engine.startMission({ size: 'full', confirmRequirements: true });
  await engine.send('project.set-guardrails', { projectId: engine.projectId, guardrails: ['No new packages.'] });
  await engine.send('mission.set-requirements', { missionId, requirements: ['One', 'Two'] });
  expect(engine.asked.find(({ duty }) => duty === 'build')!.prompt).toContain('No new packages.');
});

test('browser flows that passed on an earlier commit are no proof of a later one', async () => {
  const browse = ({ commit, flows }) => ({
    failedToStart: commit === commitWith(['build', 'acceptance']) ? null : 'No database',
    pages: [],
    screenshots: [],
    flows: flows.map(({ name }) => ({ name, failure: null })),
  });
  const engine = await testEngine({ jobs: { browse } });
  await engine.send('project.set', { projectId: engine.projectId, appCommand: 'npm start' });
  const mission = await engine.mission(await engine.startMission({ size: 'full' }));
  expect(engine.duties()).toContain('qa');
  expect(mission).toMatchObject({ fixes: 1, browserFlows: [] });
});

test('a review that rewrites one posted since it was prepared keeps its comments on lines', async () => {
  const { engine, hub, openPull } = await onGitHub();
  openPull();
  await engine.send('review.start', { projectId: engine.projectId, number: 1, publish: false });
  const { id, decision } = await engine.waitingAction();
  await engine.database.actions.update(id, { 'effect.review.comments': [{ path: 'a.js', line: 3, body: 'A leak' }] });
  hub.reviews.push({ id: 1, user: { login: 'me', type: 'User' }, body: 'Older <!-- wheelhouse:review:review -->' });
  await engine.send('action.approve', decision);
  expect(hub.reviews).toMatchObject([{ body: expect.stringContaining('A leak') }]);
});

test('a pull request that does not exist is refused, and leaves nothing in Needs you', async () => {
  const { engine } = await onGitHub();
  const asked = { projectId: engine.projectId, publish: false };
  await expect(engine.send('review.start', { ...asked, number: 99 })).rejects.toThrow('cannot find');
  await expect(engine.send('mission.prove', { ...asked, work: 99 })).rejects.toThrow('cannot find');
  expect(await engine.needs()).toEqual([]);
});

test('a repository that is renamed keeps its cards', async () => {
  const { engine, hub } = await onGitHub();
  for (const name of ['app', 'renamed']) {
    hub.issues = [{ number: 7, html_url: `https://github.com/me/${name}/issues/7`, title: 'A bug', user: null }];
    await engine.send('project.refresh', { projectId: engine.projectId });
  }
  expect(await engine.database.cards.toArray()).toMatchObject([
    { state: 'open', issue: { url: hub.issues[0].html_url } },
  ]);
});

test('a mission that queues behind unfinished work carries that work on, even where it would be left alone', async () => {
  let answer;
  const engine = await testEngine({
    model: ({ duty }, nth) => (duty === 'build' && nth === 1 ? new Promise((done) => (answer = done)) : undefined),
  });
  await engine.send('settings.set', { missionsAtOnce: 1 });
  await engine.startMission({}, undefined, engine.post);
  await expect.poll(() => answer).toBeDefined();
  engine.handOver({ resume: false });
  answer(undefined);
  await engine.startMission({}, { title: 'Another', body: '', checks: [] }, engine.post);
  await expect.poll(engine.needs).toHaveLength(2);
});

test('an issue that was moved to Done leaves Done when it is closed and reopened, and not before', async () => {
  const { engine, hub } = await onGitHub();
  const { send, projectId, database } = engine;
  const issue = {
    number: 7,
    html_url: 'https://github.com/me/app/issues/7',
    title: 'Crash',
    state: 'open',
    user: null,
  };
  async function columnWith(issues) {
    hub.issues = issues;
    await send('project.refresh', { projectId });
    return columnOf((await database.cards.toArray())[0]!, undefined);
  }
  await columnWith([issue]);
  await send('board.change', { cardId: (await database.cards.toArray())[0]!.id, column: 'done' });
  expect([await columnWith([issue]), await columnWith([]), await columnWith([issue])]).toEqual([
    'done',
    'done',
    'inbox',
  ]);
});

test('stopping everything and resuming gives a pull request no more fix rounds', async () => {
  const { engine, turnRed } = await onGitHub();
  const missionId = await engine.startMission({ publish: true });
  await engine.database.missions.update(missionId, { 'follow.rounds': 3 });
  turnRed('ci');
  await engine.send('everything.stop', {});
  await engine.moveClockTo(engine.clock.now + 3_600_000);
  await engine.send('everything.resume', {});
  expect(engine.duties()).toEqual(['build', 'review']);
  expect(await engine.mission(missionId)).toMatchObject({ state: 'blocked', follow: { rounds: 3 } });
});

test.each([
  ['Me/App', 'me', 1, true],
  ['me/renamed', 'me', 1, true],
  ['me/renamed', 'me', 2, true],
  ['upstream/app', 'upstream', 1, false],
  ['upstream/renamed', 'upstream', 2, false],
])(
  'a pull request to me/app closes an issue at %s, read from %s/app %i times: %s',
  async (at, owner, reads, closes) => {
    const { engine, hub } = await onGitHub();
    const { projectId, database } = engine;
    const { remote } = await database.projects.get(projectId);
    hub.issues = [{ number: 7, html_url: `https://github.com/${at}/issues/7`, title: 'A bug', user: null }];
    await database.projects.update(projectId, { remote: { ...remote, owner } });
    for (let read = 0; read < reads; read++) await engine.send('project.refresh', { projectId });
    await database.projects.update(projectId, { remote });
    const [{ id: cardId }] = await database.cards.toArray();
    await engine.send('mission.start', { cardId, publish: true, size: 'quick' });
    expect(hub.pulls[0].body.includes('Closes #7')).toBe(closes);
  },
);

test('an empty repository that the person has since pushed to takes missions', async () => {
  const { engine, hub } = await onGitHub();
  const { projectId, database } = engine;
  const { cardId } = await engine.send('card.add', { projectId, ticket: sampleTicket });
  const start = () => engine.send('mission.start', { cardId, publish: false, size: 'quick' });
  await database.projects.update(projectId, { remoteIsEmpty: true });
  await expect(start()).rejects.toThrow('is empty');

  hub.branches = [{ name: 'main' }];
  for (const command of [() => engine.send('project.refresh', { projectId }), start]) {
    await database.projects.update(projectId, { remoteIsEmpty: true });
    await command();
    expect(await database.projects.get(projectId)).toMatchObject({ remoteIsEmpty: false });
  }
});
