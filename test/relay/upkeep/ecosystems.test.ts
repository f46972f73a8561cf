// Each real package manager, in the sandbox, against a local source: what it finds, and that its command then moves it.
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, symlinkSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { execa } from 'execa';
import { expect, onTestFinished, test } from 'vitest';
import { programPath } from '../../../relay/program.ts';
import { listChanges, readDiff } from '../../../relay/repos/changes.ts';
import { writeSecret } from '../../../relay/secrets/store.ts';
import { findOutdated } from '../../../relay/upkeep/outdated.ts';
import { relock } from '../../../relay/upkeep/relock.ts';
import { tryUpdate } from '../../../relay/upkeep/try-update.ts';
import { registryTokenName } from '../../../workers/ports/project.ts';
import { commandFault } from '../../../workers/guardrails/allowlist.ts';
import { candidatesOf } from '../../../workers/upkeep/candidates.ts';
import { wordsOf } from '../../../workers/guardrails/command-words.ts';
import allowlist from '../../../public/duties/deps/allowlist.json' with { type: 'json' };
import { startNpmRegistry } from '../../stand-ins/npm-registry.ts';
import { startPackageSources } from '../../stand-ins/package-sources.ts';
import { listen } from '../../support/listener.ts';
import { commitFiles, createRepository, testMachine as bareMachine, writeFiles } from '../../support/machine.ts';
import { registerProject } from '../../support/project.ts';
import { needsProgram } from '../../support/programs.ts';

const oven = programPath('test/tools/node_modules/@oven');

const folderOf = (name: string) => process.env.PATH!.split(':').find((folder) => existsSync(join(folder, name))) ?? [];

/**
 * With the package managers that set-up found on PATH, wherever those are. An install may reach the public registries,
 * so the way out is a proxy that refuses everything, and a test that tries it fails.
 */
async function testMachine(env: Record<string, string> = {}) {
  const proxy = await listen((_, response) => response.writeHead(403).end());
  const tried: string[] = [];
  proxy.server.on('connect', ({ url }, socket) => {
    tried.push(url!);
    socket.on('error', () => {}).end('HTTP/1.1 403 Forbidden\r\n\r\n');
  });
  onTestFinished(() => expect([...tried, ...proxy.requests.map(({ url }) => url)]).toEqual([]));
  const rustup = process.env.RUSTUP_HOME ?? join(homedir(), '.rustup');
  const machine = bareMachine({
    ...{ HTTPS_PROXY: proxy.url, HTTP_PROXY: proxy.url, NO_PROXY: '127.0.0.1,localhost' },
    ...{ ...env, ...(existsSync(rustup) && { RUSTUP_HOME: rustup }) },
  });
  const found = ['go', 'bundle', 'poetry', 'uv'].flatMap(folderOf);
  machine.env.PATH = [...readdirSync(oven).map((name) => join(oven, name, 'bin')), machine.env.PATH, ...found].join(
    ':',
  );
  return machine;
}

const lockWith = (machine, folder: string, command: string) =>
  execa('bash', ['-c', command], { cwd: folder, env: machine.env, extendEnv: false });

/** Gives each move that is on offer, and the lines that the first one adds. */
async function scanAndMove(machine, folder: string, manager, { members = [], grants = [], token = null } = {}) {
  const { projectId, commit, context } = await registerProject(machine, folder);
  if (token) await writeSecret(machine, registryTokenName(projectId), token);
  const inCopy = { projectId, commit, environment: { setup: null, variables: {}, grants, timeoutMinutes: 3 } };
  const { found, isAudited } = await findOutdated({ ...inCopy, manager, folder: '', members }, context);
  const candidates = found.flatMap((one) => candidatesOf(one, Date.now()).candidates);
  const small = candidates.find((one) => one.package.endsWith('small'))!;
  expect(small, JSON.stringify(found)).toBeDefined();
  expect(small.commands.map((command) => commandFault(command, allowlist)).filter(Boolean)).toEqual([]);
  expect(candidates.filter(({ publishedAt }) => publishedAt === null)).toEqual([]);
  const how = manager === 'pip' ? { commands: [], pins: [small] } : { commands: small.commands.map(wordsOf), pins: [] };
  const rest = { allowsScripts: false, install: null, build: null, test: { folder: '', words: ['true'] } };
  const tried = await tryUpdate({ ...inCopy, folder: small.folder, ...how, ...rest }, context);
  expect(tried.check?.state, context.text).toBe('passed');
  const { patch } = await readDiff(machine, { projectId, base: commit, head: tried.commit! });
  const moves = candidates.map((one) => `${join(one.folder, one.package)} ${one.from} ${one.to} ${one.type}`).sort();
  return { moves, isAudited, added: patch.match(/^\+.*/gm)!.join('\n') };
}

