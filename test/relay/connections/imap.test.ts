import { ImapFlow } from 'imapflow';
import { afterAll, expect, onTestFinished, test, vi } from 'vitest';
import { connectionOptions, imapFailure } from '../../../relay/connections/imap/connect.ts';
import { openImap } from '../../../relay/connections/imap/mailbox.ts';
import { password, startDovecot } from '../../support/dovecot.ts';
import { letter } from '../../support/letters.ts';
import { readOnce } from './read-once.ts';

const server = await startDovecot();
afterAll(server.stop);
const signal = new AbortController().signal;

test('a refresh counts the inbox, lists the newest, decodes headers and changes no flag', async () => {
  const old = Array.from({ length: 25 }, (_, n) => [letter(`Old ${n}`), ['\\Seen']]);
  const encoded = letter('=?UTF-8?B?R3LDvMOfZQ==?=', { From: '=?ISO-8859-1?Q?Zo=EB?= <Zoe@Friends.example>' });
  await server.deliver('ana', ...old, letter(`Your password is ${password}`), encoded);
  const before = await server.contents('ana');

  const { figures, items, hasMore } = await readOnce('imap', server.valuesFor('ana'));
  expect(figures.map(({ name, value }) => [name, value])).toEqual([
    ['unread', 2],
    ['inbox', 27],
  ]);
  expect([items.length, hasMore]).toEqual([25, true]);
  expect(items.slice(0, 3)).toMatchObject([
    { title: 'Grüße', from: 'Zoë <zoe@friends.example>', isUnread: true },
    { title: 'Your password is [credential]' },
    { title: 'Old 24', isUnread: false },
  ]);
  expect(await server.contents('ana')).toEqual(before);
});

test('an empty inbox, a wrong password, too many connections and a server that is down each show as what they are', async () => {
  expect(await readOnce('imap', server.valuesFor('empty'))).toMatchObject({
    items: [],
    figures: [{ value: 0 }, { value: 0 }],
  });
  expect(await readOnce('imap', { ...server.valuesFor('wrong'), password: 'not-this-one' })).toMatchObject({
    code: 'signed-out',
  });
  // A server of its own, because a connection still counts for a moment after its logout.
  const plain = await startDovecot({ hasTls: false, extra: 'protocol imap {\n mail_max_userip_connections = 1\n}' });
  onTestFinished(plain.stop);
  const crowded = await plain.asUser('busy', () => readOnce('imap', plain.valuesFor('busy')));
  expect(crowded).toMatchObject({ code: 'rate-limit' });
  // As RFC 5530 has a server say that the password could not be checked, which is not that it is wrong.
  expect(imapFailure({ authenticationFailed: true, serverResponseCode: 'UNAVAILABLE' }, 'host').problem.code).toBe(
    'unavailable',
  );

  const withoutTls = await readOnce('imap', { ...plain.valuesFor('ana'), security: 'starttls' });
  const log = plain.log();
  await plain.stop();
  expect([withoutTls.code, withoutTls.message]).toEqual(['refused', expect.stringContaining('no secure connection')]);
  expect(log).not.toContain('user=<ana>');
  expect(await readOnce('imap', plain.valuesFor('ana'))).toMatchObject({ code: 'unavailable' });
});

test('no password goes to a certificate that is not trusted, or in clear off this machine', async () => {
  for (const [security, port] of [
    ['tls', server.tlsPort],
    ['starttls', server.port],
  ]) {
    const problem = await readOnce('imap', { ...server.valuesFor('wary'), security, port: String(port) });
    expect(problem.message).toContain('is not trusted');
  }
  expect((await readOnce('imap', { ...server.valuesFor('wary'), security: 'tls' })).message).toContain(
    'check the port',
  );
  expect(server.log()).not.toContain('user=<wary>');
  expect(() => connectionOptions({ host: '127.0.0.1.example', security: 'none' })).toThrow('in clear');
  expect(() => connectionOptions({ host: 'imap.example:993' })).toThrow('its own field');
  expect(connectionOptions({ host: 'imap.example' })).toMatchObject({ port: 993, secure: true });
});

test('an id from before a folder was made anew reaches no other message', async () => {
  await server.deliver('renew', letter('First'));
  const mailbox = openImap({ values: server.valuesFor('renew'), signal });
  onTestFinished(mailbox.close);
  const [{ id }] = (await mailbox.search({ folder: 'INBOX', skip: 0, most: 1 })).heads;
  await expect(mailbox.archive(id.replace(/\/\d+\//, '/7/'))).rejects.toThrow('no longer where it was');
  await expect(mailbox.archive(id.replace(/\d+$/, '1:*'))).rejects.toThrow("not a message's id");
  expect(await server.contents('renew')).toEqual({ INBOX: ['First'] });
});

test('a message that is read elsewhere during a search adds no row to it', async () => {
  await server.deliver('busy', letter('First'), letter('Second'));
  const spy = vi.spyOn(ImapFlow.prototype, 'fetchAll').mockImplementationOnce(async function (...given) {
    spy.mockRestore();
    await server.asUser('busy', async (other) => {
      await other.mailboxOpen('INBOX');
      await other.messageFlagsAdd('1', ['\\Seen']);
    });
    return this.fetchAll(...given);
  });
  const mailbox = openImap({ values: server.valuesFor('busy'), signal });
  onTestFinished(mailbox.close);
  const { heads } = await mailbox.search({ folder: 'INBOX', skip: 0, most: 1 });
  expect(heads.map(({ headers }) => String(headers))).toEqual([expect.stringContaining('Second')]);
});

test.each([
  ['IMAP4rev2', { INBOX: ['Marked \\Deleted'], Archive: ['Keep'] }],
  ['IMAP4rev1 UIDPLUS', { INBOX: ['Marked \\Deleted'], Archive: ['Keep'] }],
  ['IMAP4rev1', { INBOX: ['Marked \\Deleted', 'Keep'] }],
])('on a server without MOVE but with "%s", a move removes no other message', async (capability, expected) => {
  const old = await startDovecot({ hasTls: false, extra: `imap_capability = ${capability}` });
  onTestFinished(old.stop);
  await old.deliver('ana', [letter('Marked'), ['\\Deleted']], letter('Keep'));
  const mailbox = openImap({ values: old.valuesFor('ana'), signal });
  const [{ id }] = (await mailbox.search({ folder: 'INBOX', skip: 0, most: 5 })).heads;
  await mailbox.archive(id).catch((error) => expect(error.message).toContain('cannot move one message safely'));
  await mailbox.close();
  expect(await old.contents('ana')).toEqual(expected);
});
