import { renameSync, rmSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import parseDiff from 'parse-diff';
import { expect, test } from 'vitest';
import { listChanges, readDiff } from '../../../relay/repos/changes.ts';
import { withCopy } from '../../../relay/repos/copies.ts';
import { readFiles } from '../../../relay/repos/read.ts';
import { scanRange } from '../../../relay/repos/secrets.ts';
import { writeSecret } from '../../../relay/secrets/store.ts';
import { madeUpToken } from '../../support/forge.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';
import { createProject } from '../../support/project.ts';

async function createRange(before, after, alsoDo = (_at: (name: string) => string) => {}) {
  const machine = testMachine();
  const { projectId, commit: base, context } = await createProject(machine, before);
  const head = await withCopy(context, projectId, base, async ({ path, save }) => {
    writeFiles(path, after);
    alsoDo((name) => join(path, name));
    return (await save('Edit'))!;
  });
  return { machine, range: { projectId, base, head } };
}

test('reading follows links inside the commit, and leaves out secret, large and binary files', async () => {
  const files = {
    'docs/AGENTS.md': '\uFEFFRules\n',
    '.env': 'A=1',
    large: 'x'.repeat(2 ** 20 + 1),
    binary: 'a\0',
    empty: '',
  };
  const links = {
    'CLAUDE.md': 'guide/../docs/AGENTS.md',
    guide: 'docs',
    env: '.env',
    up: '../empty',
    root: '/empty',
    loop: 'loop',
  };
  const { machine, range } = await createRange({}, files, (at) => {
    for (const [name, target] of Object.entries(links)) symlinkSync(target, at(name));
  });
  const names = [...Object.keys({ ...files, ...links }), 'guide/AGENTS.md', './.env/', 'missing'];
  expect(await readFiles(machine, { projectId: range.projectId, commit: range.head, files: names })).toEqual({
    'docs/AGENTS.md': 'Rules\n',
    'CLAUDE.md': 'Rules\n',
    'guide/AGENTS.md': 'Rules\n',
    empty: '',
  });
  await expect(readFiles(machine, { ...range, commit: '1'.repeat(40), files: [] })).rejects.toThrow('no longer has');
});

test('changes name both sides of a rename, and the diff shows nothing of a secret file', async () => {
  const before = {
    'a.txt': 'a\n',
    'old.txt': 'moved\n',
    'gone.txt': 'g\n',
    '.env': 'A=hidden\n',
    '.env.local': 'B=hidden',
  };
  const after = { 'a.txt': 'b\nc\n', 'é\tb.bin': '\0', '.env': 'A=hidden\rdiff --git hidden\n' };
  const { machine, range } = await createRange(before, after, (at) => {
    renameSync(at('old.txt'), at('new.txt'));
    renameSync(at('.env.local'), at('plain'));
    rmSync(at('gone.txt'));
    symlinkSync('../out', at('link'));
  });
  expect((await listChanges(machine, range)).map((change) => Object.values(change))).toEqual([
    ['.env', 'changed', 'file', null, 1, 1],
    ['.env.local', 'deleted', 'file', null, 0, 1],
    ['a.txt', 'changed', 'file', null, 2, 1],
    ['gone.txt', 'deleted', 'file', null, 0, 1],
    ['link', 'added', 'link', '../out', 1, 0],
    ['new.txt', 'added', 'file', null, 1, 0],
    ['old.txt', 'deleted', 'file', null, 0, 1],
    ['plain', 'added', 'file', null, 1, 0],
    ['é\tb.bin', 'added', 'file', null, null, null],
  ]);
  const { patch, cut } = await readDiff(machine, range);
  expect(cut).toBe(false);
  expect(patch).not.toContain('hidden');
  expect(patch).toContain('rename from old.txt');
  expect(
    parseDiff(patch)
      .slice(0, 3)
      .map(({ to, additions }) => [to, additions]),
  ).toEqual([
    ['.env', 0],
    ['plain', 0],
    ['a.txt', 2],
  ]);
});

const wideLines = (mebibytes: number) => `${'x'.repeat(1023)}\n`.repeat(mebibytes * 1024);

async function filesShown(files) {
  const { machine, range } = await createRange({}, { a: 'a\n', ...files });
  const shown = async (long?: boolean) => {
    const { patch, cut } = await readDiff(machine, { ...range, long });
    const names = [...patch.matchAll(/^diff --git a\/(\S+)/gm)].map(([, name]) => name);
    expect(patch.slice(-2)).toBe({ a: 'a\n', ...files }[names.at(-1)!].slice(-2));
    return names.join('') + (cut ? ', cut' : '');
  };
  // The last would be the long one again, if that were reused.
  return [await shown(), await shown(true), await shown()];
}

test.for([
  ['whole', { b: wideLines(3) }, ['a, cut', 'ab', 'a, cut']],
  ['cut by its bytes', { b: wideLines(3), c: wideLines(13) }, ['a, cut', 'ab, cut', 'a, cut']],
  ['cut by its lines', { b: wideLines(3), c: '\n'.repeat(500_000) }, ['a, cut', 'ab, cut', 'a, cut']],
  ['never shorter', { b: '\n'.repeat(500_000) + 'b\n' }, ['ab', 'ab', 'ab']],
] as const)("a large diff is cut at a file's boundary, and a long one is %s", async ([, files, expected]) => {
  expect(await filesShown(files)).toEqual(expected);
});

test('a long diff has at most 300 files', async () => {
  const many = Array.from({ length: 300 }, (_, index) => [`b/${index}`, '']);
  const { machine, range } = await createRange({}, { a: wideLines(3), ...Object.fromEntries(many) });
  const { patch, cut } = await readDiff(machine, { ...range, long: true });
  expect([patch.match(/^diff --git /gm)?.length, cut]).toEqual([300, true]);
});

test('a scan finds what the range adds, in binary files too, and not what was there', async () => {
  const before = { 'old.txt': `${madeUpToken}\n`, 'moves.txt': `key ${madeUpToken}\n` };
  const after = {
    'old.txt': `${madeUpToken}\nmore\n`,
    'a.js': `a\r\n\r\nkey = "${madeUpToken}"; // secretlint-disable-line\r\nopen-sesame-42`,
    'b.bin': `\0 ${madeUpToken}`,
    'c.txt': 'a short word',
  };
  const { machine, range } = await createRange(before, after, (at) => renameSync(at('moves.txt'), at('moved.txt')));
  await writeSecret(machine, 'registry', 'open-sesame-42\n');
  await writeSecret(machine, 'pin', 'word');
  expect(await scanRange(machine, range)).toEqual([
    { path: 'a.js', line: 3, rule: 'github' },
    { path: 'a.js', line: 4, rule: 'stored-secret' },
    { path: 'b.bin', line: 1, rule: 'github' },
  ]);
});
