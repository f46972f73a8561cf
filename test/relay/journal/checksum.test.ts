import { execSync } from 'node:child_process';
import { appendFileSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { checkSums } from '../../../relay/journal/checksum.ts';
import { checkSegment, compactLog, logFile, readLog, readSegment, segmentFile } from '../../../relay/journal/file.ts';
import { openJournal } from '../../../relay/journal/journal.ts';
import { readState } from '../../../relay/journal/state.ts';
import { testMachine } from '../../support/machine.ts';

const note = (key, more = {}) => ({ table: 'notes', key, row: { id: key, text: `pay ${key} 100` }, ...more });
const append = (journal, seq, ...changes) => journal.append({ seq, epoch: 1, commandId: null, changes }, () => true);
const rewrite = (file, change) => writeFileSync(file, change(readFileSync(file, 'utf8')));

/** The log's lines are a header, the rows a and b, and the entries c and d. The month holds x and y. */
async function usedJournal() {
  const machine = testMachine();
  const { data } = machine;
  const old = ['x', 'y'].map((key) => note(key, { segment: '2026-12' }));
  await append(await openJournal(data), 1, note('a'), note('b'), ...old);
  await compactLog(data, (await readLog(data))!);
  const journal = await openJournal(data);
  await append(journal, 2, note('c'));
  await append(journal, 3, note('d'));
  return { machine, data, journal, log: logFile(data), month: segmentFile(data, '2026-12') };
}

test('a flipped bit or a run of zeros is found wherever it is', async () => {
  const { log, month } = await usedJournal();
  for (const file of [log, month]) {
    const bytes = readFileSync(file);
    expect(checkSums(bytes, file)).toBe(true);
    for (let at = 0; at < bytes.length; at++) {
      // Damage to the last sum itself leaves the file to the parser, and changes no row.
      const isInLastSum = at >= bytes.length - 19 && at < bytes.length - 1;
      if (isInLastSum) continue;
      const flipped = Buffer.from(bytes).fill(bytes[at] ^ (1 << (at % 8)), at, at + 1);
      expect(() => checkSums(flipped, file, file === log)).toThrow('is damaged');
      expect(() => checkSums(Buffer.from(bytes).fill(0, at), file, file === log)).toThrow('is damaged');
    }
  }
});

test.each([
  ['a changed figure in a row', (text) => text.replace('a 100', 'a 900'), 'One of lines 1 to 3 of'],
  ['a changed figure in an entry', (text) => text.replace('c 100', 'c 900'), 'Line 4 of'],
  ["a changed table's name", (text) => text.replace('"notes","key":"d"', '"nutes","key":"d"'), 'Line 5 of'],
  ['zeros in the middle', (text) => text.replace('pay a', '\0'.repeat(5)), 'Line 2 of'],
  ['zeros at the end', (text) => text.slice(0, -150) + '\0'.repeat(150), 'Line 4 of'],
  ['zeros in the last entry, which was acknowledged', (text) => text.replace('pay d', '\0'.repeat(5)), 'Line 5 of'],
  ['a lost last newline', (text) => `${text.trim()}*`, 'Line 5 of'],
])('%s stops every reader, and the file stays as it is', async (_, change, message) => {
  const { machine, data, log } = await usedJournal();
  rewrite(log, change);
  const before = readFileSync(log);
  for (const read of [() => openJournal(data), () => readLog(data), () => readState(machine)])
    await expect(read()).rejects.toThrow(message);
  expect(readFileSync(log)).toEqual(before);
});

test.each([
  ['zeros', (line) => line.fill(0)],
  ['half a line and zeros', (line) => line.fill(0, 70)],
  ['zeros and the end of a line', (line) => line.fill(0, 0, 70)],
  ['all but the newline', (line) => line.fill(0, line.length - 1)],
])('a power cut that leaves %s costs only the write that was under way', async (_, tear) => {
  const { machine, data, journal, log } = await usedJournal();
  const noted = join(dirname(log), 'acknowledged');
  const [before, acknowledged] = [readFileSync(log), readFileSync(noted)];
  await append(journal, 4, note('torn'));
  const torn = Buffer.concat([before, tear(readFileSync(log).subarray(before.length))]);
  const keys = async () => (await readState(machine)).all('notes').map(({ id }) => id);
  writeFileSync(log, torn);
  for (const loseNote of [() => writeFileSync(noted, '\0'), () => rmSync(noted)]) {
    loseNote();
    await expect(openJournal(data)).rejects.toThrow('Line 6 of');
  }
  writeFileSync(noted, acknowledged);
  expect(await keys()).toEqual([...'abcd']);
  await append(await openJournal(data), 4, note('e'));
  expect(await keys()).toEqual([...'abcde']);
});

async function restoredWith(changeNote) {
  const { machine, log } = await usedJournal();
  changeNote(join(dirname(log), 'acknowledged'));
  return machine;
}

test.each([
  ['a new journal', testMachine, ''],
  ['a log restored alone', () => restoredWith(rmSync), 'abcd'],
  ['a log restored beside a later note', () => restoredWith((file) => writeFileSync(file, '500')), 'abcd'],
])('a power cut in the first write to %s costs only that write', async (_, prepare, kept) => {
  const machine = await prepare();
  await openJournal(machine.data);
  appendFileSync(logFile(machine.data), '{"seq":'.padEnd(90, '\0'));
  await append(await openJournal(machine.data), kept ? 4 : 1, note('e'));
  expect((await readState(machine)).all('notes').map(({ id }) => id)).toEqual([...kept, 'e']);
});

test('a running relay hands no damaged entry to a browser', async () => {
  const { data, journal, log } = await usedJournal();
  const position = { journalId: (await readLog(data))!.header.journalId, after: 2 };
  expect((await journal.read(position)).entries).toEqual([{ seq: 3, epoch: 1, commandId: null, changes: [note('d')] }]);
  rewrite(log, (text) => text.replace('d 100', 'd 900'));
  await expect(journal.read(position)).rejects.toThrow('Line 5 of');
});

test.each([
  ['changed', (file) => rewrite(file, (text) => text.replace('x 100', 'x 900')), 'One of lines 1 to 2 of'],
  ['cut short', (file) => rewrite(file, (text) => text.slice(0, -30)), 'Line 2 of'],
  ['missing', rmSync, 'is missing'],
])(
  'a month that is %s is left alone, and its changes wait in the log until it is restored',
  async (_, spoil, message) => {
    const { machine, data, journal, month } = await usedJournal();
    await append(journal, 4, note('z', { segment: '2026-12' }), note('x', { segment: '2026-12', row: null }));
    const whole = readFileSync(month);
    spoil(month);
    await compactLog(data, (await readLog(data))!);
    expect((await readLog(data))!.entries).toEqual([]);
    for (const read of [readSegment, checkSegment]) await expect(read(data, '2026-12')).rejects.toThrow(message);
    await expect(readState(machine, true)).rejects.toThrow(message);
    writeFileSync(month, whole);
    expect((await readState(machine, true)).all('notes').map(({ id }) => id)).toEqual([...'yabcdz']);
    await compactLog(data, (await readLog(data))!);
    expect((await readSegment(data, '2026-12')).map(({ key }) => key)).toEqual(['y', 'z']);
  },
);

test('a log that is restored from before a month was begun adds to that month, and loses none of it', async () => {
  const { data, log } = await usedJournal();
  writeFileSync(log, '{"format":1,"journalId":"j","seq":0,"rows":0,"segments":[]}\n');
  await append(await openJournal(data), 1, note('z', { segment: '2026-12' }));
  await compactLog(data, (await readLog(data))!);
  expect((await readSegment(data, '2026-12')).map(({ key }) => key)).toEqual(['x', 'y', 'z']);
});

test("the manual's command accepts a mended log, which is guarded again from its next entry", async () => {
  const { machine, data, log } = await usedJournal();
  rewrite(log, (text) => text.replace('a 100', 'a 900'));
  execSync(/^sed .*"sum".*/m.exec(readFileSync('docs/data.md', 'utf8'))![0], { cwd: dirname(log) });
  await append(await openJournal(data), 4, note('e'));
  expect((await readState(machine)).all('notes').map(({ text }) => text.slice(4))).toEqual([
    'a 900',
    'b 100',
    'c 100',
    'd 100',
    'e 100',
  ]);
  rewrite(log, (text) => text.replace('a 900', 'a 100'));
  await expect(openJournal(data)).rejects.toThrow('One of lines 1 to 6 of');
});