const nodeManagers = {
  npm: 'npm install',
  pnpm: 'pnpm install',
  yarn: 'yarn install',
  bun: 'bun install',
};

test.each(Object.entries(nodeManagers))('%s, in a workspace, with a private registry', async (manager, install) => {
  const registry = await startNpmRegistry({ small: { '1.0.0': {} }, large: { '1.0.0': {} } });
  onTestFinished(registry.close);
  const machine = await testMachine(registry.env);
  const folder = createRepository(machine, {
    '.gitignore': 'node_modules\n',
    'package.json': JSON.stringify({
      name: 'root',
      private: true,
      workspaces: ['web'],
      dependencies: { large: '^1.0.0' },
    }),
    'web/package.json': JSON.stringify({ name: 'web', version: '1.0.0', devDependencies: { small: '^1.0.0' } }),
    ...(manager === 'pnpm' && { 'pnpm-workspace.yaml': 'packages: [web]\n' }),
  });
  writeFiles(machine.home, {
    '.yarnrc': `registry "${registry.url}"\n`,
    ...(manager === 'yarn' && { '.npmrc': 'always-auth=true\n' }),
  });
  await lockWith(machine, folder, install);
  commitFiles(machine, folder, {});
  registry.packages.small['1.1.0'] = { manifest: { scripts: { postinstall: 'exit 1' } } };
  registry.packages.large['2.0.0'] = {};
  registry.advisories.push({ name: 'small', range: '<1.1.0', title: 'Leaks' });
  const token = (registry.door.token = 'made-up-registry-token');

  const { moves, isAudited, added } = await scanAndMove(machine, folder, manager, { members: ['web'], token });
  expect(moves).toEqual(['large 1.0.0 2.0.0 major', `web/small 1.0.0 1.1.0 ${isAudited ? 'security' : 'minor'}`]);
  // Yarn 1 would send its audit to the public registry, so it is not asked.
  expect(isAudited).toBe(manager !== 'yarn');
  expect(added).toMatch(/"devDependencies": ?\{[\s+]*"small": ?"\^1\.1\.0"/);
});

test.each([
  ['pnpm', 'pnpm-workspace.yaml', (url) => `registries:\n  '@team': ${url}/\n`],
  ['bun', 'bunfig.toml', (url) => `[install.scopes]\nteam = "${url}/"\n`],
  ['bun', 'bunfig.toml', (url) => `[install.scopes]\nteam = { url = "${url}/", token = "$NPM_TOKEN" }\n`],
])('%s, with a private scope that only its %s names (%#)', async (manager, file, settings) => {
  const [main, team] = await Promise.all([startNpmRegistry({}), startNpmRegistry({ '@team/small': { '1.0.0': {} } })]);
  for (const { close } of [main, team]) onTestFinished(close);
  const machine = await testMachine(main.env);
  const folder = createRepository(machine, {
    '.gitignore': 'node_modules\n',
    'package.json': '{ "name": "root", "dependencies": { "@team/small": "^1.0.0" } }',
    [file]: settings(team.url),
  });
  await lockWith(machine, folder, `${manager} install`);
  commitFiles(machine, folder, {});
  team.packages['@team/small']['1.1.0'] = {};
  const token = (team.door.token = 'made-up-registry-token');
  const grants = [{ kind: 'install-host', host: new URL(team.url).host }];
  const { moves } = await scanAndMove(machine, folder, manager, { grants, token });
  expect(moves).toEqual(['@team/small 1.0.0 1.1.0 minor']);
  expect(main.requests.filter((path) => path.includes('@team'))).toEqual([]);
});

test('Yarn 4, with a token that its settings take from a variable', async () => {
  const registry = await startNpmRegistry({ '@team/small': { '1.0.0': {} } });
  onTestFinished(registry.close);
  const machine = await testMachine();
  const folder = createRepository(machine, {
    '.gitignore': '.pnp.*\n.yarn\n',
    'package.json': '{ "name": "root", "dependencies": { "@team/small": "^1.0.0" } }',
    '.yarnrc.yml': [
      `yarnPath: ${programPath('test/tools/node_modules/yarn-4/bin/yarn.js')}`,
      ...[`npmRegistryServer: ${registry.url}`, 'npmAuthToken: "${NPM_TOKEN}"', 'unsafeHttpWhitelist: [127.0.0.1]'],
    ].join('\n'),
  });
  await lockWith(machine, folder, 'NPM_TOKEN= YARN_ENABLE_TELEMETRY=0 yarn install');
  commitFiles(machine, folder, {});
  registry.packages['@team/small']['1.1.0'] = {};
  registry.advisories.push({ name: '@team/small', range: '<1.1.0', title: 'Leaks' });
  const token = (registry.door.token = 'made-up-registry-token');
  const grants = [{ kind: 'install-host', host: new URL(registry.url).host }];
  const { moves, added } = await scanAndMove(machine, folder, 'yarn', { grants, token });
  expect(moves).toEqual(['@team/small 1.0.0 1.1.0 security']);
  expect(added).toContain('@team/small@npm:1.1.0');
});

test("pnpm's catalogue", async () => {
  const registry = await startNpmRegistry({ small: { '1.0.0': {} } });
  onTestFinished(registry.close);
  const machine = await testMachine(registry.env);
  const folder = createRepository(machine, {
    '.gitignore': 'node_modules\n',
    'package.json': '{ "name": "root" }',
    'web/package.json': '{ "name": "web", "dependencies": { "small": "catalog:" } }',
    'pnpm-workspace.yaml': 'packages: [web]\ncatalog:\n  small: ^1.0.0\n',
  });
  await lockWith(machine, folder, 'pnpm install');
  commitFiles(machine, folder, {});
  registry.packages.small['1.1.0'] = {};
  const { moves, added } = await scanAndMove(machine, folder, 'pnpm', { members: ['web'] });
  expect([moves, added]).toEqual([['small 1.0.0 1.1.0 minor'], expect.stringContaining('+  small: ^1.1.0')]);
  expect(added).not.toContain('"small"');
});

test('Go', async () => {
  const { url } = await startPackageSources();
  const machine = await testMachine({ GOPROXY: `${url}/go`, GOSUMDB: 'off' });
  const folder = createRepository(machine, {
    'go.mod': 'module app\n\ngo 1.19\n\nrequire example.test/small v1.0.0\n',
    'app.go': 'package app\n\nimport _ "example.test/small"\n',
  });
  const { moves, added } = await scanAndMove(machine, folder, 'go');
  expect(moves).toEqual(['example.test/small v1.0.0 v1.1.0 minor']);
  expect(added).toContain('require example.test/small v1.1.0');
});

async function relocked(machine, files: Record<string, string>, grants = []) {
  const { projectId, commit, context } = await registerProject(machine, createRepository(machine, files));
  const workbench = { install: null, environment: { setup: null, variables: {}, grants, timeoutMinutes: 2 } };
  const locked = await relock({ projectId, commit, workbench, manifests: [Object.keys(files)[0]] }, context);
  return locked.failed?.tail ?? (await readDiff(machine, { projectId, base: commit, head: locked.commit! })).patch;
}

test("an agent's new dependency is locked at no release under three days old", async () => {
  const registry = await startNpmRegistry({ fresh: { '1.0.0': {}, '1.1.0': { daysOld: 2 } } });
  onTestFinished(registry.close);
  const { url } = await startPackageSources();
  const env = { ...registry.env, GOPROXY: `${url}/go`, GOSUMDB: 'off' };
  const forBun = { 'package.json': '{"dependencies":{"fresh":"^1"}}', 'bun.lock': '' };
  expect(await relocked(await testMachine(env), forBun)).toContain('fresh@1.0.0');
  const team = await startNpmRegistry({ '@team/fresh': { '1.1.0': { daysOld: 2 } } });
  onTestFinished(team.close);
  const forPnpm = {
    'package.json': '{"dependencies":{"@team/fresh":"1.1.0"}}',
    'pnpm-workspace.yaml': `registries:\n  '@team': ${team.url}/\n`,
    'pnpm-lock.yaml': '',
  };
  const grants = [{ kind: 'install-host', host: new URL(team.url).host }];
  expect(await relocked(await testMachine(env), forPnpm, grants)).toMatch(/not taken: @team.fresh|NO_MATURE/);
  expect(registry.requests.filter((path) => path.includes('@team'))).toEqual([]);
  const forGo = {
    'go.mod': 'module app\n\ngo 1.19\n\nrequire example.test/fresh v1.1.0\n',
    'app.go': 'package app\n\nimport _ "example.test/fresh"\n',
  };
  expect(await relocked(await testMachine(env), forGo)).toContain('not taken: example.test/fresh v1.1.0.');
});

const pythonMoves = ['large 1.0.0 2.0.0 major', 'small 1.0.0 1.1.0 security'];

test('pip', async () => {
  const { url } = await startPackageSources();
  const machine = await testMachine({ PIP_INDEX_URL: `${url}/simple` });
  const folder = createRepository(machine, { 'requirements.txt': 'small == 1.0.0  # for size\r\nlarge==1.0.0\r\n' });
  const { moves, added } = await scanAndMove(machine, folder, 'pip');
  expect([moves, added]).toEqual([pythonMoves, expect.stringContaining('+small == 1.1.0  # for size')]);
});

test('Poetry', async () => {
  const { url } = await startPackageSources();
  const machine = await testMachine({ PIP_INDEX_URL: `${url}/simple`, POETRY_VIRTUALENVS_CREATE: 'false' });
  const project = '[tool.poetry]\nname = "app"\nversion = "1"\ndescription = ""\nauthors = []\n';
  // Before Poetry 1.5 a source must say so to stand in for PyPI, and from 2 it may not.
  const isOld = /version 1\.[0-4]\./.test((await lockWith(machine, machine.home, 'poetry --version')).stdout);
  const source = `[[tool.poetry.source]]\nname = "local"\nurl = "${url}/simple"\n${isOld ? 'default = true\n' : ''}`;
  const folder = createRepository(machine, {
    'pyproject.toml': `${project}${source}[tool.poetry.dependencies]\npython = "^3.8"\nsmall = "1.0.0"\nlarge = "^1.0"\n`,
  });
  await lockWith(machine, folder, 'poetry lock');
  commitFiles(machine, folder, {});
  const { moves, added } = await scanAndMove(machine, folder, 'poetry');
  expect([moves, added]).toEqual([pythonMoves, expect.stringContaining('version = "1.1.0"')]);
});

test('uv', async () => {
  needsProgram('uv');
  const { url } = await startPackageSources();
  const machine = await testMachine({ UV_DEFAULT_INDEX: `${url}/simple` });
  const folder = createRepository(machine, {
    'pyproject.toml':
      '[project]\nname = "app"\nversion = "1"\nrequires-python = ">=3.8"\ndependencies = ["small==1.0.0", "large>=1"]\n',
  });
  await lockWith(machine, folder, 'uv lock -P large==1.0.0');
  commitFiles(machine, folder, {});
  const { moves, added } = await scanAndMove(machine, folder, 'uv');
  expect(added).not.toContain('tool.uv.index');
  expect([moves, added]).toEqual([pythonMoves, expect.stringContaining('version = "1.1.0"')]);
});

const plainMoves = ['large 1.0.0 2.0.0 major', 'small 1.0.0 1.1.0 minor'];

test('Bundler', async () => {
  const { url } = await startPackageSources();
  const machine = await testMachine();
  const folder = createRepository(machine, {
    Gemfile: `source "${url}/gems"\ngem "small", "~> 1.0"\ngem "large"\n`,
    'Gemfile.lock': `GEM\n  remote: ${url}/gems/\n  specs:\n    large (1.0.0)\n    small (1.0.0)\n\nPLATFORMS\n  ruby\n\nDEPENDENCIES\n  large\n  small (~> 1.0)\n`,
  });
  const { moves, added } = await scanAndMove(machine, folder, 'bundle', {
    grants: [{ kind: 'install-host', host: new URL(url).host }],
  });
  expect([moves, added]).toEqual([plainMoves, expect.stringContaining('small (1.1.0)')]);
  expect(added).not.toContain('large');
});

// Debian 12's own Cargo is too old to name what lies beyond a range.
const cargoMinor = Number(/ 1\.(\d+)/.exec(spawnSync('cargo', ['--version'], { encoding: 'utf8' }).stdout)?.[1]);

test.skipIf(cargoMinor < 78)('Cargo', async () => {
  const { url } = await startPackageSources();
  const machine = await testMachine();
  // The one whose version was read, and not an older one of the system's.
  machine.env.PATH = `${folderOf('cargo')}:${machine.env.PATH}`;
  writeFiles(machine.home, {
    '.cargo/config.toml': `[source.crates-io]\nreplace-with = "local"\n[source.local]\nregistry = "sparse+${url}/cargo/"\n`,
  });
  const folder = createRepository(machine, {
    'Cargo.toml':
      '[package]\nname = "app"\nversion = "0.1.0"\nedition = "2021"\n[dependencies]\nsmall = "1"\nlarge = "1"\n',
    'src/lib.rs': '',
  });
  await lockWith(machine, folder, 'cargo generate-lockfile && cargo update -p small --precise 1.0.0');
  commitFiles(machine, folder, {});
  const { moves, added } = await scanAndMove(machine, folder, 'cargo');
  expect([moves, added]).toEqual([plainMoves, expect.stringContaining('version = "1.1.0"')]);
});

test("a folder that is a link out of the copy is refused, and a missing tool or an outage is no update's fault", async () => {
  const registry = await startNpmRegistry({});
  onTestFinished(registry.close);
  registry.door.isDown = true;
  const machine = await testMachine(registry.env);
  const folder = createRepository(machine, { 'package.json': '{}', '.npmrc': 'fetch-retries=0' });
  symlinkSync(machine.home, join(folder, 'out'));
  commitFiles(machine, folder, {});
  const { projectId, commit, context } = await registerProject(machine, folder);
  const environment = { setup: null, variables: {}, grants: [], timeoutMinutes: 1 };
  const usual = { projectId, commit, environment, pins: [], install: null, build: null, allowsScripts: false };
  const attempt = (where: string, ...words: string[]) =>
    tryUpdate({ ...usual, folder: where, commands: [words], test: { folder: '', words: ['true'] } }, context);
  await expect(attempt('out', 'touch', 'a')).rejects.toThrow('not a folder inside the repository');
  await expect(attempt('', 'no-such-tool')).rejects.toThrow('no-such-tool is not installed');
  await expect(attempt('', 'npm', 'install', 'a')).rejects.toMatchObject({ problem: { code: 'unavailable' } });
  const { commit: head } = await attempt('', 'touch', '$HOME; *');
  expect(await listChanges(machine, { projectId, base: commit, head: head! })).toMatchObject([{ path: '$HOME; *' }]);
});
