// Behind `npm run test:installs`: each way that docs/install.md gives, for real. It needs the npm registry.
// The git address is this clone's, so those two ways install its last commit.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cloneRoot } from '../../relay/setup/build-id.js';
import { assertServes, assertTourPasses } from './use-installed.js';

const scratch = realpathSync(mkdtempSync(join(tmpdir(), 'wh-')));
const output = (program, args, cwd) =>
  execFileSync(program, args, { cwd, encoding: 'utf8', stdio: ['ignore', 'pipe', 'inherit'] }).trim();

let tarball;
const packed = () => (tarball ??= output('npm', ['pack', '--silent', '--pack-destination', scratch], cloneRoot));
const gitAddress = () => `git+${pathToFileURL(cloneRoot)}#${output('git', ['rev-parse', 'HEAD'], cloneRoot)}`;

const ways = {
  packed: () => [join(scratch, packed())],
  'packed-global': () => ['--global', join(scratch, packed())],
  git: () => ['--allow-git=root', gitAddress()],
  'git-global': () => ['--global', '--install-links', '--allow-git=root', gitAddress()],
};

async function tryWay(name) {
  const [prefix, home] = [join(scratch, name), join(scratch, `${name}-home`)];
  for (const folder of [prefix, home]) mkdirSync(folder);
  const args = ways[name]();
  output('npm', ['install', '--omit=dev', '--no-audit', '--no-fund', '--prefix', prefix, ...args], prefix);
  const isGlobal = args.includes('--global');
  const command = join(prefix, isGlobal ? 'bin' : 'node_modules/.bin', 'wheelhouse');
  assert.ok(realpathSync(command).startsWith(prefix), 'It is a copy, and no link to a clone.');
  assert.ok(!existsSync(join(prefix, isGlobal ? 'lib/node_modules/wheelhouse' : '', 'node_modules/vite')));
  // npm has put this clone's packages on PATH.
  const folders = process.env.PATH.split(':').filter((folder) => !folder.endsWith('node_modules/.bin'));
  const env = { HOME: home, TMPDIR: home, PATH: folders.join(':') };
  await assertServes(command, env);
  assertTourPasses(command, env);
  console.log(`✓ ${name}, on Node ${process.versions.node}: the app is served and the tour passes`);
}

try {
  const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(ways);
  for (const name of names) assert.ok(name in ways, `Name some of: ${Object.keys(ways).join(', ')}.`);
  for (const name of names) await tryWay(name);
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
