import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { projectData } from '../../../relay/machine.ts';
import { tellSeat } from '../../../relay/sessions/reach/seats.ts';
import { openSeat } from '../../../relay/studio/worktree.ts';
import { testMachine } from '../../support/machine.ts';
import { createProject } from '../../support/project.ts';

test('after a kill as a message was being given, it is given again only if the session never got it', async () => {
  const machine = testMachine();
  const { projectId, commit } = await createProject(machine, { a: '1' });
  await openSeat({ projectId, name: 'api-1', commit, brief: 'Ours' }, { machine });
  const [receipts, atKill] = [projectData(machine, projectId, 'told'), join(machine.home, 'at-kill')];
  const given: number[] = [];
  const input = () => (cpSync(receipts, atKill, { recursive: true }), given.push(Date.now()));
  const reach = { machine, inputs: new Map([['s', input]]) };
  const told = { projectId, name: 'api-1', sessionId: 's', key: 'round-2', text: 'Again.', start: true };
  const tell = (promptedAt: number) => tellSeat(reach, async () => ({ promptedAt }), told);
  await tell(0);
  await tell(0);
  expect(given).toHaveLength(1);

  vi.useFakeTimers({ toFake: ['Date'], now: Date.now() + 60_000 });
  onTestFinished(() => void vi.useRealTimers());
  cpSync(atKill, receipts, { recursive: true });
  expect([await tell(given[0]), given.length]).toEqual([true, 1]);
  // A window takes over from the keeper, whose own call is still under way.
  const both = await Promise.all([tell(given[0] - 60_000), tell(given[0] - 60_000)]);
  expect([both, given.length]).toEqual([[true, true], 2]);
});
