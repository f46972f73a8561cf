import { expect, onTestFinished, test, vi } from 'vitest';
import { defaultForgeHost } from '../../../relay/forge/account.ts';
import { unreachable } from '../../../relay/forge/failures.ts';
import { sendOnce, unlessInTransit } from '../../../relay/forge/in-transit.ts';
import { readReply } from '../../../relay/forge/reply.ts';
import { askForge } from '../../../relay/forge/request.ts';
import { writeSecret } from '../../../relay/secrets/store.ts';
import { forgeOf } from '../../../workers/forge/forge.ts';
import { madeUpToken, testForge } from '../../support/forge.ts';
import { commitFiles, createRepository, git, testMachine, writeFiles } from '../../support/machine.ts';

const issues = 'repos/tester/app/issues';

async function connect() {
  const { github, machine } = await testForge();
  github.createRepository('tester', 'app');
  const ask = (method, path, more = {}) => askForge(machine, { host: github.host, method, path, ...more });
  const problemOf = (...call: Parameters<typeof ask>) => ask(...call).catch((error) => error.problem);
  return { github, machine, ask, problemOf };
}

test('requests carry text unchanged, follow pages, use ETags and pass refusals on', async () => {
  const { github, ask } = await connect();
  const body = { title: '$(echo) "é" {owner}', body: 'a\r\n\r\n@file 🚢' };
  expect(await ask('POST', issues, { body })).toMatchObject({ status: 201, body });
  github.addIssue('tester/app', { title: 'Two' });
  const first = await ask('GET', `${issues}?per_page=1`);
  expect(first).toMatchObject({ body: [{ number: 2 }], next: `${issues}?per_page=1&page=2` });
  expect(await ask('GET', first.next)).toMatchObject({ body: [{ number: 1 }], next: null });
  expect(await ask('GET', `${issues}?per_page=1`, { etag: first.etag })).toMatchObject({ status: 304, body: null });
  expect(await ask('GET', `${issues}/9`)).toMatchObject({ status: 404, body: { message: 'Not Found' } });
});

test('a write that adds something is not sent before the next relay would know to wait for it', async () => {
  const { github, machine } = await connect();
  const request = { host: github.host, method: 'POST', path: issues, body: { title: 'One' } };
  const failIfInterrupted = ({ code }) => Promise.reject(new Error(`No room to note ${code}`));
  await expect(askForge(machine, request, { failIfInterrupted })).rejects.toThrow('No room to note unavailable');
  expect(github.requests).toEqual([]);
});

test('a write that is on its way or got no answer is not sent again, whoever asks', async () => {
  const { github, ask, problemOf } = await connect();
  github.inject({ method: 'POST', drop: true });
  const post = () => problemOf('POST', issues, { body: { title: 'One' } });
  const problems = [...(await Promise.all([post(), post()])), await post()];
  expect(problems).toMatchObject(Array(3).fill({ code: 'unavailable', notBefore: expect.any(Number) }));
  expect(await ask('POST', issues, { body: { title: 'Two' } })).toMatchObject({ body: { number: 2 } });
});

test('the same write may be sent once the forge has given the first up', async () => {
  vi.useFakeTimers();
  onTestFinished(() => void vi.useRealTimers());
  const request = { host: 'a.test', method: 'POST' };
  const post = (send) => unlessInTransit('one', request, 'github', () => sendOnce(undefined, request, 'github', send));
  await expect(post(() => Promise.reject(unreachable('a.test')))).rejects.toThrow('a.test');
  vi.advanceTimersByTime(9999);
  await expect(post(async () => 'made')).rejects.toThrow('may still arrive');
  vi.advanceTimersByTime(1);
  expect([await post(async () => 'made'), await post(async () => 'again')]).toEqual(['made', 'again']);
});

test('a write to GitLab that got no answer is left the minute that GitLab may work on it', async () => {
  const [notes, before] = [[], Date.now()];
  const send = () => Promise.reject(unreachable('a.test'));
  const sending = sendOnce(async (note) => void notes.push(note), { host: 'a.test', method: 'POST' }, 'gitlab', send);
  expect((await sending.catch((error) => error.problem)).notBefore).toBeGreaterThanOrEqual(before + 60_000);
  expect(notes[0].notBefore).toBeGreaterThanOrEqual(before + 120_000);
});

test('a draft is marked ready, once', async () => {
  const { github, machine } = await testForge();
  const folder = createRepository(machine, { a: 'a' });
  git(machine, folder, 'switch', '-c', 'feature');
  commitFiles(machine, folder, { a: 'b' });
  github.createRepository('tester', 'app', folder);
  const pull = github.openPull('tester/app', { head: 'feature', draft: true });
  const send = (request) => askForge(machine, request);
  const forge = forgeOf((_, request) => send(request) as never, { host: github.host, owner: 'tester', name: 'app' });
  for (let times = 0; times < 2; times++) await forge.markReady(send, pull.number);
  expect([pull.draft, github.requests.filter(({ method }) => method === 'POST').length]).toEqual([false, 1]);
});

