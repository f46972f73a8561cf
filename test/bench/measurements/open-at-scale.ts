// From a reload to a Home that has its next step and its lists, and an engine that is connected.
import { createWorld } from '../../support/world.ts';
import type { Measure } from '../frame.ts';
import { inventRows, largeCounts, scaled } from '../large/invent-rows.ts';
import { restoreWindow } from '../large/large-window.ts';
import { samplesFor, writeJournal } from '../large/large-world.ts';
import { median } from '../usage-rounds.ts';

/** The scripts are compiled in these, and the browser tidies the database that it has just written. */
const warmingRounds = 4;

function noteWhenUsable() {
  globalThis.usableAt = new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      const hasLists = document.querySelector('[aria-label=Next] h2') && document.querySelector('main .panel li');
      if (!hasLists || !document.body.textContent.includes('Connected')) return;
      observer.disconnect();
      requestAnimationFrame(() => resolve(performance.now()));
    });
    observer.observe(document, { subtree: true, childList: true, characterData: true });
  });
}

/** Each scale has a relay and a browser of its own. They take turns, so that a busy moment slows them all. */
export async function timeReloads(seed: number, scales: number[], rounds: number) {
  const opened: { close(): Promise<unknown> }[] = [];
  try {
    const pages = [];
    for (const scale of scales) {
      const world = await createWorld({ hasRemote: false });
      opened.unshift(world);
      const counts = scaled({ runs: largeCounts.runs, cards: largeCounts.cards }, scale);
      const rows = inventRows(await samplesFor(world), counts, seed);
      writeJournal(world.machine.data, scale ? rows : { ...rows, runs: [], cards: [] });
      await world.restart();
      const window = await restoreWindow(world);
      opened.unshift(window);
      const [runs, cards] = await window.page.evaluate(async () => {
        const database = await new globalThis[Symbol.for('Dexie')]('wheelhouse').open();
        return Promise.all(['runs', 'cards'].map((name) => database.table(name).count()));
      });
      if (runs < counts.runs || cards < counts.cards)
        throw new Error(`The browser has only ${runs} runs and ${cards} cards.`);
      await window.page.addInitScript(noteWhenUsable);
      pages.push(window.page);
    }
    const times = pages.map((): number[] => []);
    for (let round = 0; round < warmingRounds + rounds; round++) {
      for (const [index, page] of pages.entries()) {
        await page.reload();
        times[index]!.push(await page.evaluate(() => globalThis.usableAt));
        await page.waitForTimeout(300);
      }
    }
    return times.map((each) => median(each.slice(warmingRounds)));
  } finally {
    for (const each of opened) await each.close();
  }
}

export const measure: Measure = async ({ seed }) => {
  const [ours, peer] = await timeReloads(seed, [1, 0], 15);
  return { ours, peer, unit: 'ms', met: ours <= peer * 1.25 };
};
