// Folders are opened with EXAMINE and bodies fetched with PEEK, so reading changes no flag.
import type { FetchMessageObject, ImapFlow, ListResponse } from 'imapflow';
import pLimit from 'p-limit';
import { Failure } from '../../../workers/ports/problem.ts';
import type { Visit } from '../driver.ts';
import { headerNames, inbox, isNamedAsBin, messageGone, mostSourceBytes, notAnId } from '../mailbox.ts';
import type { Folder, Mailbox, MessageHead } from '../mailbox.ts';
import { connect, connectionOptions, imapFailure } from './connect.ts';

export interface ImapMailbox extends Mailbox {
  counts(folder: string): Promise<{ messages: number | null; unread: number | null }>;
}

const headQuery = { flags: true, internalDate: true, headers: headerNames };
const hasUse = ({ specialUse, flags }: ListResponse, ...uses: string[]): boolean =>
  uses.some((use) => specialUse === use || flags.has(use));

function roleOf(folder: ListResponse, all: ListResponse[]): Folder['role'] {
  const isWithin = (other: ListResponse): boolean =>
    `${folder.path}${folder.delimiter}`.startsWith(other.path + other.delimiter);
  if (isNamedAsBin(folder.path) || all.some((other) => hasUse(other, '\\Trash', '\\Junk') && isWithin(other)))
    return 'bin';
  if (hasUse(folder, '\\Sent', '\\Drafts') || /(^|[/.])outbox$/i.test(folder.path)) return 'outgoing';
  return folder.path === inbox ? 'inbox' : hasUse(folder, '\\Archive') ? 'archive' : 'other';
}

/** A UID means something only with its folder and that folder's UIDVALIDITY, so an id holds all three. */
function toHead(client: ImapFlow, { uid, flags, internalDate, headers }: FetchMessageObject): MessageHead {
  const { path, uidValidity } = client.mailbox || { path: '', uidValidity: 0 };
  const at = internalDate ? new Date(internalDate).getTime() : null;
  return { id: `${path}/${uidValidity}/${uid}`, at, isUnread: !flags?.has('\\Seen'), headers: headers ?? '' };
}

async function openAt(client: ImapFlow, id: string, readOnly = true): Promise<string> {
  const [, folder, validity, uid] = /^(.+)\/(\d+)\/([1-9]\d{0,9})$/.exec(id) ?? [];
  if (!folder || !uid) throw notAnId();
  if (String((await client.mailboxOpen(folder, { readOnly })).uidValidity) !== validity) throw messageGone();
  return uid;
}

async function fetchOne(client: ImapFlow, id: string, query: object): Promise<FetchMessageObject> {
  const message = await client.fetchOne(await openAt(client, id), query, { uid: true });
  if (!message) throw messageGone();
  return message;
}

/** IMAP4rev2 has both built in, and need not name them. */
const canMoveOne = ({ capabilities, enabled }: ImapFlow): boolean =>
  ['MOVE', 'UIDPLUS'].some((name) => capabilities.has(name)) ||
  enabled.has('IMAP4REV2') ||
  (capabilities.has('IMAP4rev2') && !capabilities.has('IMAP4rev1'));

async function moveTo(client: ImapFlow, id: string, folder: string): Promise<void> {
  // Without either, the only way to finish a move also removes whatever else is marked as deleted.
  if (!canMoveOne(client))
    throw new Failure('refused', 'This server cannot move one message safely, so nothing was done.');
  await fetchOne(client, id, { flags: true });
  if (!(await client.list()).some(({ path }) => path === folder)) await client.mailboxCreate(folder);
  const uid = await openAt(client, id, false);
  if (!(await client.messageMove(uid, folder, { uid: true })))
    throw new Failure('failed', 'The server did not confirm the move.');
}

async function folderFor(client: ImapFlow, uses: string[], usual: string): Promise<string> {
  const all = await client.list();
  const found = uses.map((use) => all.find((folder) => hasUse(folder, use))).find(Boolean);
  return found?.path ?? (await client.mailboxCreate(usual)).path;
}

/** It connects on first use, and again if the server has hung up while a model was thinking. */
export function openImap({ values, signal }: Pick<Visit, 'values' | 'signal'>): ImapMailbox {
  const options = connectionOptions(values);
  const closing = new AbortController();
  const ended = AbortSignal.any([signal, closing.signal]);
  let open: ImapFlow | null = null;
  const inTurn = pLimit(1);

  /** One at a time, since a connection has one folder open. */
  function using<T>(work: (client: ImapFlow) => Promise<T>): Promise<T> {
    const result = inTurn(async () => work(open?.usable ? open : (open = await connect(options, ended))));
    return result.catch((error: unknown) => Promise.reject(imapFailure(error, String(options.host))));
  }

  return {
    counts: (folder) =>
      using(async (client) => {
        const { messages = null, unseen = null } =
          (await client.status(folder, { messages: true, unseen: true })) || {};
        return { messages, unread: unseen };
      }),
    folders: () =>
      using(async (client) =>
        (await client.list()).flatMap((folder, _, all) =>
          folder.flags.has('\\Noselect') ? [] : { name: folder.path, role: roleOf(folder, all) },
        ),
      ),
    search: ({ folder, isUnread, since, from, isFromList, skip, most }) =>
      using(async (client) => {
        await client.mailboxOpen(folder, { readOnly: true });
        const query = {
          ...{ deleted: false, ...(isUnread && { seen: false }), ...(since && { since: new Date(since) }) },
          ...{ ...(from && { from }), ...(isFromList && { header: { 'list-unsubscribe': true } }) },
        };
        const uids = await client.search(query, { uid: true });
        if (!uids) throw new Failure('refused', 'The server refused that search.');
        const page = uids.sort((a, b) => b - a).slice(skip, skip + most);
        const messages = page.length ? await client.fetchAll(page, headQuery, { uid: true }) : [];
        // Among them the server also tells of flags that another program has just changed.
        const heads = messages
          .filter(({ headers }) => headers)
          .sort((a, b) => b.uid - a.uid)
          .map((message) => toHead(client, message));
        return { heads, hasMore: uids.length > skip + most };
      }),
    head: (id) => using(async (client) => toHead(client, await fetchOne(client, id, headQuery))),
    source: (id) =>
      using(
        async (client) =>
          (await fetchOne(client, id, { source: { maxLength: mostSourceBytes } })).source ?? Buffer.of(),
      ),
    archive: (id) =>
      using(async (client) => {
        // Gmail archives into All Mail. Elsewhere such a folder is only a view.
        const uses = client.capabilities.has('X-GM-EXT-1') ? ['\\All'] : ['\\Archive'];
        const folder = await folderFor(client, uses, 'Archive');
        await moveTo(client, id, folder);
        return folder;
      }),
    move: (id, folder) => using((client) => moveTo(client, id, folder)),
    saveDraft: (message) =>
      using(async (client) => {
        const folder = await folderFor(client, ['\\Drafts'], 'Drafts');
        if (!(await client.append(folder, message, ['\\Draft', '\\Seen'])))
          throw new Failure('failed', 'The server did not confirm the draft.');
      }),
    ownAddress: async () => (values.user?.includes('@') ? values.user : null),
    async close() {
      await open?.logout().catch(() => null);
      closing.abort(new Failure('cancelled', 'The mailbox was closed.'));
    },
  };
}