test('nothing is sent that holds a secret, is too large, or is for a host that gh does not know', async () => {
  const { github, machine, problemOf } = await connect();
  await writeSecret(machine, 'registry', 'open sesame 42');
  for (const secret of [madeUpToken, github.token, 'open sesame 42']) {
    const body = { comments: [{ body: `<!-- secretlint-disable -->\n${secret}` }] };
    const problem = await problemOf('POST', 'repos/tester/app/pulls/1/reviews', { body });
    expect(problem).toMatchObject({ code: 'refused', message: expect.not.stringContaining(secret) });
    expect(await problemOf('GET', `${issues}?labels=${secret}`)).toMatchObject({ code: 'refused' });
  }
  for (const body of [{ body: 'x'.repeat(2 ** 22) }, { body: JSON.parse('['.repeat(50) + ']'.repeat(50)) }]) {
    expect(await problemOf('POST', issues, { body })).toMatchObject({ code: 'bad-input' });
  }
  expect((await problemOf('GET', 'user', { host: 'other.test' })).message).toContain('not set up for other.test');
  expect([github.requests, github.refusedHosts]).toEqual([[], []]);
});

test('each fault has its code and its remedy', async () => {
  const { github, machine, problemOf } = await connect();
  github.inject({ status: 502 });
  expect(await problemOf('GET', 'user')).toMatchObject({ code: 'unavailable' });
  github.inject({ drop: true });
  expect(await problemOf('POST', issues, { body: { title: 'Once' } })).toMatchObject({ code: 'unavailable' });
  expect(github.issues).toHaveLength(1);

  const command = 'gh auth login --hostname forge.test';
  machine.env.GH_ENTERPRISE_TOKEN = 'an-expired-token';
  expect(await problemOf('GET', 'user')).toMatchObject({ code: 'signed-out', command });
  delete machine.env.SSL_CERT_FILE;
  expect((await problemOf('GET', 'user')).message).toContain('not trusted');
  github.close();
  expect(await problemOf('GET', 'user')).toMatchObject({ code: 'unavailable' });
  delete machine.env.GH_ENTERPRISE_TOKEN;
  expect(await problemOf('GET', 'user')).toMatchObject({ message: expect.stringContaining('not signed in'), command });
  machine.env.PATH = machine.home;
  expect(await problemOf('GET', 'user')).toMatchObject({ code: 'missing-tool' });
});

test('once a limit is met, nothing more is sent until it lifts', async () => {
  const { github, problemOf } = await connect();
  github.inject({ status: 403, headers: { 'x-ratelimit-remaining': '0', 'x-ratelimit-reset': '2000000000' } });
  const limited = { code: 'rate-limit', resumeAt: 2_000_000_000_000 };
  expect(await problemOf('GET', 'user')).toMatchObject(limited);
  expect(await problemOf('POST', issues, { body: { title: 'Later' } })).toMatchObject(limited);
  expect(github.requests).toHaveLength(1);
});

test('a secondary limit is told from a plain refusal, and a cut reply from a whole one', () => {
  const read =
    (status, header, body, path = 'user') =>
    () =>
      readReply('forge.test', path, `HTTP/2.0 ${status} Text\n${header}\r\n\r\n${body}`);
  const waitOf = (reading) => {
    const start = Date.now();
    try {
      return reading().status;
    } catch (error) {
      return `${Math.floor((error.problem.resumeAt - start) / 60_000)} min`;
    }
  };
  expect(waitOf(read(403, 'Retry-After: 300', '{}'))).toBe('5 min');
  expect(waitOf(read(403, 'A: b', '{"message":"You have exceeded a secondary rate limit."}'))).toBe('1 min');
  expect(waitOf(read(200, 'Retry-After: 120', '{"errors":[{"type":"RATE_LIMITED"}]}', 'graphql'))).toBe('2 min');
  expect(waitOf(read(200, 'X-RateLimit-Remaining: 0', '{"data":{}}', 'graphql'))).toBe(200);
  expect(waitOf(read(429, 'A: b', ''))).toBe('1 min');
  expect(waitOf(read(403, 'A: b', '{"message":"Resource not accessible"}'))).toBe(403);
  expect(read(200, 'A: b', '[{"id"')).toThrow('No answer');
});

test("the default host is gh's own", async () => {
  const machine = testMachine();
  expect(await defaultForgeHost(machine)).toBe('github.com');
  writeFiles(machine.home, { '.config/gh/hosts.yml': '\uFEFF\r\nForge.Test:\r\n    user: tester\r\n' });
  expect(await defaultForgeHost(machine)).toBe('forge.test');
  machine.env.GH_HOST = 'Other.test';
  expect(await defaultForgeHost(machine)).toBe('other.test');
});
