// One connection's worth of hosting, the same in a window's worker and in the keeper:
// follow the journal, and run an engine for as long as the relay grants the lease.
import { createEngine, type Engine } from '../engine/engine.ts';
import type { Call, CommandEnvelope } from '../ports/calls.ts';
import { systemClock, type Clock } from '../ports/clock.ts';
import type { EngineStatus } from '../ports/engine.ts';
import type { SessionNews } from '../ports/live-sessions.ts';
import { attempt, toProblem, type Problem } from '../ports/problem.ts';
import { heartbeatMs, type FromRelay, type ToRelay } from '../ports/wire.ts';
import { createOlderSessions, mirrorSessions } from '../sessions/mirror.ts';
import type { Database } from '../store/database.ts';
import { applyEntries, catchUp } from '../store/replica.ts';
import { createLink } from './link.ts';

export interface HostOptions {
  database: Database;
  build: string;
  clock?: Clock;
  /** Runs before the lease is first asked for. Once it calls `onReadable`, another engine's entries are applied. */
  prepare?(call: Call, onReadable: () => void): Promise<void>;
  post(message: ToRelay): void;
  /** This connection can do no more. The caller closes it. */
  onBroken(problem: Problem): void;
}

export interface Host {
  call: Call;
  /** Resolves once the database holds every entry received so far. */
  synced(): Promise<void>;
  receive(message: FromRelay): void;
  close(): void;
}

export function createHost({ database, build, clock = systemClock, prepare, post, onBroken }: HostOptions): Host {
  const link = createLink(post);
  const call = link.callAs(null);
  let engine: Engine | null = null;
  let closed = false;
  let isPreparing = false;
  let olderSessions = prepare && createOlderSessions();
  let queue = Promise.resolve();

  const breakOff = (error: unknown): void => (closed ? undefined : onBroken(toProblem(error)));
  /** Messages are handled in the order they came. */
  const inOrder = (work: () => unknown): void => void (queue = queue.then(work).then(() => undefined, breakOff));

  /** IndexedDB keeps these in order, and they must not wait behind the journal. */
  const mirror = (news: SessionNews): void =>
    void mirrorSessions(database, olderSessions?.keepFrom(news) ?? news).catch(breakOff);

  function endPreparing(): void {
    const kept = olderSessions?.asNews();
    [isPreparing, olderSessions] = [false, undefined];
    // The next connection is told them all again.
    if (!closed) kept?.forEach(mirror);
  }

  async function askForLease(): Promise<void> {
    if (isPreparing) return;
    engine?.stop();
    engine = null;
    const lease = await call('lease.ask', { build });
    await catchUp(database, call);
    if (!lease || closed) return;
    const leased = link.callAs(lease.epoch);
    const onStatus = (status: EngineStatus): void =>
      // The relay announces a lost lease itself, so a refused beat needs no handling.
      void leased('lease.beat', status).catch(() => undefined);
    const checked: Call = (name, input) =>
      leased(name, input).catch((error: unknown) => {
        // An entry out of sequence means that this database missed one. Connecting again catches it up.
        if (name === 'journal.append' && toProblem(error).code === 'lease-lost' && engine === started) breakOff(error);
        throw error;
      });
    const started = createEngine({ ...lease, database, call: checked, now: clock.now, onStatus });
    engine = started;
    await started.tick();
  }

  async function begin(): Promise<void> {
    if (!prepare) return askForLease();
    isPreparing = true;
    let onReadable!: () => void;
    const readable = new Promise<true>((resolve) => (onReadable = () => resolve(true)));
    const prepared = prepare(call, onReadable).then(endPreparing);
    if (await Promise.race([readable, prepared])) prepared.then(() => inOrder(askForLease), breakOff);
    else await askForLease();
  }

  async function runCommand(command: CommandEnvelope): Promise<void> {
    const running = engine;
    if (!running) return;
    const outcome = await attempt(() => running.run(command));
    // Otherwise the relay hands the command to the next holder.
    if (running === engine) post({ type: 'command-done', commandId: command.id, outcome });
  }

  const stopBeating = clock.every(heartbeatMs, () => engine?.tick().catch(breakOff));
  inOrder(begin);

  return {
    call,
    synced: () => queue,
    receive(message) {
      if (message.type === 'reply') link.settle(message);
      else if (message.type === 'sessions') mirror(message.news);
      else if (message.type === 'lease-free') inOrder(askForLease);
      else if (message.type === 'command') inOrder(() => void runCommand(message.command));
      else inOrder(async () => (await applyEntries(database, [message.entry])) || catchUp(database, call));
    },
    close() {
      closed = true;
      stopBeating();
      engine?.stop();
      engine = null;
      link.close();
    },
  };
}
