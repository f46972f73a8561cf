import { proxy, wrap } from 'comlink';
import { createContext } from 'svelte';
import type { LinkState, Session, WorkerClient } from '../../workers/host/client.ts';
import EngineWorker from '../../workers/host/worker.ts?worker';
import type { CommandInput, EngineCommand } from '../../workers/ports/commands.ts';
import type { Outcome } from '../../workers/ports/problem.ts';
import { databaseNames, openDatabase, type Database } from '../../workers/store/database.ts';
import { Calm } from './calm.svelte.ts';
import { isDemoAddress } from './kept-text.svelte.ts';
import { Notices } from './notices.svelte.ts';
import { Router } from './router.svelte.ts';
import { Updates } from './updates.svelte.ts';

/** What every page shares: the store to read, the worker to ask, and the address. */
export class App {
  readonly router = new Router();
  readonly notices = new Notices();
  readonly calm = new Calm();
  readonly updates = new Updates();
  readonly isDemo = isDemoAddress;
  readonly database: Database = openDatabase(databaseNames[isDemoAddress ? 'demo' : 'relay']);
  // Comlink's own types lose the link between a command's name and its input.
  readonly worker = wrap(new EngineWorker()) as unknown as WorkerClient;
  link = $state<LinkState>('connecting');
  /** The browser's offer to install the app, which comes once, soon after the page loads. */
  installOffer = $state.raw<{ prompt(): Promise<unknown> } | null>(null);
  /** Ticks each second while the window can be seen, and otherwise often enough to notice a stall. */
  now = $state(Date.now());

  constructor() {
    setInterval(() => {
      if (!document.hidden || Date.now() - this.now > 30_000) this.now = Date.now();
    }, 1000);
    addEventListener('beforeinstallprompt', (offer) => (this.installOffer = offer as never));
  }

  async open(session: Session | null): Promise<void> {
    const onState = proxy((state: LinkState) => (this.link = state));
    if (session)
      await this.worker
        .open(session, onState)
        .catch(({ message }: Error) => this.notices.fail({ code: 'failed', message }));
    else this.link = 'unpaired';
  }

  send: WorkerClient['send'] = async (name, input) => {
    const outcome = await this.worker.send(name, $state.snapshot(input) as typeof input);
    if (outcome.ok && this.link === 'offline') this.notices.say('Kept here until the relay is back.');
    return outcome;
  };

  /** Shows a failure as a notice, for controls that have no place of their own for one. */
  async report<T>(work: Promise<Outcome<T>>, done?: string): Promise<Outcome<T>> {
    const outcome = await work;
    if (!outcome.ok) this.notices.fail(outcome.problem);
    else if (done) this.notices.say(done);
    return outcome;
  }

  /** Sends a command, reports how it went, and answers whether it applied. */
  async act<N extends EngineCommand>(name: N, input: CommandInput<N>, done?: string): Promise<boolean> {
    return (await this.report(this.send(name, input), done)).ok;
  }
}

export const [useApp, provideApp] = createContext<App>();
