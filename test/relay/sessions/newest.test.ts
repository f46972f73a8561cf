import { utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findNewest } from '../../../relay/sessions/newest.ts';
import { testMachine } from '../../support/machine.ts';
import { prompt, writeClaude } from '../../support/transcripts.ts';

function write(machine, name: string, second: number) {
  const path = writeClaude(machine, name, prompt('Go'));
  utimesSync(path, second, second);
  return path;
}
const pathsOf = ({ newest }) => newest.map(({ path }) => path);

test('a short history is found whole, with juniors at any depth, the newest first', async () => {
  const machine = testMachine();
  expect(await findNewest(machine)).toEqual({ newest: [], isAll: true });
  const names = ['a', 'b/subagents/workflows/w/agent-y', 'b', 'a/subagents/agent-x'];
  const paths = names.map((name, index) => write(machine, name, 100 - index));
  const found = await findNewest(machine);
  expect([pathsOf(found), found.isAll]).toEqual([paths, true]);
});

test('of a long history the newest 60 are found, and no junior whose lead is left out', async () => {
  const machine = testMachine();
  const leads = Array.from({ length: 62 }, (_, index) => write(machine, `s${index}`, 1000 - index));
  const junior = write(machine, 's0/subagents/agent-a', 2000);
  write(machine, 's61/subagents/agent-b', 3000);
  const found = await findNewest(machine);
  expect([pathsOf(found), found.isAll]).toEqual([[junior, ...leads.slice(0, 59)], false]);
});
