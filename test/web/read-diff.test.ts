import fc from 'fast-check';
import { expect, test } from 'vitest';
import { partsOf, readDiff, splitAt } from '../../web/diff/read-diff.ts';

const patchOf = (path: string, hunk: string, lines: string[]) =>
  [`diff --git a/${path} b/${path}`, `--- a/${path}`, `+++ b/${path}`, hunk, ...lines, ''].join('\n');
const linesOf = (file) => file.blocks.flatMap(({ lines }) => lines).filter(({ kind }) => kind !== 'hunk');

test('every line is shown once, with its numbers, and a finding follows its own line', () => {
  const text = fc.oneof(fc.string(), fc.constantFrom('-- a/x', '++ b/x', '@@ -1 +1 @@', 'diff --git a/x b/x', '\\ x'));
  const change = fc.tuple(fc.constantFrom('+', '-', ' '), text);
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 80, size: 'max' }), fc.nat(), (changes, pick) => {
      const [before, after] = ['+', '-'].map((absent) => changes.filter(([sign]) => sign !== absent));
      const line = (pick % (after.length || 1)) + 1;
      const finding = { severity: 'major', file: 'a.ts', line, title: 'Wrong', detail: '' };
      const hunk = `@@ -1,${before.length} +1,${after.length} @@`;
      const [file, ...others] = readDiff(
        patchOf(
          'a.ts',
          hunk,
          changes.map((each) => each.join('')),
        ),
        [finding],
      );

      expect(others).toEqual([]);
      expect(linesOf(file).map((each) => each.text)).toEqual(changes.map(([, each]) => each));
      expect(linesOf(file).flatMap((each) => each.after ?? [])).toEqual(after.map((_, index) => index + 1));
      const anchors = file.blocks.filter(({ findings }) => findings.length).map(({ lines }) => lines.at(-1).after);
      expect(anchors).toEqual(after.length ? [line] : []);
    }),
    { seed: 1 },
  );
});

test('carriage returns are dropped, and marks that reorder text are made visible', () => {
  const [file] = readDiff(patchOf('a.ts', '@@ -0,0 +1,2 @@', ['+one\r', '+two\u202e']), []);
  expect(linesOf(file).map(({ text }) => text)).toEqual(['one', 'two<U+202E>']);
});

test('binary, deleted and oddly named files are listed under their names', () => {
  const patch = [
    'diff --git a/logo.png b/logo.png\nnew file mode 100644\nBinary files /dev/null and b/logo.png differ',
    'diff --git a/old.ts b/old.ts\ndeleted file mode 100644\n--- a/old.ts\n+++ /dev/null\n@@ -1 +0,0 @@\n-gone',
    'diff --git a/é b.ts b/é b.ts\n--- a/é b.ts\t\n+++ b/é b.ts\t\n@@ -1 +1 @@\n-a\n+b\n\\ No newline at end of file\n',
  ].join('\n');
  expect(readDiff(patch, []).map(({ path, status, added }) => [path, status, added])).toEqual([
    ['logo.png', 'added', 0],
    ['old.ts', 'deleted', 0],
    ['é b.ts', 'changed', 1],
  ]);
});

test('a comment ends a block at its line, and moves no line or finding', () => {
  const finding = { severity: 'minor', file: 'a', line: 4, title: '', detail: '' } as const;
  const [{ blocks }] = readDiff(patchOf('a', '@@ -1,1 +1,5 @@', ['-x', '+1', '+2', '+3', '+4', '+5']), [finding]);
  expect(
    splitAt(blocks, [2, 4, null]).map(({ lines, findings }) => [lines.map(({ after }) => after), findings]),
  ).toEqual([
    [[null, null, 1, 2], []],
    [[3, 4], [finding]],
    [[5], []],
  ]);
});

test('the tree of parts holds every line once and in order, with at most 16 parts to a block and 8 lines to a leaf', () => {
  function leavesOf(lines) {
    const parts = partsOf(lines);
    expect(parts.length).toBeLessThanOrEqual(16);
    return parts.length > 1 ? parts.flatMap(leavesOf) : parts;
  }
  fc.assert(
    fc.property(fc.nat(3000), (length) => {
      const lines = Array.from({ length }, (_, index) => index);
      const leaves = leavesOf(lines);
      expect(leaves.flat().join()).toBe(lines.join());
      expect(leaves.filter((leaf) => !leaf.length || leaf.length > 8)).toEqual([]);
    }),
    { seed: 1, numRuns: 25, examples: [[0], [1], [8], [9], [128], [129], [2048], [2049]] },
  );
});
