// A browser whose database is on disk, as a person's is, and which holds all of the journal.
import { join } from 'node:path';
import { chromium, type Page } from 'playwright-core';
import { browserFlags } from '../../../relay/browse/flags.ts';
import { databaseNames } from '../../../workers/store/database.ts';
import { unfinishedId } from '../../../workers/store/format.ts';
import { findChromium } from '../../support/browser.ts';

/** Chromium stores a few thousand rows a second, and the largest store has a million. */
const patienceMs = 1_200_000;

async function awaitHistory(page: Page) {
  await page.evaluate(
    async ([name, unfinishedId, patienceMs]) => {
      const until = Date.now() + patienceMs;
      const database = await new globalThis[Symbol.for('Dexie')](name).open();
      for (;;) {
        const { journalId, segments } = await database.table('position').get('position');
        if (journalId !== unfinishedId && !segments.length) break;
        if (Date.now() > until) throw new Error('The history did not load.');
        await new Promise((resolve) => setTimeout(resolve, 100));
      }
      database.close();
    },
    [databaseNames.relay, unfinishedId, patienceMs] as const,
  );
}

interface Restoring {
  /** Runs once it is connected. */
  meanwhile?(page: Page, elapsed: () => number): Promise<void>;
}

/** Pairs a new profile. The time is until it has all history. The caller closes it. */
export async function restoreWindow(world, { meanwhile }: Restoring = {}) {
  const context = await chromium.launchPersistentContext(join(world.machine.home, 'profile'), {
    ...{ executablePath: findChromium(), args: browserFlags },
    ...{ serviceWorkers: 'block', viewport: { width: 1280, height: 800 } },
  });
  context.setDefaultTimeout(patienceMs);
  try {
    const page = context.pages()[0]!;
    const start = performance.now();
    await page.goto(world.relay().link);
    await page.getByText('Connected', { exact: true }).waitFor();
    await meanwhile?.(page, () => performance.now() - start);
    await awaitHistory(page);
    return { page, restoredMs: performance.now() - start, close: () => context.close() };
  } catch (error) {
    await context.close();
    throw error;
  }
}
