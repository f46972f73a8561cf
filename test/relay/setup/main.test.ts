// The real scripts and the real npm, in a small clone whose one package stands in for Vite and the checkers.
import { chmodSync, cpSync, existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, test } from 'vitest';
import manifest from '../../../package.json' with { type: 'json' };
import { programPath } from '../../../relay/program.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';

const tool = `#!/bin/sh
echo "$(basename "$0") $*" | tee -a log
[ -e "$(basename "$0").fails" ] && exit 7
[ -e hangs ] && exec sleep 600
[ "$1" = build ] || exit 0
mkdir -p dist/relay dist/web && cp relay/app.js dist/relay/wheelhouse.js && touch dist/web/index.html`;
const checker = `#!/usr/bin/env node
const [fs, name] = [require('fs'), require('path').basename(process.argv[1])];
const line = [name, ...process.argv.slice(2)].join(' ') + '\\n';
fs.appendFileSync('log', line);
process.stdout.write(line);
if (fs.existsSync(name + '.fails')) process.exitCode = 7;`;
const checkers = Object.fromEntries(['prettier', 'eslint', 'tsc', 'svelte-check'].map((name) => [name, 'checker']));
const app = 'console.log(JSON.stringify([process.cwd(), ...process.argv.slice(2)])); process.exitCode = 3;';

async function createClone() {
  const machine = testMachine({ npm_config_offline: 'true', npm_config_update_notifier: 'false' });
  const root = join(machine.home, 'clone');
  const { name, version, type, engines, scripts, files } = manifest;
  const bin = { vite: 'tool', vitest: 'tool', ...checkers };
  cpSync(programPath('relay/setup'), join(root, 'relay/setup'), { recursive: true });
  writeFiles(root, {
    'package.json': JSON.stringify({ name, version, type, engines, scripts, files, devDependencies: { a: 'file:a' } }),
    'a/package.json': JSON.stringify({ name: 'a', version: '1.0.0', bin }),
    'a/tool': tool,
    'a/checker': checker,
    'relay/app.js': app,
    log: '',
  });
  chmodSync(join(root, 'a/tool'), 0o755);
  const run = (command, args, cwd = root) =>
    execa(command, args, { cwd, env: machine.env, extendEnv: false, reject: false });
  await run('npm', ['install', '--package-lock-only', '--ignore-scripts']);
  const log = () => readFileSync(join(root, 'log'), 'utf8').split('\n').slice(0, -1);
  const builds = () => log().filter((line) => line.includes('vite.config.ts')).length;
  return { root, run, log, builds, task: (...args) => run('node', ['relay/setup/main.js', ...args]) };
}

test('two starts at once set up once, and each later one does only what is needed', async () => {
  const { root, run, builds, task } = await createClone();
  const start = () => run('npm', ['start', '--silent', '--', 'doctor', 'a b'], join(root, 'relay'));
  const results = await Promise.all([start(), start()]);
  for (const { stdout, exitCode } of results) {
    expect([JSON.parse(stdout), exitCode]).toEqual([[join(root, 'relay'), 'doctor', 'a b'], 3]);
  }
  expect(results.filter(({ stderr }) => stderr.includes('Installing'))).toHaveLength(1);
  expect(builds()).toBe(1);

  writeFiles(root, { 'docs/a.md': '', 'web/.DS_Store': '' });
  expect((await task('start')).stderr).toBe('');
  writeFiles(root, { 'web/a.ts': '' });
  expect((await task('start')).stderr).toMatch(/^Building/);
  const lockfile = readFileSync(join(root, 'package-lock.json'), 'utf8').replace('"1.0.0"', '"1.0.1"');
  writeFiles(root, { 'package-lock.json': lockfile });
  expect((await task('start')).stderr).toMatch(/^Installing/);
});

test('a build that fails, or is stopped, starts nothing and is done again', async () => {
  const { root, run, log, task } = await createClone();
  writeFiles(root, { hangs: '' });
  for (const [count, signal] of (['SIGTERM', 'SIGINT'] as const).entries()) {
    const starting = run('npm', ['start', '--silent']);
    await expect.poll(log).toHaveLength(count + 1);
    starting.kill(signal);
    expect(await starting).toMatchObject({ signal, stdout: '' });
  }
  rmSync(join(root, 'hangs'));
  // As a killed set-up leaves it. No system gives out so high a process id.
  writeFiles(root, { 'vite.fails': '', 'dist/.setup/99999999': '' });
  expect(await task('start')).toMatchObject({ exitCode: 1, stdout: '', stderr: expect.stringMatching(/build failed/) });
  expect(existsSync(join(root, 'dist/build-id'))).toBe(false);
  rmSync(join(root, 'vite.fails'));
  expect((await task('start')).exitCode).toBe(3);
});

test('npm ci builds once, a pack holds that build, and npm test checks before it tests', async () => {
  const { root, run, log, builds, task } = await createClone();
  await run('npm', ['ci']);
  // A list up to npm 11, and a table by name from 12.
  const [packed] = Object.values(JSON.parse((await run('npm', ['pack', '--dry-run', '--json', '--silent'])).stdout));
  expect(packed.files.map(({ path }) => path)).toContain('dist/relay/wheelhouse.js');
  expect(builds()).toBe(1);

  writeFiles(join(root, 'test/tools'), {
    'package-lock.json': '{"packages":{}}',
    'node_modules/.package-lock.json': '{"packages":{}}',
    'node_modules/@anthropic-ai/claude-code/bin/claude.exe': 'placeholder',
    'node_modules/@anthropic-ai/claude-code/install.cjs':
      "require('fs').writeFileSync(`${__dirname}/bin/claude.exe`, Buffer.alloc(2 ** 21))",
  });
  const toolsRunBy = async (...args) => {
    writeFiles(root, { log: '' });
    const { exitCode } = await task('test', ...args);
    return [
      exitCode,
      ...log()
        .map((line) => line.split(' ')[0])
        .sort(),
    ];
  };
  const checks = ['eslint', 'prettier', 'svelte-check', 'tsc', 'tsc'];
  expect(await toolsRunBy()).toEqual([0, ...checks, 'vitest']);
  expect(log().at(-1)).toBe('vitest run');
  writeFiles(root, { 'eslint.fails': '' });
  expect(await toolsRunBy()).toEqual([7, ...checks]);
  const { stderr } = await task('check');
  expect(stderr).toMatch(/^✗ eslint \.\neslint \. --cache/m);
  expect(stderr).toMatch(/^✓ tsc -p relay \(\d+ s\)$(?!\ntsc)/m);
  expect(await toolsRunBy('relay/app.js', '-t', 'name')).toEqual([0, 'vitest']);
  expect(log()).toEqual([`vitest run ${join(root, 'relay/app.js')} -t name`]);
});
