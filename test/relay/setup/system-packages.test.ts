import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { provideCondaPrograms } from '../../../relay/setup/conda-programs.js';
import { installCommands, toRun, toTest, toTestAll } from '../../../relay/setup/system-needs.js';
import { provideSystemPackages } from '../../../relay/setup/system-packages.js';
import { testMachine } from '../../support/machine.ts';

/** A system whose PATH holds only these scripts. */
function systemWith(programs: Record<string, string>, platform = 'linux') {
  const path = testMachine().home;
  for (const [name, body] of Object.entries(programs)) {
    writeFileSync(join(path, name), `#!/bin/sh\ncd ${path}\n${body}\n`, { mode: 0o755 });
  }
  return { path, platform };
}

const atOnce = (work) => work();

async function setUp({ isRoot = false, answer = null as string | null, apt = '[ $1 = update ] || : > socat' }) {
  const system = systemWith({ git: '', bwrap: '', sudo: '"$@"', 'apt-get': `echo "$@" >> log; ${apt}` });
  const told: string[] = [];
  const person = { isRoot, ask: answer === null ? null : async () => answer, tell: (line) => told.push(line) };
  const isReady = await provideSystemPackages(toRun, atOnce, system, () => person);
  const log = join(system.path, 'log');
  return { isReady, told: told.join('\n'), ran: existsSync(log) ? readFileSync(log, 'utf8') : '' };
}

const installed = { isReady: true, ran: 'update\ninstall -y --no-install-recommends socat\n' };

test('installs only what is missing: unasked as root, and otherwise after a yes', async () => {
  expect(await setUp({ isRoot: true })).toMatchObject(installed);
  expect(await setUp({ answer: ' Yes' })).toMatchObject(installed);
});

test.each([null, '', 'n', 'yesterday'])('with the answer %j it shows the command and runs nothing', async (answer) => {
  const told = expect.stringContaining('sudo apt-get update && sudo apt-get install -y --no-install-recommends socat');
  expect(await setUp({ answer })).toEqual({ isReady: false, ran: '', told });
});

test('a failed update does not stop the install, and a failed install is reported', async () => {
  expect(await setUp({ isRoot: true, apt: '[ $1 = install ] && : > socat' })).toMatchObject(installed);
  const failed = { isReady: false, told: expect.stringContaining('socat failed.') };
  expect(await setUp({ isRoot: true, apt: 'exit 100' })).toMatchObject(failed);
});

test("uses each installer's own names", () => {
  const missing = toTest.filter(({ name }) => ['gh', 'postgresql'].includes(name));
  const commandFor = (installer) =>
    installCommands(missing, systemWith({ [installer]: '' }), false)
      .at(-1)
      ?.join(' ');
  expect(['dnf', 'pacman', 'apk', 'brew', 'other'].map(commandFor)).toEqual([
    'sudo dnf install -y gh postgresql-server',
    'sudo pacman -S --needed --noconfirm github-cli postgresql',
    'sudo apk add --no-cache github-cli postgresql',
    'brew install gh postgresql',
    undefined,
  ]);
});

test('the mail server that apt starts is switched off again', () => {
  const missing = toTest.filter(({ name }) => name === 'dovecot');
  const lastCommand = (hasSystemd) =>
    installCommands(missing, { ...systemWith({ 'apt-get': '' }), hasSystemd }, true)
      .at(-1)
      ?.join(' ');
  expect(lastCommand(true)).toBe('systemctl disable --now dovecot');
  expect(lastCommand(false)).toMatch(/^apt-get install .* dovecot-imapd$/);
});

test('what has no package is left out of the command, and the person is told where it is', async () => {
  const system = { ...systemWith({ 'apt-get': '' }), isUbuntu: true };
  const needs = [...toTest, ...toTestAll].filter(({ name }) => ['chromium', 'tmux', 'glab'].includes(name));
  const told: string[] = [];
  const person = { isRoot: false, ask: null, tell: (line) => told.push(line.trim()) };
  expect(await provideSystemPackages(needs, atOnce, system, () => person)).toBe(false);
  expect(told).toEqual([
    expect.stringMatching(/lacks chromium: install it from https:/),
    expect.stringMatching(/lacks glab: install it from https:/),
    expect.stringMatching(/lacks tmux\.[^]*--no-install-recommends tmux$/),
  ]);
});

test('micromamba is asked once, for conda-forge alone, and not where PATH has the programs; it may fail', async () => {
  async function provideTwice(micromamba: string, more = {}) {
    const system = systemWith({ micromamba: `echo "$@" >> log; ${micromamba}`, ...more });
    const [log, told] = [join(system.path, 'log'), [] as string[]];
    const provide = () => provideCondaPrograms(toTestAll, atOnce, system, 'own', (line) => told.push(line));
    await provide().then(provide);
    return { ran: existsSync(log) && readFileSync(log, 'utf8'), told };
  }
  const installs = ': > glab; : > actionlint; : > uv';
  expect((await provideTwice(installs)).ran).toMatch(
    /^create .* --override-channels -c conda-forge glab actionlint uv\n$/,
  );
  expect(await provideTwice(installs, { glab: '', actionlint: '', uv: '' })).toEqual({ ran: false, told: [] });
  expect((await provideTwice('exit 1')).told).toContain('micromamba failed.');
});

test('macOS needs no sandbox packages, and a Python without venv does not count', () => {
  const mac = systemWith({ python3: 'exit 1' }, 'darwin');
  expect(toRun.filter(({ isMet }) => !isMet(mac)).map(({ name }) => name)).toEqual(['git']);
  expect(toTest.find(({ name }) => name === 'python3')?.isMet(mac)).toBe(false);
});
