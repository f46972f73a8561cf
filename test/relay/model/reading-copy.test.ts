import { existsSync, readdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { withReadingCopy } from '../../../relay/model/reading-copy.ts';
import { testMachine } from '../../support/machine.ts';
import { createProject } from '../../support/project.ts';

async function setUp() {
  const machine = testMachine();
  const files = { 'a.txt': 'a', '.env': 'KEY=1', '.gitattributes': '*.bin filter=lfs' };
  const { projectId, commit, context: usual } = await createProject(machine, files);
  function read(work = async (path: string) => path, at = commit) {
    const [abort, said] = [new AbortController(), [] as string[]];
    const context = { ...usual, signal: abort.signal, output: (text) => said.push(text) };
    return { abort, said, done: withReadingCopy(context, projectId, at, work) };
  }
  return { read, copies: () => readdirSync(join(machine.data, 'copies')) };
}

test('readers of one commit share a copy without its secrets, which lasts until the last has done', async () => {
  const { read, copies } = await setUp();
  const first = read();
  const last = read(async (path) => {
    expect(await first.done).toBe(path);
    expect(readdirSync(path).sort()).toEqual(['.git', '.gitattributes', 'a.txt']);
    return path;
  });
  const path = await last.done;
  expect([first.said, last.said]).toEqual(Array(2).fill([expect.stringContaining('Git LFS')]));
  expect(copies()).toEqual([]);
  expect(await read().done).not.toBe(path);
});

test('a cancel during the checkout ends that reader alone, and a failed checkout ends all', async () => {
  const { read, copies } = await setUp();
  const [cancelled, other] = [read(), read(async (path) => String(existsSync(join(path, 'a.txt'))))];
  cancelled.abort.abort(new Error('Cancelled'));
  await expect(cancelled.done).rejects.toThrow('Cancelled');
  expect(await other.done).toBe('true');

  const alone = read();
  alone.abort.abort(new Error('Cancelled'));
  await expect(alone.done).rejects.toThrow('Cancelled');
  const lost = [1, 2].map(() => read(undefined, '1'.repeat(40)).done);
  await Promise.all(lost.map((done) => expect(done).rejects.toThrow('no longer has commit')));
  expect(copies()).toEqual([]);
});
