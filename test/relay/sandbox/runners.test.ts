import { existsSync } from 'node:fs';
import { expect, onTestFinished, test, vi } from 'vitest';
import { runSandboxed } from '../../../relay/sandbox/run.ts';
import { takeRunner } from '../../../relay/sandbox/runners.ts';
import { requireSandboxTools } from '../../../relay/sandbox/tools.ts';
import { testMachine } from '../../support/machine.ts';

test('a runner that is let go and then killed is known to be dead, and leaves no folder', async () => {
  const runner = takeRunner(testMachine(), [], { hosts: [], ports: [] });
  runner.process.disconnect();
  runner.process.kill('SIGKILL');
  expect(await runner.died).toBe('its runner died');
  await expect.poll(() => existsSync(runner.own)).toBe(false);
});

test.each([
  ['cancelled', (cancel) => cancel.abort(new Error('Cancelled.')), 'Cancelled.'],
  ['out of time', () => vi.advanceTimersByTime(120_000), 'no answer for 120 seconds'],
])('a job whose runner hangs as it starts ends when it is %s, and so does the runner', async (_, end, message) => {
  const [machine, cancel] = [testMachine(), new AbortController()];
  const job = { command: ['true'], cwd: '/', env: {}, read: [], write: [], hosts: [], ports: [] };
  const runner = takeRunner(machine, requireSandboxTools(machine), job);
  runner.process.kill('SIGSTOP');
  onTestFinished(() => void runner.process.kill('SIGKILL'));
  runner.release();
  vi.useFakeTimers({ toFake: ['setTimeout'] });
  const running = runSandboxed(machine, { ...job, startSignal: cancel.signal });
  end(cancel);
  vi.useRealTimers();
  await expect(running).rejects.toThrow(message);
  expect(await runner.died).toBe('its runner died');
});

test.runIf(process.platform === 'linux')(
  'a job that comes while its runner starts shares that start, and its one proxy',
  async () => {
    const command = ['bash', '-c', 'ls "$TMPDIR/../runner"'];
    const { stdout } = await runSandboxed(testMachine(), {
      command,
      cwd: '/',
      env: {},
      read: [],
      write: [],
      hosts: [],
    });
    expect(stdout.match(/http.*\.sock/g)).toHaveLength(1);
  },
);
