import fc from 'fast-check';
import { expect, onTestFinished, test } from 'vitest';
import { changesBetween } from '../../../workers/demo/repository.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import { testEngine } from '../../support/engine.ts';

async function outcome(engine, id) {
  const { state, fixes, head, requirements, stages } = await engine.mission(id);
  const runs = await engine.database.runs.toArray();
  return {
    ...{ state, fixes, head, requirements },
    stages: stages.map(({ key, state: now }) => `${key} ${now}`),
    calls: engine.duties().sort(),
    runs: runs.map(({ duty, state: now }) => `${duty} ${now}`).sort(),
    cents: Math.round((await engine.database.spend.get(`mission:${id}`)).costUsd * 100),
    needs: (await engine.needs()).length,
  };
}

test('a mission ends the same, with no extra model call, wherever its engine is replaced', async () => {
  const calm = await testEngine();
  const expected = await outcome(calm, await calm.startMission({ size: 'full' }));
  expect(expected).toMatchObject({ state: 'awaiting-you', fixes: 1 });

  const everyNth = fc.record({ first: fc.integer({ min: 4, max: 20 }), gap: fc.integer({ min: 3, max: 12 }) });
  await fc.assert(
    fc.asyncProperty(everyNth, async ({ first, gap }) => {
      let writes = 0;
      const engine = await testEngine({
        calls: {
          'journal.append'() {
            if (++writes < first || (writes - first) % gap !== 0) return null;
            engine.handOver();
            void engine.rest();
            throw new Failure('lease-lost', 'Replaced.');
          },
        },
      });
      const id = await engine.startMission({ size: 'full' });
      expect(await outcome(engine, id)).toEqual(expected);
      expect(writes).toBeGreaterThan(first + gap);
    }),
    { seed: 7, numRuns: 5 },
  );
});

test('on a full disk nothing is half written, and the work carries on once there is room', async () => {
  let isFull = false;
  const engine = await testEngine({
    model: ({ duty }) => void (isFull ||= duty === 'build'),
    calls: { 'journal.append': () => (isFull ? Promise.reject(new Failure('disk-full', 'The disk is full.')) : null) },
  });
  const id = await engine.startMission({}, undefined, engine.post);
  await expect.poll(() => isFull).toBe(true);
  await expect(engine.post('settings.set', { dayLimitUsd: 5 })).rejects.toThrow('The disk is full');
  expect(await engine.database.preferences.count()).toBe(0);

  isFull = false;
  await engine.rest();
  expect((await engine.mission(id)).state).toBe('awaiting-you');
  expect(engine.duties()).toEqual(['build', 'review']);
});

/** Each call takes all that is left of the limit, so those that start together wait for one another. */
async function startOnTightBudget(engine) {
  await engine.send('settings.set', { callLimitUsd: 0.1, missionLimitUsd: 0.1 });
  return engine.startMission({ size: 'full' });
}

test('a seat whose answer cannot be written leaves no other waiting for its budget', async () => {
  let refusals = 0;
  const engine = await testEngine({
    model: () => ({ costUsd: 0.001 }),
    calls: {
      'journal.append'({ changes }) {
        if (!changes.some(({ key }) => /panel.*think$/.test(key)) || refusals) return null;
        refusals++;
        const heartbeat = setInterval(() => void engine.rest(), 200);
        onTestFinished(() => clearInterval(heartbeat));
        throw new Failure('disk-full', 'The disk is full.');
      },
    },
  });
  const id = await startOnTightBudget(engine);
  expect([refusals, (await engine.mission(id)).state]).toEqual([1, 'awaiting-you']);
});

test('a seat whose call cannot start gives its budget back, and the person hears why', async () => {
  const engine = await testEngine({
    model({ duty }, nth) {
      if (duty === 'panel' && nth === 1) throw new Failure('failed', 'No copy could be made.');
      return { costUsd: 0.001 };
    },
  });
  const id = await startOnTightBudget(engine);
  expect(await engine.mission(id)).toMatchObject({ state: 'blocked', problem: { message: 'No copy could be made.' } });
  await engine.send('mission.retry', { missionId: id });
  expect((await engine.mission(id)).state).toBe('awaiting-you');
});

test('the reviewers that wait for budget are still heard after one gives no verdict', async () => {
  const reviewersHeard = async (start) => {
    const engine = await testEngine({
      model: ({ duty }) => ({ costUsd: 0.001, ...(duty === 'review' && { contract: null }) }),
    });
    const id = await start(engine);
    while (engine.status().wakeAt) await engine.moveClockTo(engine.clock.now + 1000);
    return (await engine.mission(id)).stages.map(({ key, state }) => `${key} ${state}`);
  };
  const unhindered = await reviewersHeard((engine) => engine.startMission({ size: 'full' }));
  expect(unhindered).toContain('review failed');
  expect(await reviewersHeard(startOnTightBudget)).toEqual(unhindered);
});

test("a seat with no verdict does not hide another's failure", async () => {
  const engine = await testEngine({
    model({ duty }, nth) {
      if (duty === 'security' && nth === 2) throw new Failure('failed', 'No copy could be made.');
      return duty === 'security' && nth === 1 ? { contract: null } : undefined;
    },
    // Large enough for every seat.
    calls: { 'repo.changes': ({ base, head }) => changesBetween(base, head).map((file) => ({ ...file, added: 100 })) },
  });
  const id = await engine.startMission({ size: 'full' });
  expect(await engine.mission(id)).toMatchObject({ state: 'blocked', problem: { message: 'No copy could be made.' } });
  expect(await engine.database.reservations.count()).toBe(0);
});

