import type { Session, SessionNews } from '../ports/live-sessions.ts';
import type { Database } from '../store/database.ts';
import { isSame } from '../values/is-same.ts';

/** Makes the `sessions` table equal to what the relay tells. A row that is already right is not written. */
export function mirrorSessions(database: Database, { sessions, removedIds, allIds }: SessionNews): Promise<void> {
  const table = database.sessions;
  return database.transaction('rw', table, async () => {
    const stored = await table.bulkGet(sessions.map(({ id }) => id));
    const changed = sessions.filter((session, index) => !isSame(session, stored[index]));
    if (changed.length) await table.bulkPut(changed);
    const kept = new Set(allIds);
    const gone = allIds ? (await table.toCollection().primaryKeys()).filter((id) => !kept.has(id)) : removedIds;
    if (gone.length) await table.bulkDelete(gone);
  });
}

/** Thousands of old sessions would hold up all else that a new browser has to store. */
export interface OlderSessions {
  /** Gives the part of the news that cannot wait. */
  keepFrom(news: SessionNews): SessionNews;
  /** Those that no later news has spoken of. */
  asNews(): SessionNews[];
}

export function createOlderSessions(): OlderSessions {
  const batches: Session[][] = [];
  const current = new Map<string, Session>();
  return {
    keepFrom(news) {
      for (const id of news.removedIds) current.delete(id);
      for (const session of news.sessions) {
        if (news.isOlder) current.set(session.id, session);
        else current.delete(session.id);
      }
      if (!news.isOlder) return news;
      batches.push(news.sessions);
      return { ...news, sessions: [] };
    },
    asNews: () =>
      batches.map((batch) => ({
        sessions: batch.filter((session) => current.get(session.id) === session),
        removedIds: [],
        allIds: null,
      })),
  };
}
