import { execFileSync, spawn } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { createServer } from 'node:https';
import { dirname, join } from 'node:path';
import { build } from 'vite';
import { expect, onTestFinished, test } from 'vitest';
import { programPath } from '../../../relay/program.ts';
import { runSandboxed, startSandboxed } from '../../../relay/sandbox/run.ts';
import { findProgram } from '../../../relay/sandbox/programs.ts';
import { listen } from '../../support/listener.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';

function setUp(env = {}) {
  const machine = testMachine(env);
  const cwd = join(machine.data, 'copy');
  mkdirSync(cwd, { recursive: true });
  const { read } = findProgram(machine, 'node')!;
  const options = (script: string, more = {}) => ({
    command: ['bash', '-c', script],
    cwd,
    env: { PATH: machine.env.PATH, HOME: machine.home },
    read,
    write: [cwd],
    hosts: [],
    ...more,
  });
  return { machine, cwd, options, run: (script: string, more = {}) => runSandboxed(machine, options(script, more)) };
}

test('a job gets its input, its variables and its folder, and nothing else of the machine', async () => {
  const { machine, cwd, run } = setUp({ RELAY_SECRET: 'relay-secret' });
  writeFiles(machine.home, { canary: 'canary-text' });
  const awkward = `it's "$HOME" \`id\` !\n\\`;
  const result = await run(
    'cat; printf %s "$AWKWARD" > made; env; cat ~/canary; touch ~/outside; echo late > /dev/stderr; exit 3',
    {
      input: 'typed\n',
      env: { PATH: machine.env.PATH, HOME: machine.home, AWKWARD: awkward },
    },
  );
  expect(result).toMatchObject({ exitCode: 3, timedOut: false, blocked: [] });
  expect(result.stdout).toMatch(/^typed\n/);
  expect(result.stdout).not.toMatch(/relay-secret|canary-text/);
  expect(result.stderr).toMatch(/late\n$/);
  expect(readFileSync(join(cwd, 'made'), 'utf8')).toBe(awkward);
  expect(existsSync(join(machine.home, 'outside'))).toBe(false);
  expect(existsSync(/^TMPDIR=(.*)$/m.exec(result.stdout)![1])).toBe(false);
});

test('a job reaches the loopback server that it was given, and no other', async () => {
  const { run } = setUp();
  const [given, other] = [await listen(), await listen()];
  const ask = (url: string) =>
    `node -e 'fetch("${url}").then((reply) => reply.text()).then(console.log, () => console.log("refused"))'`;
  const result = await run([given.url, `http://localhost:${given.port}`, other.url].map(ask).join(';'), {
    hosts: [`127.0.0.1:${given.port}`],
  });
  expect(result.stdout).toBe('hello\nhello\nrefused\n');
  expect(other.requests).toEqual([]);
});

test('other hosts go through the machine’s own proxy if they are allowed, and are reported if not', async () => {
  const proxy = await listen();
  const { machine, run } = setUp({ HTTP_PROXY: proxy.url });
  writeFiles(machine.home, { 'company.pem': 'company certificate\n' });
  machine.env.SSL_CERT_FILE = join(machine.home, 'company.pem');
  const result = await run('cat "$SSL_CERT_FILE"; curl -sf http://allowed.test/ http://other.test:8080/', {
    hosts: ['Allowed.test'],
  });
  expect(result).toMatchObject({ stdout: 'company certificate\nhello', blocked: [{ host: 'other.test', port: 8080 }] });
  expect(proxy.requests.map(({ headers }) => headers.host)).toEqual(['allowed.test']);
});

test('the proxy trusts the machine’s certificates where a client leaves the TLS to it', async () => {
  const { machine, run } = setUp();
  const [key, cert] = ['key.pem', 'cert.pem'].map((name) => join(machine.home, name));
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=localhost'.split(' ');
  execFileSync('openssl', [...request, '-keyout', key, '-out', cert], { stdio: 'ignore' });
  machine.env.NODE_EXTRA_CA_CERTS = cert;
  const server = createServer({ key: readFileSync(key), cert: readFileSync(cert) }, (_, reply) => reply.end('hello'));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close().closeAllConnections());
  const host = `localhost:${server.address().port}`;
  const ask = `curl -s --noproxy '' --request-target https://${host}/ http://${host}/`;
  expect((await run(ask, { hosts: [host] })).stdout).toBe('hello');
});

