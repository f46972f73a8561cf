import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { programPath } from '../../relay/program.ts';
import { testMachine, writeFiles } from '../support/machine.ts';
import { formatTable, measureRow } from './frame.ts';
import { judgeGrowth } from './growth/verdict.ts';

test('a row with no measurement, or with one that fails, has no data and is not met', async () => {
  const { home } = testMachine();
  writeFiles(home, {
    'size.ts': `export const measure = async ({ seed }) => ({ ours: seed, peer: 1200, unit: 'kB', met: true });`,
    'broken.ts': `export const measure = async () => { throw new Error('No browser'); };`,
  });
  const rows = await Promise.all(
    ['size', 'broken', 'absent'].map((name) => measureRow({ name, target: '9 kB' }, home, 7)),
  );
  expect(rows).toMatchObject([
    { name: 'size', ours: 7, peer: 1200, target: '9 kB', met: true },
    { name: 'broken', ours: null, peer: null, met: false, error: 'No browser' },
    { name: 'absent', ours: null, peer: null, met: false },
  ]);
  expect(formatTable(rows).split('\n')).toEqual([
    'name    ours     peer      target  met',
    'size    7 kB     1,200 kB  9 kB    yes',
    'broken  no data  no data   9 kB    no',
    'absent  no data  no data   9 kB    no',
  ]);
});

test('growth is missed by a time over elevenfold, or by memory that outruns what is kept', () => {
  const at = (time, resident, kept) => ({ times: { row: time }, memory: { row: { resident, kept } } });
  const judge = (larger) => judgeGrowth([{ smaller: at(10, 100, 1), larger }]);
  expect(judge(at(110, 120, 10))).toMatchObject({ ours: 11, met: true });
  expect(judge(at(111, 120, 10)).met).toBe(false);
  expect(judge(at(20, 200, 10)).met).toBe(false);
});

test('the command writes its rows where it was called, and refuses an unknown name', () => {
  const { home, env } = testMachine();
  const bench = (...args: string[]) =>
    spawnSync(programPath('node_modules/.bin/tsx'), [programPath('test/bench/main.ts'), ...args], {
      env: { ...env, INIT_CWD: home },
      encoding: 'utf8',
    });
  expect(bench('--only', 'idle-calls', '--json', 'rows.json').status).toBe(0);
  expect(JSON.parse(readFileSync(join(home, 'rows.json'), 'utf8'))).toMatchObject([{ name: 'idle-calls', ours: 0 }]);
  expect(bench('--only', 'idle')).toMatchObject({ status: 2, stderr: expect.stringContaining('idle-calls') });
});
