import { once } from 'node:events';
import { setImmediate } from 'node:timers/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { createJobs } from '../../../relay/jobs/jobs.ts';
import { createOutputs, pruneOutputs } from '../../../relay/jobs/output.ts';
import { noteMostSpent, noteSpent } from '../../../relay/model/spent.ts';
import { fillDisk } from '../../soak/scripted/full-disk.ts';
import { testMachine } from '../../support/machine.ts';

const job = { key: 'flow/base#1', kind: 'fetch-base', input: { projectId: '0123456789abcdef', remote: null } };

function setUp(handler, machine = testMachine()) {
  const outputs = createOutputs(machine.data);
  return { machine, outputs, jobs: createJobs(machine, { 'fetch-base': async () => handler }, outputs) };
}

async function untilAborted(_, { signal, output }) {
  output('Begun: ünïcode\n');
  await once(signal, 'abort');
  throw signal.reason;
}

test('a job runs once for its key, across a restart too, until it is forgotten', async () => {
  const handler = vi.fn(async () => 'result');
  const { jobs, machine } = setUp(handler);
  expect(await Promise.all([jobs.run(job), jobs.run(job)])).toEqual(['result', 'result']);
  const restarted = setUp(handler, machine).jobs;
  expect(await restarted.run(job)).toBe('result');
  expect(handler).toHaveBeenCalledOnce();

  await restarted.forget('flow');
  await restarted.run(job);
  expect(handler).toHaveBeenCalledTimes(2);
});

test('a job that the relay cut short is no failure: the next relay runs it afresh', async () => {
  const { jobs, outputs, machine } = setUp(untilAborted);
  const running = jobs.run(job).catch((error) => error.problem.code);
  expect(await outputs.read({ key: job.key, from: 0, wait: true })).toEqual({
    text: 'Begun: ünïcode\n',
    next: 17,
    running: true,
  });
  await jobs.stop();
  expect(await running).toBe('offline');
  expect(await setUp(async () => 'afresh', machine).jobs.run(job)).toBe('afresh');
});

test("a job's result does not wait for its tidying, and the relay's stop does", async () => {
  let fail;
  const { jobs } = setUp(async (_, context) => {
    await context.tidyAfterwards(new Promise((_, reject) => (fail = reject)));
    return 'result';
  });
  expect([await jobs.run(job), jobs.isIdle()]).toEqual(['result', false]);
  const stopped = jobs.stop().then(() => 'stopped');
  expect(await Promise.race([stopped, setImmediate('waiting')])).toBe('waiting');
  fail(new Error('Busy'));
  expect([await stopped, jobs.isIdle()]).toEqual(['stopped', true]);
});

test('a model call that outlasts the room on the disk leaves the next relay all that it had reserved', async () => {
  const spent = (costUsd) => ({ usage: null, model: null, costUsd });
  const { jobs, machine } = setUp(async (_, context) => {
    await noteMostSpent(context, 5);
    await noteSpent(context, spent(0.1));
    onTestFinished(fillDisk(() => undefined));
    await expect(noteSpent(context, spent(2))).rejects.toThrow('ENOSPC');
    return spent(3);
  });
  expect(await jobs.run(job)).toEqual(spent(3));
  expect(await setUp(expect.unreachable, machine).jobs.run(job)).toMatchObject({
    costUsd: 5,
    costBasis: 'reservation',
    problem: { code: 'interrupted' },
  });
});

test('forgetting cancels what runs, and leaves its output to read', async () => {
  const { jobs, outputs } = setUp(untilAborted);
  const running = jobs.run(job).catch((error) => error.problem.code);
  await outputs.read({ key: job.key, from: 0, wait: true });
  await jobs.forget('flow');
  expect([await running, jobs.isIdle()]).toEqual(['cancelled', true]);
  expect(await outputs.read({ key: job.key, from: 7, wait: true })).toMatchObject({
    text: 'ünïcode\n',
    running: false,
  });
});

test('bad input never reaches the handler', async () => {
  const handler = vi.fn();
  await expect(setUp(handler).jobs.run({ ...job, input: { ...job.input, projectId: '../..' } })).rejects.toThrow(
    'projectId',
  );
  expect(handler).not.toHaveBeenCalled();
});

test('output is kept for 90 days', async () => {
  const { jobs, outputs, machine } = setUp(async (_, { output }) => output('Said\n'));
  await jobs.run(job);
  const after = async (days) => {
    await pruneOutputs(machine.data, Date.now() + days * 86_400_000);
    return (await outputs.read({ key: job.key, from: 0, wait: false })).text;
  };
  expect([await after(89), await after(91)]).toEqual(['Said\n', '']);
});

test("a job of a project's commands outlasts the half hour that ends any other", async () => {
  vi.useFakeTimers({ toFake: ['setTimeout', 'clearTimeout'] });
  onTestFinished(() => void vi.useRealTimers());
  const handler =
    async () =>
    async (_, { signal }) => (vi.advanceTimersByTime(31 * 60_000), signal.aborted);
  const machine = testMachine();
  const jobs = createJobs(machine, { 'fetch-base': handler, relock: handler }, createOutputs(machine.data));
  expect(await jobs.run(job)).toBe(true);

  const environment = { setup: null, variables: {}, grants: [], timeoutMinutes: 60 };
  const input = { ...job.input, commit: 'a'.repeat(40), workbench: { install: null, environment }, manifests: [] };
  expect(await jobs.run({ key: 'flow/relock#1', kind: 'relock', input })).toBe(false);
});