test('the relay’s own port is refused in every spelling, before anything runs', async () => {
  const { machine, cwd, run } = setUp();
  const { port } = await listen();
  machine.ownPorts.add(port);
  const spellings = [
    'localhost',
    'LOCALHOST.',
    'a.localhost',
    '127.1',
    '0x7f000001',
    '[::1]',
    '[::ffff:127.0.0.1]',
    '0',
  ];
  for (const more of [{ ports: [port] }, ...spellings.map((host) => ({ hosts: [`${host}:${port}`] }))]) {
    await expect(run('touch ran', more)).rejects.toThrow('cannot be granted');
  }
  await expect(run('touch ran', { hosts: ['localhost'] })).rejects.toThrow('name one port');
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

test.runIf(process.platform === 'linux')('no sandbox, no run', async () => {
  const { machine, cwd, run } = setUp();
  machine.env.PATH = cwd;
  await expect(run('touch ran')).rejects.toMatchObject({
    problem: { code: 'missing-tool', command: expect.stringContaining('bubblewrap') },
  });
  expect(existsSync(join(cwd, 'ran'))).toBe(false);
});

/** Starts a daemon that ignores signals, then prints the job's temporary folder. */
function stubbornJob(ending = 'sleep 600') {
  const mark = randomUUID();
  const daemon = `require("child_process").spawn("bash", ["-c", "trap : TERM HUP; while :; do sleep 1; done", "${mark}"], { detached: true, stdio: "ignore" }).unref()`;
  return { mark, script: `node -e '${daemon}'; echo "$TMPDIR"; ${ending}` };
}

const processes = () => execFileSync('ps', ['-Aww', '-o', 'command='], { encoding: 'utf8' });

async function expectNothingLeft(mark: string, folder: string) {
  expect(folder).toMatch(/wh-job-/);
  const left = () =>
    processes()
      .split('\n')
      .filter((line) => line.includes(mark) || line.includes(folder));
  await expect.poll(left).toEqual([]);
  await expect.poll(() => existsSync(folder)).toBe(false);
}

test.each([
  ['its end', 0],
  ['a stop', null],
  ['a cancel', null],
])('no process of a job survives %s', async (how, exitCode) => {
  const { machine, options } = setUp();
  const { mark, script } = stubbornJob('read');
  const cancel = new AbortController();
  const job = await startSandboxed(machine, options(script, { signal: cancel.signal, unixSockets: true }));
  const [temporary] = await once(job.stdout.setEncoding('utf8'), 'data');
  expect(processes()).toContain(`done ${mark}`);
  if (how === 'its end') job.stdin.end('\n');
  else if (how === 'a stop') job.stop();
  else cancel.abort();
  expect(await job.finished).toMatchObject({ exitCode, timedOut: false });
  await expectNothingLeft(mark, temporary.trim());
});

test('a runner serves the next job with the same network, in a new folder, and no job with another', async () => {
  const { run } = setUp();
  const folderOf = async (more = {}) => (await run('touch "$TMPDIR/left"; echo "$TMPDIR"', more)).stdout.trim();
  const [first, second, other] = [await folderOf(), await folderOf(), await folderOf({ hosts: ['forge.test'] })];
  expect(second).not.toBe(first);
  expect(dirname(second)).toBe(dirname(first));
  expect(dirname(other)).not.toBe(dirname(first));
  expect([first, second, other].filter(existsSync)).toEqual([]);
});

test('a job ends with its runner, and the next gets a new one', async () => {
  const { machine, options, run } = setUp();
  const { mark, script } = stubbornJob();
  const job = await startSandboxed(machine, options(script));
  const folder = dirname((await once(job.stdout.setEncoding('utf8'), 'data'))[0].trim());
  const listing = execFileSync('ps', ['-Aww', '-o', 'pid=,command='], { encoding: 'utf8' }).split('\n');
  process.kill(parseInt(listing.find((line) => line.includes(`runner.js ${folder} `))!), 'SIGKILL');
  await expect(job.finished).rejects.toThrow('broke down (its runner died)');
  await expectNothingLeft(process.platform === 'linux' ? mark : folder, folder);
  expect(await run('echo again')).toMatchObject({ exitCode: 0, stdout: 'again\n' });
});

test.each([1, 100, 250])('a time limit of %i ms ends a job wherever its start has got to', async (timeoutMs) => {
  const { mark, script } = stubbornJob();
  expect(await setUp().run(script, { timeoutMs })).toMatchObject({ exitCode: null, timedOut: true });
  await expect.poll(processes).not.toContain(mark);
});

test('no process of a job survives a relay that is killed', async () => {
  const { machine, options } = setUp();
  const { mark, script } = stubbornJob();
  // Inside the program's folder, where the bundle finds its packages, but not in `dist`, which another test packs.
  const outDir = programPath('test', `bundle-${mark}`);
  onTestFinished(() => rmSync(outDir, { recursive: true, force: true }));
  await build({
    configFile: false,
    publicDir: false,
    logLevel: 'silent',
    build: { ssr: programPath('relay/sandbox/run.ts'), outDir },
  });
  const relay = spawn(process.execPath, ['--input-type=module']);
  relay.stdin.end(`
    import { startSandboxed } from ${JSON.stringify(join(outDir, 'run.js'))};
    const job = await startSandboxed({ ...${JSON.stringify(machine)}, ownPorts: new Set() }, ${JSON.stringify(options(script))});
    job.stdout.pipe(process.stdout);`);
  const [temporary] = await once(relay.stdout.setEncoding('utf8'), 'data');
  expect(processes()).toContain(`done ${mark}`);
  relay.kill('SIGKILL');
  await expectNothingLeft(mark, dirname(temporary.trim()));
});
