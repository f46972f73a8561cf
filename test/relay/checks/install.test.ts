import { execFileSync, spawnSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { changedProgram } from '../../../relay/checks/agents-code.ts';
import { openBench } from '../../../relay/checks/bench.ts';
import { runProjectCommand } from '../../../relay/checks/command.ts';
import { installInto } from '../../../relay/checks/install.ts';
import { createShell } from '../../../relay/model/shell-tool.ts';
import { programPath } from '../../../relay/program.ts';
import { withCopy } from '../../../relay/repos/copies.ts';
import { writeSecret } from '../../../relay/secrets/store.ts';
import { registryTokenName } from '../../../workers/ports/project.ts';
import { startNpmRegistry } from '../../stand-ins/npm-registry.ts';
import { listen } from '../../support/listener.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';
import { createBench } from './bench.ts';

const token = 'made-up-registry-token';
const manifest = JSON.stringify({ name: 'app', dependencies: { greeting: '1.0.0' } });
const install = 'npm install --no-package-lock';
const yarn4 = programPath('test/tools/node_modules/yarn-4/bin/yarn.js');
const greet = `node -p 'require("greeting")'`;

/** An npm registry with one package. */
async function startRegistry(machine) {
  writeFiles(machine.home, {
    'package/package.json': '{"name":"greeting","version":"1.0.0"}',
    'package/index.js': 'module.exports = "hello"',
  });
  const tarball = execFileSync('tar', ['-cz', 'package'], { cwd: machine.home });
  const registry = await listen((request, response) => {
    if (request.url!.endsWith('.tgz')) return void response.end(tarball);
    const version = { name: 'greeting', version: '1.0.0', dist: { tarball: `${registry.url}/greeting.tgz` } };
    response.end(
      JSON.stringify({ name: 'greeting', 'dist-tags': { latest: '1.0.0' }, versions: { '1.0.0': version } }),
    );
  });
  return registry;
}

const logins = ({ requests }) => [...new Set(requests.map(({ headers }) => headers.authorization))];

test('an install uses the person’s registry with the project’s token, once for each set of manifests, and no check spoils it', async () => {
  const machine = testMachine();
  const registry = await startRegistry(machine);
  writeFiles(machine.home, {
    '.npmrc': `registry=${registry.url}\n//127.0.0.1:${registry.port}/:_authToken=personal-token\n`,
  });
  const { check, change, projectId, context } = await createBench(machine, { 'package.json': manifest });
  await writeSecret(machine, registryTokenName(projectId), token);

  const spoil = `echo 'module.exports = "spoiled"' > node_modules/greeting/index.js
    touch "$CARGO_HOME/spoiled"; env; cat ~/.npmrc ~/.netrc; ${greet}`;
  const [first, second] = await check([greet, spoil], { install });
  expect(first).toMatchObject({ state: 'passed', tail: 'hello\n' });
  expect(second.tail).toMatch(/(Read-only file system|not permitted).*spoiled\n$/s);
  expect(logins(registry)).toEqual([`Bearer ${token}`]);
  expect(context.text).not.toContain(token);
  expect(spawnSync('grep', ['-rl', token, join(machine.data, 'projects')]).status).toBe(1);

  await change({ 'index.js': 'Other code.' });
  context.text = '';
  registry.requests.length = 0;
  expect(await check([greet], { install })).toMatchObject([{ state: 'passed', tail: 'hello\n' }]);
  expect(context.text).toContain('Reused the last install');
  expect(registry.requests).toEqual([]);

  await change({ 'package.json': '{"name":"app"}' });
  expect(await check([greet], { install })).toMatchObject([
    { state: 'failed', tail: expect.stringContaining('Cannot find module') },
  ]);
});

test('with a token, no install script runs once an agent has edited a manifest', async () => {
  const machine = testMachine();
  const { projectId, commit, context } = await createBench(machine, { 'package.json': '{}' });
  await writeSecret(machine, registryTokenName(projectId), token);
  const environment = { setup: null, variables: {}, grants: [], timeoutMinutes: 2 };
  await withCopy(context, projectId, commit, async ({ path }) => {
    const shell = createShell(projectId, { install, environment }, path, context);
    const began = Date.now();
    // A file's time is a little coarser than the clock's.
    await expect
      .poll(() => {
        writeFileSync(join(path, 'package.json'), '{"scripts":{"preinstall":"touch ran"}}');
        return Date.now() - began;
      })
      .toBeGreaterThan(30);
    const said = JSON.stringify(await shell.call({ command: 'test ! -e ran && echo clean' }));
    expect(said).toContain('clean\\n');
    expect(said).toContain('Install scripts were off');
  });
});

test('a manifest that is a program is run without the token once an agent has changed it', async () => {
  const machine = testMachine();
  const Gemfile = 'gem "a"\n';
  const { projectId, commit, context } = await createBench(machine, { Gemfile, 'app/build.gradle': 'a' });
  await writeSecret(machine, registryTokenName(projectId), token);
  const environment = { setup: null, variables: {}, grants: [], timeoutMinutes: 2 };
  await withCopy(context, projectId, commit, async ({ path }) => {
    const bench = await openBench(path, projectId, environment, context);
    const changed = (files) => (
      writeFiles(path, files),
      Promise.all([changedProgram(bench, 'lock'), changedProgram(bench, 'install')])
    );
    expect(await changed({})).toEqual([undefined, undefined]);
    expect(await changed({ Gemfile: `${Gemfile}gem 'b', '~> 1.0', require: false\n` })).toEqual([undefined, 'Gemfile']);
    for (const line of ['gem "b", "#{ENV}"', 'gem "b", path: "b"', 'gem "b"; puts 1'])
      expect(await changed({ Gemfile: Gemfile + line })).toEqual(['Gemfile', 'Gemfile']);
    await changed({ Gemfile, 'app/build.gradle': 'b' });
    const workbench = { install: 'test ! -e ~/.netrc && ! grep -q _auth ~/.npmrc', environment, isUnvetted: true };
    expect(await installInto(path, projectId, workbench, context)).toMatchObject({
      state: 'passed',
      tail: expect.stringContaining('withheld: app/build.gradle'),
    });
  });
});

test('an install that builds the project’s own code is not reused for other code, nor saved from a copy that was used', async () => {
  const { check, change, projectId, commit, context } = await createBench(testMachine(), { source: 'one\n' });
  const build = 'mkdir -p built && cp -n source built/';
  const workbench = { install: build, environment: { setup: null, variables: {}, grants: [], timeoutMinutes: 2 } };
  await withCopy(context, projectId, commit, async ({ path }) => {
    await runProjectCommand(
      path,
      projectId,
      workbench,
      { name: 'shell', command: 'mkdir built; echo spoiled > built/source' },
      context,
    );
    await installInto(path, projectId, workbench, context);
    expect(readFileSync(join(path, 'built/source'), 'utf8')).toBe('spoiled\n');
  });
  expect(await check(['cat built/source'], { install: build })).toMatchObject([{ tail: 'one\n' }]);
  await change({ source: 'two\n' });
  expect(await check(['cat built/source'], { install: build })).toMatchObject([{ tail: 'two\n' }]);
});

test.runIf(process.platform === 'linux')(
  'a registry that only the project names gets nothing until the person grants it',
  async () => {
    const machine = testMachine();
    const registry = await startRegistry(machine);
    const npmrc = `registry=${registry.url}\nfetch-retries=0\n//127.0.0.1:${registry.port}/:_authToken=\${NPM_TOKEN}\n`;
    const { check, projectId } = await createBench(machine, { 'package.json': manifest, '.npmrc': npmrc });
    await writeSecret(machine, registryTokenName(projectId), token);

    const [refused] = await check([greet], { install });
    expect(refused).toMatchObject({ name: 'install', state: 'failed', blocked: [{ grant: { kind: 'install-host' } }] });
    expect(registry.requests).toEqual([]);
    expect(await check([greet], { install, grants: [refused.blocked[0].grant] })).toMatchObject([{ tail: 'hello\n' }]);
    expect(logins(registry)).toEqual([`Bearer ${token}`]);
  },
);

test('a host that an install needs is offered as a grant', async () => {
  const proxy = await listen();
  const { check } = await createBench(testMachine({ HTTP_PROXY: proxy.url }));
  const download = 'curl -sSf http://downloads.test/tool -o tool';
  const [{ blocked }] = await check([], { install: download });
  expect(blocked.map(({ grant }) => grant)).toEqual([{ kind: 'install-host', host: 'downloads.test' }]);
  expect(await check(['cat tool'], { install: download, grants: [blocked[0].grant] })).toMatchObject([
    { tail: 'hello\n' },
  ]);
});

test('an install that the public registry refuses is offered the grant that sends the token there', async () => {
  const machine = testMachine();
  const { check, projectId } = await createBench(machine);
  const refusal = 'npm error 404 Not Found - GET https://registry.npmjs.org/@team%2fsmall - Not found';
  const needsToken = `grep -q registry.npmjs.org/:_authToken ~/.npmrc || { echo '${refusal}'; exit 1; }`;
  expect(await check([], { install: needsToken })).toMatchObject([{ state: 'failed', blocked: [] }]);
  await writeSecret(machine, registryTokenName(projectId), token);
  const [{ blocked }] = await check([], { install: needsToken });
  expect(blocked).toMatchObject([{ grant: { kind: 'install-host', host: 'registry.npmjs.org' } }]);
  expect(await check(['true'], { install: needsToken, grants: [blocked[0].grant] })).toMatchObject([
    { state: 'passed' },
  ]);
});

const fromVariable = 'npmAuthToken: "${NPM_TOKEN}"';

test.each([
  ['yarn', '.npmrc', (url) => `@team:registry=${url}\n${url.slice(5)}/:_authToken=\${NPM_TOKEN}\n`],
  ['pnpm', '.npmrc', (url) => `@team:registry=${url}\n${url.slice(5)}/:_authToken=\${NPM_TOKEN}\n`],
  ['yarn-4', '.yarnrc.yml', (url) => `npmRegistryServer: ${url}\n${fromVariable}\n`],
  ['yarn-4', '.yarnrc.yml', (url) => `npmScopes:\n  team:\n    npmRegistryServer: ${url}\n    ${fromVariable}\n`],
  ['yarn-4', '.yarnrc.yml', (url) => `npmRegistryServer: ${url}\nnpmRegistries:\n  "${url}":\n    ${fromVariable}\n`],
])(
  '%s installs, and runs a script without the token, where %s takes it from a variable (%#)',
  async (tool, file, text) => {
    const registry = await startNpmRegistry({ '@team/small': { '1.0.0': {} } });
    onTestFinished(registry.close);
    registry.door.token = token;
    const machine = testMachine();
    const scripts = { test: 'echo "token:$NPM_TOKEN:" && node -p "require(\'@team/small\')"' };
    const { check, projectId } = await createBench(machine, {
      'package.json': JSON.stringify({ name: 'app', scripts, dependencies: { '@team/small': '1.0.0' } }),
      [file]:
        text(registry.url) +
        (tool === 'yarn-4' ? 'unsafeHttpWhitelist: [127.0.0.1]\nenableImmutableInstalls: false\n' : ''),
    });
    await writeSecret(machine, registryTokenName(projectId), token);
    const program = tool === 'yarn-4' ? yarn4 : tool;
    const grants = [{ kind: 'install-host', host: new URL(registry.url).host }];
    const [result] = await check([`${program} test`], { install: `${program} install`, grants });
    expect(result, result.tail).toMatchObject({ state: 'passed', tail: expect.stringContaining('token::\n1.0.0') });
  },
);

test('a token that an install prints or leaves behind is taken out', async () => {
  const machine = testMachine();
  const { check, projectId, context } = await createBench(machine);
  await writeSecret(machine, registryTokenName(projectId), token);
  const grants = [{ kind: 'install-host', host: 'registry.npmjs.org' }];
  const [result] = await check(['true'], { install: 'cat ~/.npmrc | tee left ~/left "$PNPM_HOME.left"', grants });
  expect(result).toMatchObject({
    name: 'install',
    state: 'failed',
    tail: expect.stringMatching(/=\[token\]\n.*token in left/s),
  });
  expect(context.text).not.toContain(token);
  expect(spawnSync('grep', ['-rl', token, join(machine.data, 'projects')]).status).toBe(1);
});

test('a Python service is installed from a wheel, and its saved environment works in the next copy', async () => {
  const machine = testMachine();
  writeFiles(join(machine.home, 'wheel'), {
    'served.py': 'import runpy\ntext = b"served"\ndef main(): runpy.run_path("test_service.py")\n',
    'served-1.0.dist-info/METADATA': 'Metadata-Version: 2.1\nName: served\nVersion: 1.0\n',
    'served-1.0.dist-info/WHEEL': 'Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: py3-none-any\n',
    'served-1.0.dist-info/entry_points.txt': '[console_scripts]\nserved-test = served:main\n',
    'served-1.0.dist-info/RECORD': '',
  });
  const wheel = 'served-1.0-py3-none-any.whl';
  execFileSync('python3', ['-m', 'zipfile', '-c', wheel, 'served.py', 'served-1.0.dist-info'], {
    cwd: join(machine.home, 'wheel'),
    env: machine.env,
  });
  const index = await listen(({ url }, response) => {
    if (url!.endsWith('.whl')) response.end(readFileSync(join(machine.home, 'wheel', wheel)));
    else response.setHeader('content-type', 'text/html').end(`<a href="/${wheel}">${wheel}</a>`);
  });
  writeFiles(machine.home, {
    '.config/pip/pip.conf': `[global]\nindex-url = http://me:personal@127.0.0.1:${index.port}/simple\n`,
  });
  const { check, context } = await createBench(machine, {
    'requirements.txt': 'served==1.0\n',
    'test_service.py': [
      'import served, threading, urllib.request, wsgiref.simple_server as wsgi',
      'server = wsgi.make_server("127.0.0.1", 0, lambda _, start: start("200 OK", []) and [served.text])',
      'threading.Thread(target=server.handle_request).start()',
      'assert urllib.request.urlopen(f"http://127.0.0.1:{server.server_port}").read() == b"served"',
    ].join('\n'),
  });
  const settings = { install: 'python3 -m venv .venv && .venv/bin/pip install -r requirements.txt' };
  const passed = [{ name: 'check 1', state: 'passed', tail: expect.stringContaining('"GET / HTTP/1.1" 200') }];
  expect(await check(['.venv/bin/served-test'], settings)).toMatchObject(passed);
  expect(await check(['.venv/bin/served-test'], settings)).toMatchObject(passed);
  expect(context.text).toContain('Reused the last install');
  expect(logins(index)).toEqual([undefined]);
});
