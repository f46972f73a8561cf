import { connect } from 'node:net';
import { expect, test, vi } from 'vitest';
import { chosenModel } from '../../../relay/model/chosen.ts';
import { thinkWith } from '../../../relay/model/job.ts';
import { listModels } from '../../../relay/model/openai.ts';
import { writeSecret } from '../../../relay/secrets/store.ts';
import { keyNameFor, modelAddress, openAiAddress } from '../../../workers/ports/models.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import { faultsAgainst, startOpenAi } from '../../stand-ins/openai/index.ts';
import { listen } from '../../support/listener.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';

const job = {
  ...{ projectId: null, commit: null, duty: 'brief', access: 'none', images: [], billing: 'key', effort: null },
  ...{ system: 'Be brief.', prompt: 'An idea.', schema: { type: 'object' }, model: 'gpt-5.4-mini' },
  ...{ budgetUsd: 6, maxTurns: 5, timeoutMinutes: 1 },
};

async function setUp(script) {
  const api = await startOpenAi(script);
  const machine = testMachine();
  const abort = new AbortController();
  const ask = (more = {}) =>
    thinkWith(chosenModel)({ ...job, address: api.address, ...more }, { machine, signal: abort.signal, output() {} });
  return { api, machine, abort, ask };
}

test('the stand-in refuses what the description does', () => {
  const request = { model: 'm', messages: [{ role: 'user', content: 'Hi' }] };
  expect(faultsAgainst('CreateChatCompletionRequest', request)).toEqual([]);
  for (const wrong of [{ messages: [] }, { max_output_tokens: 5 }, { response_format: { type: 'json_schema' } }])
    expect(faultsAgainst('CreateChatCompletionRequest', { ...request, ...wrong })).toHaveLength(1);
});

test('an answer comes back with its tokens and cost, and a small budget caps its length', async () => {
  const { api, ask } = await setUp(() => ({ content: { title: 'Tides' } }));
  expect(await ask()).toMatchObject({
    contract: { title: 'Tides' },
    problem: null,
    usage: { input: 2000, cacheRead: 1000, output: 500, cacheWrite: 0 },
    costUsd: expect.closeTo((2000 * 0.75 + 1000 * 0.075 + 500 * 4.5) / 1e6, 9),
  });
  await ask({ budgetUsd: 0.045 });
  expect(api.bodies.map((body) => body.max_completion_tokens)).toEqual([undefined, 9997]);
  await expect(ask({ budgetUsd: 0.05, prompt: 'x'.repeat(300_000) })).rejects.toThrow('does not fit its budget');
  expect(api.bodies).toHaveLength(2);
});

test('the format holds no length, which llama.cpp could not make a grammar of, and the text still does', async () => {
  const { api, ask } = await setUp(() => ({ content: {} }));
  await ask({ schema: { type: 'object', properties: { maxLength: { type: 'string', maxLength: 8000 } } } });
  const [{ response_format, messages }] = api.bodies;
  expect(response_format.json_schema.schema.properties).toEqual({ maxLength: { type: 'string' } });
  expect(messages[0].content).toContain('"maxLength":8000');
});

test('a model with no price costs "no data" until it is given one', async () => {
  const { machine, ask } = await setUp(() => ({ content: {} }));
  expect(await ask({ model: 'qwen3:8b' })).toMatchObject({ costUsd: null, usage: { output: 500 } });
  writeFiles(machine.data, { 'prices.json': '{"qwen3:8b":{"input":0,"output":2,"cacheRead":0}}' });
  expect((await ask({ model: 'qwen3:8b' })).costUsd).toBe(0.001);
});

test('where a key is sent, a model with no price is refused, and every answer has a cost', async () => {
  let reply = { content: {} };
  const { api, machine, ask } = await setUp(() => reply);
  await writeSecret(machine, keyNameFor(api.address), 'made-up-key');
  await expect(ask({ model: 'dear' })).rejects.toThrow(/dear has no price.*prices\.json/);
  expect(api.requests).toEqual([]);
  writeFiles(machine.data, { 'prices.json': '{"dear":{"input":10,"output":0}}' });
  expect((await ask({ model: 'dear' })).costUsd).toBe(0.03);
  reply = { content: 'x'.repeat(3000), finish: null };
  expect(await ask()).toMatchObject({ usage: null, costUsd: expect.closeTo(0.0045, 4) });
  reply = { error: { status: 503 } };
  expect((await ask()).costUsd).toBeNull();
});

