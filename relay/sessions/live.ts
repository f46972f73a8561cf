// Every session as it stands this moment: the transcripts, with what the hooks add, told to each window.
import type { Session, SessionNews } from '../../workers/ports/live-sessions.ts';
import { toProblem } from '../../workers/ports/problem.ts';
import type { ObservedSession } from '../../workers/ports/sessions.ts';
import type { Machine } from '../machine.ts';
import { createHookEvents } from './hooks/events.ts';
import { canListen } from './hooks/files.ts';
import { listenForHooks } from './hooks/listen.ts';
import { withHooks } from './hooks/overlay.ts';
import { createPrompts, type Held, type Prompts } from './hooks/prompts.ts';
import { watchSessions, type SessionWatch } from './watch.ts';

export interface LiveSessions extends Pick<SessionWatch, 'readConversation'> {
  prompts: Prompts;
  /** The newest first. Null until all history has been read. */
  all(): Session[] | null;
  /** The same for counting, without copying the many that no hook has spoken of. */
  current(): ObservedSession[] | null;
  find(id: string): Session | undefined;
  /** Tells what is known so far, then each change, until the result is called. */
  follow(tell: (news: SessionNews) => void): () => void;
  close(): Promise<void>;
}

/** Small enough that a page draws the first batch while the rest are being stored. */
const batchSize = 100;
const terminalPromptMs = 1500;

export function startLiveSessions(machine: Machine): LiveSessions {
  const followers = new Set<(news: SessionNews) => void>();
  const prompts = createPrompts(onHook);
  const events = createHookEvents(prompts, onHook);
  let isComplete = false;

  const watch = watchSessions(machine, ({ sessions, removedIds, complete }) => {
    const hasJustCompleted = complete && !isComplete;
    isComplete = complete;
    for (const held of prompts.held()) if (wasAnsweredInTerminal(held)) held.settle(null);
    tell(followers, sessions, removedIds, hasJustCompleted);
  });

  const dress = (session: ObservedSession): Session =>
    withHooks(session, watch.processOf(session.transcriptIds[0] ?? ''), events, prompts.held());

  function tell(
    listeners: Iterable<(news: SessionNews) => void>,
    changed: ObservedSession[],
    removedIds: string[],
    isAll: boolean,
  ): void {
    for (const listener of listeners) {
      for (let start = 0; start === 0 || start < changed.length; start += batchSize) {
        const isLast = start + batchSize >= changed.length;
        listener({
          sessions: changed.slice(start, start + batchSize).map(dress),
          ...(start > 0 && { isOlder: true }),
          removedIds: start ? [] : removedIds,
          allIds: isAll && isLast ? watch.sessions().map(({ id }) => id) : null,
        });
      }
    }
  }

  function onHook(transcriptId: string): void {
    const session = watch.find(transcriptId);
    if (session) tell(followers, [session], [], false);
  }

  /** The end of the call would say so too, but a command can run for minutes. */
  function wasAnsweredInTerminal({ transcriptId, prompt }: Held): boolean {
    const running = watch.processOf(transcriptId);
    return Boolean(running && (!running.isAlive || (running.answeredAt ?? 0) > prompt.since));
  }

  // Claude Code shows a background junior's prompt only once the hook has returned. The terminal must not be kept dark.
  function releaseUnshown(transcriptId: string): void {
    if (watch.processOf(transcriptId)?.status === 'waiting') return;
    for (const held of prompts.held()) {
      const isDue = Date.now() - held.prompt.since >= terminalPromptMs - 100;
      if (held.transcriptId === transcriptId && held.juniorId && isDue) held.settle(null);
    }
  }

  const receive: typeof events.receive = (...given) => {
    const verdict = events.receive(...given);
    const newest = prompts.held().at(-1);
    if (newest?.juniorId) setTimeout(releaseUnshown, terminalPromptMs, newest.transcriptId).unref();
    return verdict;
  };
  const listening = canListen(machine)
    ? listenForHooks(machine, receive).catch((error) => console.error(`The hooks are off: ${toProblem(error).message}`))
    : undefined;

  return {
    prompts,
    readConversation: watch.readConversation,
    all() {
      watch.catchUp();
      return isComplete ? watch.sessions().map(dress) : null;
    },
    current() {
      const heardOf = new Set([...events.transcriptIds(), ...prompts.held().map(({ transcriptId }) => transcriptId)]);
      const isHeardOf = ({ transcriptIds }: ObservedSession): boolean => transcriptIds.some((id) => heardOf.has(id));
      return isComplete ? watch.sessions().map((session) => (isHeardOf(session) ? dress(session) : session)) : null;
    },
    find(id) {
      watch.catchUp();
      const session = watch.find(id);
      return session && dress(session);
    },
    follow(listener) {
      followers.add(listener);
      tell([listener], watch.sessions(), [], isComplete);
      return () => void followers.delete(listener);
    },
    async close() {
      watch.close();
      await (
        await listening
      )?.();
    },
  };
}
