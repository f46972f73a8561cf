// A reviewed branch of 20,000 changed lines, scrolled at 6,000 pixels a second near its start, middle and end.
import type { Page } from 'playwright-core';
import { git, writeFiles } from '../../support/machine.ts';
import { seeded } from '../../support/seeded.ts';
import { timeFrames } from '../frame-times.ts';

export const diffLines = 20_000;
const [files, lineHeight] = [40, 20];

export async function reviewLargeBranch({ machine, folder, attach, finish }, lines: number, seed: number) {
  const linesEach = lines / files;
  const { words, pick, int } = seeded(seed);
  const line = () => `const ${words(1)}${int(0, 999)} = ${pick(['await ', ''])}read('${words(3)}', ${int(0, 99)});`;
  const file = (_, index: number) => [
    `src/part-${index}.js`,
    `${Array.from({ length: linesEach }, line).join('\n')}\n`,
  ];
  git(machine, folder, 'switch', '-c', 'large');
  writeFiles(folder, Object.fromEntries(Array.from({ length: files }, file)));
  git(machine, folder, 'add', '.');
  git(machine, folder, 'commit', '-m', 'Add a great deal');
  git(machine, folder, 'switch', '-');
  const projectId = await attach();
  const { subjectId } = await finish('duty.run', { projectId, duty: 'review', work: 'large', publish: false });
  return { projectId, subjectId };
}

export async function scrollDiff(page: Page, world, seed: number, lines = diffLines) {
  const { projectId, subjectId } = await reviewLargeBranch(world, lines, seed);
  await page.goto(world.relay().link);
  await page.getByText('Connected', { exact: true }).waitFor();
  await page.evaluate((hash) => void (location.hash = hash), `#/projects/${projectId}/reports/${subjectId}`);
  const filesShown = parseInt((await page.getByText(/\d+ files changed/).textContent())!);
  if (filesShown !== files || (await page.getByText('too large to show whole').isVisible()))
    throw new Error(`The page has ${filesShown} of ${files} files.`);
  await page.locator('.sheet [class^=hljs]').first().waitFor({ state: 'attached' });
  const height = await page.evaluate(() => document.documentElement.scrollHeight);
  if (height < lines * lineHeight) throw new Error('The diff is not shown whole.');

  return async function play(places = 3) {
    const gaps: number[] = [];
    for (const start of [0, 0.45, 0.9].slice(0, places)) {
      await page.evaluate((top) => scrollTo(0, top), start * height);
      // A jump is not a scroll.
      await timeFrames(page, 20);
      gaps.push(...(await timeFrames(page, 240, 100)));
    }
    return gaps;
  };
}