test('a request goes through the proxy, unless the server is on this machine', async () => {
  const { api, machine, ask } = await setUp(() => ({ content: { a: 1 } }));
  const proxy = await listen();
  const asked = [];
  proxy.server.on('connect', ({ url }, socket) => {
    asked.push(url);
    socket.write('HTTP/1.1 200 OK\r\n\r\n');
    const server = connect(Number(new URL(api.address).port), '127.0.0.1');
    for (const end of [socket, server]) end.on('error', () => undefined);
    socket.pipe(server).pipe(socket);
  });
  machine.env.HTTP_PROXY = proxy.url;
  expect((await ask({ address: 'http://models.invalid/v1' })).contract).toEqual({ a: 1 });
  expect((await ask()).contract).toEqual({ a: 1 });
  expect(asked).toEqual(['models.invalid:80']);
});

test("a key goes only to the server that it was stored for, and never comes from the shell's variables", async () => {
  for (const name of ['OPENAI_API_KEY', 'OPENAI_ORG_ID', 'OPENAI_PROJECT_ID']) vi.stubEnv(name, 'from-the-shell');
  const { api, machine, ask } = await setUp(() => ({ content: {} }));
  await writeSecret(machine, keyNameFor(openAiAddress), 'for-openai');
  await ask();
  await writeSecret(machine, keyNameFor(api.address), ' for-this\r\n');
  await ask();
  vi.unstubAllEnvs();
  expect(api.requests.map(({ headers }) => headers.authorization)).toEqual([undefined, 'Bearer for-this']);
  expect(JSON.stringify(api.requests.map(({ headers }) => headers))).not.toContain('from-the-shell');

  const moved = await listen((_, response) => response.writeHead(307, { location: `${api.address}/models` }).end());
  await expect(listModels(machine, moved.url)).rejects.toThrow('could not be reached');
  expect(await listModels(machine, api.address)).toEqual(['gpt-5.4-mini']);
  expect(api.requests).toHaveLength(3);
});

test.each([
  ['```json\n{"a":1}\n```', { a: 1 }],
  ['<think>Perhaps {"a":0}.</think>\n{"a":1}', { a: 1 }],
  ['Perhaps {"a":0}.</think>{"a":1}', { a: 1 }],
  ['{"a":"</think>"}', { a: '</think>' }],
  ['{"a":', '{"a":'],
  ['', null],
])('the answer %j is read as %j', async (content, contract) => {
  expect((await (await setUp(() => ({ content }))).ask()).contract).toEqual(contract);
});

test.each([
  [{ error: { status: 401 } }, 'signed-out'],
  [{ error: { status: 429, code: 'rate_limit_exceeded' } }, 'rate-limit'],
  [{ error: { status: 429, code: 'insufficient_quota' } }, 'refused'],
  [{ error: { status: 404, code: 'model_not_found' } }, 'bad-input'],
  [{ error: { status: 400, message: 'Bad made-up-key' } }, 'refused'],
  [{ error: { status: 503 } }, 'unavailable'],
  [{ refusal: 'No.' }, 'refused'],
  [{ content: '{}', finish: 'content_filter' }, 'refused'],
  [{ content: '{}', finish: 'length' }, 'no-contract'],
  [{ content: '{}', finish: null }, 'unavailable'],
])('%j is %s, asked once', async (reply, code) => {
  const { api, machine, ask } = await setUp(() => reply);
  await writeSecret(machine, keyNameFor(api.address), 'made-up-key');
  const thought = await ask();
  expect(thought).toMatchObject({ contract: null, problem: { code } });
  expect(JSON.stringify(thought)).not.toContain('made-up-key');
  expect(api.requests).toHaveLength(1);
});

test('cancelling ends the request', async () => {
  const { abort, ask } = await setUp(() => new Promise(() => abort.abort(new Failure('cancelled', 'Cancelled.'))));
  await expect(ask()).rejects.toThrow('Cancelled.');
});

test.each(['localhost:11434', 'ftp://a.test', 'https://me:secret@a.test/v1', 'https://a.test/v1?key=1', ''])(
  '%j is no address',
  (address) => expect(modelAddress.safeParse(address).success).toBe(false),
);

test("an agent's last tokens cap the answer, also on a server that ignores the cap", async () => {
  const { api, ask } = await setUp(({ model }) =>
    model === 'deaf' ? { content: 'x'.repeat(8000) } : { finish: 'length' },
  );
  for (const model of ['qwen3:8b', 'deaf'])
    expect((await ask({ model, mostTokens: 117 })).problem).toMatchObject({ code: 'token-cap' });
  await ask({ model: 'qwen3:8b', mostTokens: 200_000 });
  expect(api.bodies.map((body) => body.max_completion_tokens)).toEqual([100, 100, 16_000]);
});
