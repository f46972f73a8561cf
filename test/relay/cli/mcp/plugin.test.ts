import { chmodSync, cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { programPath } from '../../../../relay/program.ts';
import { inTurn, say, startMessagesApi, together, useTool } from '../../../stand-ins/messages-api.ts';
import { commandLine } from '../../../support/cli.ts';
import { testMachine, writeFiles } from '../../../support/machine.ts';

const typed = "Notes: it's $(touch one) `touch two` !`touch three` $HOME";
const form = /```sh\n([^]+?)\n```/.exec(readFileSync(programPath('public/plugin/commands/goal-new.md'), 'utf8'))![1];
const filledIn = form.replace(/\{.*\}/, () => JSON.stringify({ objective: typed }));
const listGoals = 'mcp__plugin_wheelhouse_wheelhouse__list_goals';

test('the real claude validates and installs the plugin, asks before a goal is made, and expands nothing', async () => {
  const api = await startMessagesApi((request) => {
    const isNew = request.prompt.includes('Make one Wheelhouse goal');
    const making = together(...['wheelhouse goal templates', filledIn].map((command) => useTool('Bash', { command })));
    return inTurn(request, isNew ? making : useTool(listGoals, {}), say('Done.'));
  });
  onTestFinished(api.close);
  const machine = testMachine(api.env);
  const { home } = machine;
  writeFiles(home, {
    'bin/wheelhouse': `#!/bin/sh\nexec '${process.execPath}' '${programPath('dist/relay/wheelhouse.js')}' "$@"\n`,
  });
  chmodSync(join(home, 'bin/wheelhouse'), 0o755);
  for (const part of ['.claude-plugin', 'public/plugin'])
    cpSync(programPath(part), join(home, 'clone', part), { recursive: true });
  const env = { ...machine.env, PATH: `${home}/bin:${machine.env.PATH}` };
  const claude = async (...words: string[]) =>
    (await execa('claude', words, { env, extendEnv: false, cwd: home, stdin: 'ignore' })).stdout;
  async function chat(prompt: string, ...flags: string[]) {
    const lines = await claude(
      '-p',
      prompt,
      '--output-format',
      'stream-json',
      '--verbose',
      '--permission-mode',
      'default',
      ...flags,
    );
    const events = lines.split('\n').map((line) => JSON.parse(line));
    return { ...events.find(({ subtype }) => subtype === 'init'), denials: events.at(-1).permission_denials };
  }

  for (const folder of ['clone', 'clone/public/plugin'])
    expect(await claude('plugin', 'validate', '--strict', folder)).toContain('Validation passed');
  await claude('plugin', 'marketplace', 'add', './clone');
  await claude('plugin', 'install', 'wheelhouse@wheelhouse');

  const unasked = await chat(`/goal-new ${typed}`);
  const names = ['goal-new', 'goal-schedule', 'goals', 'todo'].map((name) => `wheelhouse:${name}`);
  expect(unasked.slash_commands).toEqual(expect.arrayContaining(names));
  expect(unasked.tools).toContain(listGoals);
  // A prompt for the templates would offer to allow every `wheelhouse goal` command from then on.
  expect(unasked.denials).toMatchObject([{ tool_input: { command: filledIn } }]);
  expect(api.requests[0]!.prompt).toContain('$(touch one) `touch two`');
  expect(await commandLine(machine).json('goals')).toEqual([]);

  await chat(`/goal-new ${typed}`, '--allowedTools', 'Bash');
  expect((await chat('/goals')).denials).toEqual([]);
  expect(JSON.parse(api.requests.at(-1)!.results[0]!.text)).toMatchObject([{ objective: typed }]);
  expect(['one', 'two', 'three'].filter((name) => existsSync(join(home, name)))).toEqual([]);
});