test('an overloaded API is tried again by itself three times, and then waits for the person', async () => {
  const problem = { code: 'unavailable', message: 'The API is overloaded.' };
  const engine = await testEngine({ model: () => ({ problem }) });
  const id = await engine.startMission();
  while (engine.status().wakeAt) await engine.moveClockTo(engine.status().wakeAt);
  expect(engine.duties()).toEqual(['build', 'build', 'build', 'build']);
  expect(await engine.mission(id)).toMatchObject({ state: 'blocked', problem });
});

test('a mission keeps the text of its duties as it was when it began', async () => {
  const engine = await testEngine({
    model: () =>
      void engine.library.push({ path: 'duties/review/prompt.md', text: 'Edited meanwhile', source: 'yours' }),
  });
  await engine.startMission();
  expect(engine.asked[1].system).not.toContain('Edited meanwhile');
});

test('work that an upgrade cannot resume goes to Needs you, and can be started afresh', async () => {
  const engine = await testEngine({ model: (_, nth) => (nth === 1 ? new Promise(() => {}) : undefined) });
  const { draftId } = await engine.post('draft.start', { projectId: engine.projectId, request: 'Count things' });
  await expect.poll(engine.duties).toEqual(['tickets']);
  await engine.database.flows.toCollection().modify({ version: 0 });
  engine.handOver();
  await engine.rest();
  const [stop] = await engine.needs();
  expect(stop.problem.message).toContain('An older Wheelhouse');

  await engine.send('need.retry', { needId: stop.id });
  expect((await engine.database.drafts.get(draftId))?.state).toBe('ready');
  expect(await engine.database.reservations.count()).toBe(0);
});

test('cancelling books what the call had cost, and frees its reservation', async () => {
  const cutShort = {};
  const engine = await testEngine({
    model: () => new Promise(() => {}),
    calls: { 'job.end': () => cutShort },
  });
  const missionId = await engine.startMission({}, undefined, engine.post);
  await expect.poll(engine.duties).toEqual(['build']);
  const [{ outputKey }] = await engine.database.runs.toArray();
  cutShort[outputKey] = { costUsd: 0.4, usage: null, model: 'm' };
  await engine.send('mission.cancel', { missionId });
  await expect.poll(() => engine.database.spend.get(`mission:${missionId}`)).toMatchObject({ costUsd: 0.4 });
  expect(await engine.database.runs.toArray()).toMatchObject([{ state: 'failed', verdict: 'Cancelled', costUsd: 0.4 }]);
  expect(await engine.database.reservations.count()).toBe(0);
  expect((await engine.mission(missionId)).state).toBe('closed');
});

test('a bad command names its fault and changes nothing', async () => {
  const engine = await testEngine();
  await expect(engine.send('constructor', {})).rejects.toThrow('There is no command');
  await expect(engine.send('draft.start', { projectId: engine.projectId, request: ' ' })).rejects.toThrow(
    'The request cannot be empty.',
  );
  await expect(engine.send('settings.set', { callLimitUsd: 20 })).rejects.toThrow(
    'cannot be more than the limit for a mission',
  );
  expect(await engine.database.drafts.count()).toBe(0);
});

test('a call that died with the relay counts against the limit, so that crashes cannot pass it', async () => {
  const problem = { code: 'interrupted', message: 'Wheelhouse stopped during the call.' };
  const engine = await testEngine({
    model: ({ budgetUsd }) => ({ problem, contract: null, usage: null, costUsd: budgetUsd, costBasis: 'reservation' }),
  });
  const id = await engine.startMission();
  expect(engine.asked.map(({ budgetUsd }) => budgetUsd)).toEqual([6, 6, 3]);
  expect((await engine.mission(id)).problem.code).toBe('budget');
  const booked = { state: 'failed', verdict: problem.message, costBasis: 'reservation' };
  expect(await engine.database.runs.toArray()).toMatchObject([booked, booked, booked]);
});

test('a goal that last planned on a clock a year ahead runs at its next slot once the clock is put right', async () => {
  const engine = await testEngine();
  const rightTime = engine.clock.now;
  await engine.send('goal.create', { name: 'Daily', objective: 'Look', schedule: '0 13 * * *', zone: 'UTC' });
  await engine.moveClockTo(rightTime + 365 * 86_400_000);
  await engine.moveClockTo(rightTime);
  expect(engine.status().wakeAt).toBe(Date.parse('2027-03-01T13:00:00Z'));

  // Set back across the slot that has just run, it does not run twice that day.
  await engine.moveClockTo(Date.parse('2027-03-01T13:10:00Z'));
  await engine.moveClockTo(rightTime);
  expect(engine.status().wakeAt).toBe(Date.parse('2027-03-02T13:00:00Z'));
});

test.each([
  ['before the engine hears of it', 1, 0],
  ['during the pause', 0, 1],
])('a write that may still arrive is waited for when the clock is set back %s', async (_, daysBefore, daysDuring) => {
  const day = 24 * 3_600_000;
  const engine = await testEngine({
    model(_job, nth) {
      const notBefore = engine.clock.now + 70_000;
      engine.clock.now -= nth === 1 ? daysBefore * day : 0;
      return nth === 1 ? { problem: { code: 'unavailable', message: 'No answer came.', notBefore } } : undefined;
    },
  });
  await engine.send('draft.start', { projectId: engine.projectId, request: 'More' });
  const setTo = engine.clock.now - daysDuring * day;
  for (const seconds of [0, 20, 69]) await engine.moveClockTo(setTo + seconds * 1000);
  expect(engine.asked).toHaveLength(1);
  await engine.moveClockTo(setTo + 121_000);
  expect(engine.asked).toHaveLength(2);
});
