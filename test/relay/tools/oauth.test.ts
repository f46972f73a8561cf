import { json } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { localCall } from '../../../relay/cli/local-call.ts';
import { openMcpServer } from '../../../relay/tools/mcp/client.ts';
import { addServer } from '../../../relay/tools/mcp/registry.ts';
import { startOAuthServer } from '../../stand-ins/mcp-oauth-server.ts';
import { listen } from '../../support/listener.ts';
import { testMachine } from '../../support/machine.ts';
import { callerFor, failure } from './support.ts';

test('a server behind OAuth: asked for, signed in to, renewed, revoked and gone', async () => {
  const [machine, far] = [testMachine(), await startOAuthServer()];
  const [ask, call] = [localCall(machine), callerFor(machine, 'notes')];
  await addServer(machine, {
    id: 'notes',
    label: 'Notes',
    transport: 'http',
    url: far.url,
    headers: {},
    timeoutSeconds: 60,
  });
  const state = async () => (await ask('tools.servers', {}))[0].signIn;
  const signIn = async () => new URL((await ask('tools.sign-in', { server: 'notes' })).url!);

  await expect(call('whoami')).rejects.toMatchObject(failure('signed-out'));
  expect([await state(), far.clients.size]).toEqual(['needed', 0]);

  const { searchParams: declined } = await signIn();
  const denial = await fetch(`${declined.get('redirect_uri')}?error=access_denied&state=${declined.get('state')}`);
  expect([await denial.text(), await state()]).toEqual([expect.stringContaining('access_denied'), 'needed']);

  expect(far.registrations).toMatchObject([{ application_type: 'native' }]);

  const back = new URL((await fetch(await signIn(), { redirect: 'manual' })).headers.get('location')!);
  back.searchParams.set('iss', 'https://another.example');
  expect([await (await fetch(back)).text(), await state()]).toEqual([
    expect.stringContaining('another service'),
    'needed',
  ]);

  const url = await signIn();
  expect(url.searchParams.get('code_challenge_method')).toBe('S256');
  expect((await fetch(`${url.searchParams.get('redirect_uri')}?code=a&state=another`)).status).toBe(400);
  expect(await (await fetch(url)).text()).toContain('signed in to notes');
  expect(await ask('tools.servers', {})).toEqual([
    { id: 'notes', label: 'Notes', transport: 'http', signIn: 'signed-in' },
  ]);
  expect(await ask('tools.sign-in', { server: 'notes' })).toEqual({ url: null });
  expect(await ask('tools.list', { server: 'notes' })).toMatchObject([
    { name: 'whoami', annotations: { readOnlyHint: true } },
  ]);

  for (let round = 0; round < 2; round++) {
    far.accessTokens.clear();
    expect(await call('whoami')).toEqual({ text: 'You hold [credential]', isError: false });
  }
  far.accessTokens.clear();
  expect(await Promise.all([call('whoami'), call('whoami'), call('whoami')])).toMatchObject(
    Array(3).fill({ isError: false }),
  );

  far.accessTokens.clear();
  far.refreshTokens.clear();
  await expect(call('whoami')).rejects.toMatchObject(failure('signed-out'));
  expect(await state()).toBe('needed');

  far.listener.close().closeAllConnections();
  await expect(call('whoami')).rejects.toMatchObject(failure('failed', 'The MCP server notes failed'));
});

test('a session that the server has ended is begun again, once', async () => {
  let [begun, current] = [0, ''];
  const { url } = await listen(async (request, response) => {
    if (request.method !== 'POST') return response.writeHead(405).end();
    const { id, method, params } = await json(request);
    if (method === 'initialize') current = `session-${++begun}`;
    else if (request.headers['mcp-session-id'] !== current) return response.writeHead(404).end();
    const result = {
      initialize: { ...params, capabilities: { tools: {} }, serverInfo: { name: 'stand-in', version: '1' } },
      'tools/list': { tools: [{ name: 'which', inputSchema: { type: 'object' } }] },
      'tools/call': { content: [{ type: 'text', text: current }] },
    }[method];
    response.writeHead(result ? 200 : 202, { 'content-type': 'application/json', 'mcp-session-id': current });
    response.end(result && JSON.stringify({ jsonrpc: '2.0', id, result }));
  });
  const machine = testMachine();
  await addServer(machine, { id: 'notes', label: 'Notes', transport: 'http', url, headers: {}, timeoutSeconds: 60 });
  const source = await openMcpServer(machine, 'notes', new AbortController().signal);
  onTestFinished(source.close);
  const which = await source.prepare({ server: 'notes', tool: 'which', arguments: {} });

  current = '';
  expect(await Promise.all([which(), which()])).toMatchObject([{ text: 'session-2' }, { text: 'session-2' }]);
  current = '';
  await expect(which()).rejects.toMatchObject(failure('failed'));
});
