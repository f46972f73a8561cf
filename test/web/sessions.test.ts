import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { inventSessions } from '../../workers/demo/sessions.ts';
import { nameOf } from '../../workers/sessions/names.ts';
import { typeAtOnce } from '../support/browser.ts';
import { go, putRow, readRows, useApp } from './app.ts';

const { openDemo } = useApp();
const [permission, finished, question, letGo] = [1, 3, 7, 11].map((index) => `demo-1-${index}`);
const rowOf = async (page, id: string) => (await readRows(page, 'sessions')).find((row) => row.id === id);
const button = (page, name: string) => page.getByRole('main').getByRole('button', { name, exact: true });
const whenArmed = (page, name: string) => button(page, name).click({ trial: true });

test('the queue is cleared by keyboard, and a prompt that arrives amid typing takes nothing', async () => {
  const page = await openDemo();
  const { keyboard } = page;
  await go(page, 'needs');
  const entries = page.getByRole('list', { name: 'Queue' }).getByRole('link');
  await page.getByLabel('Your own answer').fill('On disk');
  const [first, second] = await entries.allTextContents();
  expect(first).toMatch(/Hand up.*\d+m.*Where should the export be kept\?/s);
  expect(second).toMatch(/Hand up.*\d+m.*Allow Bash: npm run migrate/s);
  expect(await page.getByRole('list', { name: 'Waiting' }).innerText()).toBe('2 hands up\n1 stalled\n3 for review');
  expect(await page.title()).toContain('(6)');
  expect(page.url()).toContain(question);
  await button(page, 'Answer').click();
  await page.getByText('You answered: On disk').waitFor();

  await entries.filter({ hasText: 'Allow Bash' }).click();
  await whenArmed(page, 'Allow');
  // Meant for a text box that did not have the focus.
  await typeAtOnce(page, 'had');
  // Keys count again after a second with none astray.
  await page.waitForTimeout(1100);
  expect((await rowOf(page, permission)).prompts).toHaveLength(1);
  await keyboard.press('a');
  await page.getByText('You allowed it.').waitFor();

  await go(page, `needs/${finished}`);
  await page.getByRole('heading', { name: nameOf(finished) }).waitFor();
  await keyboard.type('1add a test');
  const box = page.getByRole('textbox', { name: 'Reply' });
  await page.reload();
  expect(await box.inputValue()).toBe('add a test');
  await whenArmed(page, 'Bench');
  await box.focus();
  const session = await rowOf(page, finished);
  const markup = '<img src="/seen.png"><b>bold</b>';
  const input = JSON.stringify({ command: `echo ${markup}\u202e\u200b\rrm -r x`, [markup]: [1] });
  const prompts = [{ id: 'late', tool: 'Bash', input, questions: [], since: Date.now() }];
  await putRow(page, 'sessions', { ...session, title: markup, prompts });
  const card = page.getByRole('region', { name: 'Permission' });
  await card.waitFor();
  await keyboard.press('Enter');
  await page.getByRole('alert').getByRole('button', { name: 'Go to session' }).waitFor();
  expect(await box.evaluate((each) => [each.value, each === document.activeElement])).toEqual(['add a test', true]);
  expect((await rowOf(page, finished)).prompts).toEqual(prompts);
  expect(await card.locator('dd').first().textContent()).toBe(`echo ${markup}U+202E U+200B U+000Drm -r x`);
  expect(await page.locator('main :is(img, b)').count()).toBe(0);

  await putRow(page, 'sessions', session);
  await card.waitFor({ state: 'detached' });
  await keyboard.press('Escape');
  await keyboard.press('2');
  await expect.poll(() => page.url()).not.toContain(finished);
  await whenArmed(page, 'Bench');
  const next = page.url().split('/').at(-1);
  await keyboard.press('3');
  await expect
    .poll(() => readRows(page, 'decisions'))
    .toContainEqual(expect.objectContaining({ id: next, kind: 'benched' }));

  await keyboard.press('Control+k');
  await keyboard.type('go ahead');
  await page.getByRole('option', { name: /Yes, go ahead\./ }).waitFor();
  await keyboard.press('Enter');
  await expect.poll(() => page.url()).toContain(`sessions/${finished}`);
  await page.getByRole('heading', { name: 'Session', exact: true }).waitFor();
  expect(await page.evaluate(() => document.documentElement.scrollWidth - innerWidth)).toBeLessThanOrEqual(0);
  await page.locator('.conversation [aria-current]').getByText('Yes, go ahead.').waitFor();
  await keyboard.press('1');
  await keyboard.press('Enter');
  await page.getByRole('group', { name: 'conversation' }).getByText('add a test').waitFor();
  await expect.poll(() => box.inputValue()).toBe('');
  await page.locator('.hljs-keyword').first().waitFor();
  await button(page, 'src/settings.ts:42').click();
  await page.getByText('there is no file to open').waitFor();
});

