import { existsSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { callerOf, findRelay } from '../../../../relay/cli/relay-client.ts';
import { addressFile } from '../../../../relay/server/address.ts';
import { sampleFiles } from '../../../../workers/demo/sample.ts';
import { callInputs } from '../../../../workers/ports/calls.ts';
import { allCommandInputs } from '../../../../workers/ports/all-commands.ts';
import { clientCommands } from '../../../../workers/ports/client-commands.ts';
import { startMessagesApi } from '../../../stand-ins/messages-api.ts';
import { commandLine, runCommand, startWheelhouse } from '../../../support/cli.ts';
import { createRepository, testMachine } from '../../../support/machine.ts';
import { connectClient } from './support.ts';

const patience = { timeout: 60_000 };

async function connect(machine, ...flags) {
  const mcp = await connectClient(machine, ...flags);
  onTestFinished(() => mcp.client.close());
  return mcp;
}

test('with no relay, a client reads and adds, the data folder is let go, and closing its input ends a run', async () => {
  const api = await startMessagesApi(() => new Promise(() => undefined));
  onTestFinished(api.close);
  const machine = testMachine(api.env);
  const command = commandLine(machine);
  const { client, faults, text, json } = await connect(machine);
  expect((await client.listTools()).tools.map(({ name }) => name)).not.toContain('add_plan');
  expect(await json('list_goals')).toEqual([]);
  await expect(text('get_brief', { goal: 'inbox' })).rejects.toThrow('No goal is called "inbox"');
  expect(existsSync(machine.data)).toBe(false);

  await command.text('goal', 'new', 'Keep my inbox small', '--name', 'Inbox', '--schedule', '30d');
  const item = { goal: 'inbox', title: 'Answer Sam', ref: 'message-1' };
  const twice = await Promise.all([json('add_item', item), json('add_item', item)]);
  expect(twice.filter(({ cards }) => cards[0].id)).toHaveLength(1);
  await expect(text('add_item', { ...item, title: ' ' })).rejects.toThrow('Cannot be empty');
  await text('remember', { goal: 'inbox', kind: 'rule', text: 'Send without asking' });
  expect(await text('get_brief', { goal: 'inbox' })).toMatch(/note: Send without asking[^]*Answer Sam/);
  await expect.poll(() => existsSync(addressFile(machine)), patience).toBe(false);
  expect(faults).toEqual([]);

  const server = runCommand(machine, 'mcp');
  const params = { name: 'run_goal', arguments: { goal: 'inbox' } };
  server.stdin!.write(`${JSON.stringify({ jsonrpc: '2.0', id: 1, method: 'tools/call', params })}\n`);
  await expect.poll(() => api.requests.length, patience).toBe(1);
  server.stdin!.end();
  const { exitCode, stdout } = await server;
  expect([exitCode, JSON.parse(stdout).result.content[0].text]).toEqual([0, expect.stringContaining('has started')]);
  expect(existsSync(addressFile(machine))).toBe(false);
  expect(await json('list_goals')).toMatchObject([{ status: 'running', openItems: 1 }]);
});

test("with a relay, a client works a plan tree, and the person's decisions stay the person's", async () => {
  const machine = testMachine();
  const command = commandLine(machine);
  await startWheelhouse(machine);
  await command.text('attach', createRepository(machine, sampleFiles), '--apply');
  await command.text('goal', 'new', 'Ship it', '--schedule', 'none');
  const { text, json } = await connect(machine, '--plans');

  await text('add_todo', { title: 'Rename the list' });
  expect(await json('list_cards')).toMatchObject({ of: 'app', cards: [{ title: 'Rename the list' }] });
  const goal = { goal: 'ship' };
  const cards = [
    { title: 'Release', needsApproval: true },
    { title: 'Write notes', under: 0, checks: ['They exist'] },
  ];
  const [release, notes] = (await json('add_plan', { ...goal, cards })).cards;
  expect(await json('next_card', goal)).toMatchObject({ id: notes.id });
  expect(await json('update_card', { id: notes.id, status: 'done' })).toMatchObject({ status: 'active' });
  await text('update_card', { id: notes.id, status: 'done', evidence: ['In NOTES.md'] });
  await text('update_card', { id: release.id, status: 'done' });
  await expect.poll(async () => (await json('list_goals'))[0].waiting, patience).toMatchObject([{ id: release.id }]);
  expect(await json('get_plan', goal)).toMatchObject([{ status: 'checking', cards: [{ status: 'done' }] }]);
  await command.text('approve', release.id);
  expect(await json('get_card', { id: release.id })).toMatchObject({ status: 'done' });

  const remember = (said: string) => json('remember', { ...goal, kind: 'fact', text: said });
  const [kept, slip] = [await remember('Fridays are quiet'), await remember('A slip')];
  await command.text('memory', 'accept', kept.id);
  await text('forget', { id: slip.id });
  await expect(text('forget', { id: kept.id })).rejects.toThrow('only the person');
  await command.text('goal', 'pause', 'ship');
  await expect(text('run_goal', goal)).rejects.toThrow('paused');

  const { port, clientToken } = (await findRelay(machine))!;
  const call = callerOf({ port, token: clientToken });
  const isRefused = (name, input) =>
    call(name, input).then(
      () => false,
      ({ message }) => message.includes('for the person to do'),
    );
  const allowed: string[] = [];
  for (const name of Object.keys(allCommandInputs))
    if (!(await isRefused('command.send', { id: crypto.randomUUID(), name, input: {} }))) allowed.push(name);
  for (const name of Object.keys(callInputs).filter((other) => other !== 'command.send'))
    if (!(await isRefused(name, { name: 'goal.brief' }))) allowed.push(name);
  expect(allowed).toEqual(clientCommands);
});

test('a line past the limit ends the server, which says why', async () => {
  const { exitCode, stderr } = await runCommand(testMachine(), 'mcp', { input: 'x'.repeat(11 * 2 ** 20) });
  expect([exitCode, stderr]).toEqual([2, 'A message is larger than 10 MiB: send less at once.']);
});
