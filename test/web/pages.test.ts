import { expect, test } from 'vitest';
import { expectAccessibleEveryWay, findFaults } from '../support/accessible.ts';
import { go, putRow, readRows, useApp, waitingNeed } from './app.ts';

const { open, openDemo } = useApp();

/** The page has its heading, and nothing on it has changed for a few frames. */
const settled = (page) =>
  page.evaluate(async () => {
    const shape = () => document.querySelector('main h1') && document.querySelectorAll('main *').length;
    for (let [last, frames] = [null, 0]; frames < 6;) {
      await new Promise(requestAnimationFrame);
      [last, frames] = [shape(), last && last === shape() ? frames + 1 : 0];
    }
  });

/** Usage is one page: each period is seen with the usual grouping, and each grouping with the usual period. */
const isRepeat = (address: string) => /^usage\/(?!30\/)\w+\/(?!project$)/.test(address);

test('every page of the living demo passes axe and fits, in light and dark at 390 and 1280 px', async () => {
  const page = await open('?demo', { viewport: { width: 1280, height: 900 } });
  await page.getByRole('link', { name: /^Needs you \d/ }).waitFor();
  const { id, projectId, missionId } = await waitingNeed(page);
  const goal = (await readRows(page, 'goals')).find(({ health }) => health);
  const [[brief], [sprint], hires, needs] = await Promise.all(
    ['briefs', 'sprints', 'hires', 'needs'].map((table) => readRows(page, table)),
  );
  const call = needs.find(({ subjectId }) => subjectId === goal.id);
  // With a text that comes late. Every place and tab that these link to is added, so a new page is covered unasked.
  const pages = new Map<string, string | RegExp | null>([
    ['', 'On today'],
    [`needs/${id}`, /files? changed/],
    [`needs/${call.id}`, null],
    ['needs/demo-1-1', 'Copy'],
    ['projects/attach', 'Scan'],
    [`projects/${projectId}`, 'Missions'],
    [`missions/${missionId}`, /files? changed/],
    [`goals/${goal.id}`, null],
    [`projects/${projectId}/plan/${brief.id}`, null],
    [`projects/${projectId}/plan/${sprint.id}`, null],
    [`projects/${projectId}/studio/${hires.find(({ handover }) => handover).id}`, null],
    [`projects/${projectId}/knowledge`, 'harbour-data'],
    [`projects/${projectId}/board/8`, null],
    [`needs/${needs.find(({ title }) => title.startsWith('docs-drift')).id}`, null],
    ['goals/new', null],
    ['crew', 'The project has none.'],
    ['crew/duties/security', 'Model and billing'],
    ['connections', 'LinkedIn'],
    ['settings', 'Kept copies'],
    ['sessions', 'Junior'],
    ['usage', 'Tokens'],
    ['nowhere', 'There is no such page'],
  ]);
  for (const [address, text] of pages) {
    await go(page, address);
    if (text) await page.getByRole('main').getByText(text, { exact: true }).first().waitFor();
    await settled(page);
    const links = page.locator('nav a[href^="#/"]');
    for (const link of await links.evaluateAll((all) => all.map(({ hash }) => hash.slice(2).replace(/\/+$/, ''))))
      if (!pages.has(link) && !isRepeat(link)) pages.set(link, null);
    await expectAccessibleEveryWay(page, address);
  }
  const linked = ['floor', 'ledger//spend', `goals/${goal.id}/runs`, 'usage/all/project', 'usage/30/tool'];
  expect([...pages.keys()]).toEqual(expect.arrayContaining(linked));
  await page.keyboard.press('Control+k');
  await expectAccessibleEveryWay(page, 'palette');
}, 600_000);

test('text that looks like some that has passed is measured again on another background', async () => {
  const page = await open('');
  await page.getByText('wheelhouse link').waitFor();
  const faultsOn = async (background: string) => {
    await page.locator('main').evaluate((main, background) => {
      main.innerHTML = `<div style="background: ${background}"><p style="color: #000">Some words</p></div>`;
    }, background);
    return findFaults(page, ['color-contrast']);
  };
  expect(await faultsOn('#fff')).toEqual([]);
  const fault = [expect.stringContaining('Some words')];
  expect([await faultsOn('#222'), await faultsOn('#222')]).toEqual([fault, fault]);

  // A field has no text node, and is measured all the same.
  await page.locator('main').evaluate((main) => {
    main.innerHTML = '<input value="Some words" style="color: #000; background: #222">';
  });
  expect(await findFaults(page, ['color-contrast'])).toEqual(fault);
});

test('an unpaired page says how to get a link, drops a bad one from the address, and offers the demo', async () => {
  const page = await open('');
  await page.getByText('wheelhouse link').waitFor();
  await expectAccessibleEveryWay(page, 'unpaired');

  const problem = { code: 'refused', message: 'That link has been used.' };
  await page.route('**/api/pair', (route) => route.fulfill({ status: 403, json: { problem } }));
  const asked = page.waitForRequest('**/api/pair');
  await page.evaluate(() => void (location.hash = 'pair=used'));
  expect((await asked).postDataJSON()).toEqual({ code: 'used' });
  await page.getByText(problem.message).waitFor();
  expect(page.url()).not.toContain('pair');

  await page.getByRole('link', { name: 'Look around in Demo' }).click();
  await page.getByRole('link', { name: 'Leave Demo' }).click();
  await page.getByRole('heading', { name: 'Pair this browser' }).waitFor();
});

test('markup from a model or a service stays text, and loads nothing', async () => {
  const page = await openDemo();
  const need = await waitingNeed(page);
  const markup = '<img src="/seen.png" onerror="alert(1)"><b>bold</b>';
  const text = `${markup} **kept** ![alt](/seen.png) [run](javascript:alert(1)) [api](/api/x)\n\n<form><input></form>`;
  const mission = (await readRows(page, 'missions')).find(({ id }) => id === need.missionId);
  const findings = [{ severity: 'major', file: markup, line: 1, title: markup, detail: text }];
  await putRow(page, 'missions', {
    ...mission,
    title: markup,
    summary: text,
    review: { ...mission.review, summary: text, findings },
    delivered: { to: 'pull-request', pull: { number: 1, url: 'javascript:alert(1)' } },
  });
  await go(page, `missions/${mission.id}`);

  await expect.poll(() => page.locator('main strong', { hasText: /^kept$/ }).count()).toBe(3);
  expect(await page.getByRole('heading', { level: 1 }).textContent()).toBe(markup);
  expect(await page.getByRole('region', { name: 'What the builder says' }).textContent()).toContain(markup);
  expect(await page.locator('main :is(img, b, [href^="javascript"], [href^="/"]:not(.banner a))').count()).toBe(0);
  expect(await page.locator('.prose :is(form, input)').count()).toBe(0);
});

test('a notice says when code does not load, and offers a reload', async () => {
  const page = await openDemo();
  await page.route('**/assets/usage*.js', (route) => route.abort());
  await go(page, 'usage');
  const notices = page.getByRole('complementary', { name: 'Notices' });
  await notices.getByText('Part of the app did not load').waitFor();
  expect(await notices.getByRole('button', { name: 'Reload' }).count()).toBe(1);
});
