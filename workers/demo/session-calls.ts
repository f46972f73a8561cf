// The calls on sessions, scripted over the invented ones.
import type { Session } from '../ports/live-sessions.ts';
import { Failure } from '../ports/problem.ts';
import type { ConversationEntry } from '../ports/sessions.ts';
import type { Database } from '../store/database.ts';
import { oneLine } from '../text/words.ts';
import { groupUsage } from '../usage/group.ts';
import { inventConversation, inventUsage, type Said } from './conversations.ts';
import type { Say, DemoCalls } from './parts.ts';
import { commitWith, patchBetween } from './repository.ts';

type StartJob = (key: string, work: (say: Say) => unknown) => Promise<unknown>;

const answerLines = [
  'Understood.',
  'This is the demo, so no model read that.',
  'A real session would carry on from here.',
];
const hookLines = ['  "hooks": {', '    "PermissionRequest": ["…"]', '  },'];

function refuse(what: string): never {
  throw new Failure('refused', `The demo’s sessions are invented, so there is no ${what} to open.`);
}

export function demoSessionCalls(sessions: Database['sessions'], startJob: StartJob): DemoCalls {
  const written = new Map<string, ConversationEntry[]>();
  let hasHooks = false;

  async function find(id: string): Promise<Session | Session['juniors'][number]> {
    const found = (await sessions.toArray()).flatMap((each) => [each, ...each.juniors]).find((each) => each.id === id);
    if (!found) throw new Failure('not-found', 'There is no such session: choose one from the list.');
    return found;
  }
  const conversationOf = async (id: string): Promise<ConversationEntry[]> =>
    written.get(id) ?? inventConversation(await find(id));

  async function write(id: string, said: Said, change: Partial<Session>): Promise<void> {
    const [entries, at] = [await conversationOf(id), Date.now()];
    written.set(id, [...entries, { ...said, id: `${entries.length}`, at }]);
    await sessions.update(id, { ...change, lastActivityAt: at });
  }

  /** Gives the key of the answer's output. */
  async function carryOn(id: string, said: Said, prompts: Session['prompts'] = []): Promise<string> {
    await write(id, said, { turn: 'open', pending: null, prompts, liveness: 'live', promptedAt: Date.now() });
    const key = `reply/${crypto.randomUUID()}`;
    void startJob(key, async (say) => {
      for (const line of answerLines) await say(line);
      const text = answerLines.join(' ');
      await write(id, { kind: 'agent', text }, { turn: 'finished', lastSaid: text });
    });
    return key;
  }

  const planHooks: NonNullable<DemoCalls['hooks.plan']> = ({ install }) => {
    const [sign, before, after] = install ? ['+', 1, 4] : ['-', 4, 1];
    const lines = hookLines.map((line) => sign + line).join('\n');
    const patch = `--- a/settings.json\n+++ b/settings.json\n@@ -1,${before} +1,${after} @@\n {\n${lines}\n`;
    return { file: '~/.claude/settings.json', installed: hasHooks, patch: install === hasHooks ? '' : patch };
  };

  return {
    'session.read': async ({ id }) => ({ entries: (await conversationOf(id)).toReversed(), earlier: null }),
    async 'session.search'({ text }) {
      const words = text.toLowerCase().split(/\s+/);
      const hits = (await sessions.reverse().sortBy('lastActivityAt')).slice(0, 30).flatMap((session) => {
        const { id, title, project, lastActivityAt: at } = session;
        const found = (written.get(id) ?? inventConversation(session))
          .flatMap((entry) =>
            (entry.kind === 'call' ? [entry.line] : entry.text.split('\n')).map((line) => ({
              line,
              entryId: entry.id,
            })),
          )
          .find(({ line }) => words.every((word) => line.toLowerCase().includes(word)));
        return found
          ? [{ id, title, project, at, excerpt: oneLine(found.line), place: { entryId: found.entryId } }]
          : [];
      });
      return { hits, complete: true };
    },
    'usage.read': async (query) => groupUsage(inventUsage(await sessions.toArray(), Date.now()), query),
    'session.changes': () => ({ patch: patchBetween(commitWith([]), commitWith(['build', 'fix'])), cut: false }),
    async 'session.reply'({ id, text }) {
      const session = await sessions.get(id);
      if (session?.prompts.length) throw new Failure('conflict', 'The session is asking something: answer that first.');
      const key = await carryOn(id, { kind: 'person', text });
      return session?.liveness === 'ended' ? { by: 'resume', outputKey: key } : { by: 'terminal', outputKey: null };
    },
    async 'session.answer'({ promptId, allow, answers, message }) {
      const session = await sessions.filter(({ prompts }) => prompts.some(({ id }) => id === promptId)).first();
      if (!session) throw new Failure('conflict', 'That has been answered already.');
      const chosen = answers ? `You answered: ${Object.values(answers).join('; ')}` : 'You allowed it.';
      const text = allow ? chosen : `You denied it. ${message ?? ''}`.trim();
      await carryOn(
        session.id,
        { kind: 'notice', text },
        session.prompts.filter(({ id }) => id !== promptId),
      );
      return null;
    },
    'session.go': () => refuse('terminal'),
    'session.open-file': () => refuse('file'),
    'hooks.plan': planHooks,
    async 'hooks.apply'(change) {
      const plan = await planHooks(change);
      hasHooks = change.install;
      return { ...plan, installed: hasHooks };
    },
  };
}