test('the deck, Usage, the hooks and Prove this branch', async () => {
  const page = await openDemo({ timezoneId: 'Asia/Kolkata' });
  await go(page, 'sessions');
  await page.getByRole('combobox', { name: 'State' }).selectOption('let-go');
  await button(page, `Recall ${nameOf(letGo)}`).click();
  await page.getByText('No session matches').waitFor();
  await page.getByRole('combobox', { name: 'State' }).selectOption('');
  await page.getByRole('searchbox').fill('DEMO-1-2-junior');
  await expect.poll(() => page.locator('tbody tr').count()).toBe(3);
  await page.getByRole('searchbox').fill('');
  await button(page, 'Project').click();
  const projects = await page.locator('td.project').evaluateAll((cells) => cells.map(({ title }) => title));
  expect(projects).toEqual(projects.toSorted());

  await putRow(page, 'sessions', { ...inventSessions(1, 9, Date.now())[0], model: 'mystery', title: '=1+1' });
  await go(page, 'usage/7/model');
  const mystery = page.getByRole('row', { name: /mystery/ });
  await mystery.waitFor();
  expect(await page.getByRole('main').textContent()).not.toContain('$');
  await page.getByLabel('Show cost').check();
  await page.getByText(/list-price estimate as of \d{4}-/).waitFor();
  await mystery.getByText('no data').waitFor();
  await putRow(page, 'sessions', {
    ...inventSessions(1, 8, Date.now())[0],
    model: 'newcomer',
    lastActivityAt: Date.now(),
  });
  await page.getByRole('row', { name: /newcomer/ }).waitFor();
  await page.getByRole('link', { name: 'By session' }).click();
  const [download] = await Promise.all([page.waitForEvent('download'), button(page, 'Export CSV by session').click()]);
  expect(readFileSync(await download.path(), 'utf8')).toMatch(/^session,title,input.*\ndemo-9-0,'=1\+1,\d+/s);

  await go(page, 'settings');
  await button(page, 'Install…').click();
  await page.getByRole('dialog').getByText('PermissionRequest').waitFor();
  await button(page, 'Install hooks').click();
  await button(page, 'Remove…').waitFor();

  await go(page, `sessions/${finished}`);
  await button(page, 'Prove').click();
  await expect.poll(() => page.getByLabel('What it is meant to do').inputValue()).toContain('Keep the change small');
  await button(page, 'Prove this branch').click();
  await page.getByRole('button', { name: 'Attach and prove' }).click();
  const { project } = await rowOf(page, finished);
  const proof = async () => (await readRows(page, 'missions')).find(({ proves }) => proves === project);
  await expect.poll(proof).toMatchObject({ intent: expect.stringContaining('Keep the change small') });
  const requirements = [{ id: 'R1', text: 'It exports.', state: 'broken', evidence: 'No file came.' }];
  await putRow(page, 'missions', {
    ...(await proof()),
    id: 'judged',
    state: 'blocked',
    requirements,
    createdAt: Date.now(),
  });
  await button(page, `Send the findings to ${nameOf(finished)}`).click();
  await button(page, 'Conversation').click();
  await page.getByRole('group', { name: 'conversation' }).getByText('R1 is broken: It exports.').waitFor();
});
