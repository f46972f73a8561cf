import '@fontsource-variable/inter/wght.css';
import './styles/tokens.css';
import './styles/base.css';
import './styles/controls.css';
import './styles/layout.css';
import { mount } from 'svelte';
import { App } from './app/app.svelte.ts';
import { codeInAddress, pairFromAddress, readSession, reopenOnPairing } from './app/session.ts';
import { reloadFromRelay } from './app/updates.svelte.ts';
import Root from './shell/root.svelte';

async function start(): Promise<void> {
  // The worker loads and the database opens while the relay is asked.
  const app = new App();
  reopenOnPairing((problem) => app.notices.fail(problem));
  // Many parts load on first use, and one that fails to would leave only a gap.
  addEventListener('vite:preloadError', () =>
    app.notices.fail(
      { code: 'unavailable', message: 'Part of the app did not load: check that the relay is running.' },
      { title: 'Reload', run: reloadFromRelay },
    ),
  );
  // A failure shows in the first query.
  const opened = codeInAddress() !== undefined && app.database.open().catch(() => undefined);
  const pairing = await pairFromAddress();
  const told = app.open(readSession());
  if (pairing?.ok === false) app.notices.fail(pairing.problem);
  // Each index of a new database, and the worker's first message, would wait its turn behind the drawing of the page.
  await Promise.race([opened && Promise.all([opened, told]), new Promise((resolve) => setTimeout(resolve, 200))]);
  mount(Root, { target: document.body, props: { app } });
}

void start();
