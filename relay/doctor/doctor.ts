// What this machine has and lacks. Nothing here makes a request to another machine, though glab may renew its sign-in.
import { mkdir, mkdtemp, rmdir, statfs } from 'node:fs/promises';
import { join } from 'node:path';
import { execa } from 'execa';
import type { DoctorCheck } from '../../workers/ports/calls.ts';
import { Failure, toProblem } from '../../workers/ports/problem.ts';
import { count } from '../../workers/text/words.ts';
import { proveBrowser } from '../browse/find-browser.ts';
import { checkConnections } from '../connections/doctor.ts';
import { accountFor, quietGh, quietGlab } from '../forge/account.ts';
import { gitHubHosts, gitLabHosts } from '../forge/hosts.ts';
import { checkLog, checkSegment } from '../journal/file.ts';
import { preferencesIn, readState } from '../journal/state.ts';
import type { Machine } from '../machine.ts';
import { claudeMissing } from '../model/problems.ts';
import { claudeStatus } from '../model/sign-in.ts';
import { identityOf } from '../repos/commit.ts';
import { plainIdentity } from '../repos/repository.ts';
import { findProgram } from '../sandbox/programs.ts';
import { quote } from '../sandbox/start-script.ts';
import { installCommand, requireSandboxTools } from '../sandbox/tools.ts';
import { describeTerminals } from '../terminals/describe.ts';
import { examine } from '../views/finding.ts';
import { proveSandbox } from './sandbox-proof.ts';

const leastFreeBytes = 2 ** 30;
const withoutGh = 'It is optional: without it, a mission ends as a local branch.';
const withoutBrowser = 'It is optional: without it, the visual and qa reviewers are skipped.';

export async function runDoctor(machine: Machine): Promise<DoctorCheck[]> {
  const [github, gitlab] = await Promise.all([gitHubHosts(machine), gitLabHosts(machine)]);
  const checkForge = (tool: string, least: string, host: string): Promise<DoctorCheck>[] => [
    examine(tool, () => checkProgram(machine, tool, least, ` ${withoutGh}`)),
    examine(`${tool} sign-in`, () => checkForgeSignIn(machine, tool, host)),
  ];
  return Promise.all([
    examine('node', () => requireVersion('Node.js', process.versions.node, '20.19', 'nvm install --lts')),
    examine('git', () => checkProgram(machine, 'git', '2.31', '')),
    examine('git identity', () => checkIdentity(machine)),
    examine('claude', () => checkClaude(machine)),
    examine('claude sign-in', () => checkClaudeSignIn(machine)),
    ...(github.isSetUp || !gitlab.isSetUp ? checkForge('gh', '2.17', github.usual) : []),
    ...(gitlab.isSetUp ? checkForge('glab', '1.53', gitlab.usual) : []),
    examine('sandbox tools', () => `Found ${requireSandboxTools(machine).join(', ') || 'the sandbox of macOS'}.`),
    examine('sandbox', () => proveSandbox(machine)),
    examine('browser', () => checkBrowser(machine)),
    examine('terminals', () => describeTerminals(machine)),
    examine('data folder', () => checkDataFolder(machine)),
    examine('journal', () => checkJournal(machine)),
    ...(await checkAdditions(machine)),
  ]);
}

/** What the person has set up: connections, and Helm. */
async function checkAdditions(machine: Machine): Promise<DoctorCheck[]> {
  // A journal that cannot be read has a check of its own.
  const state = await readState(machine).catch(() => null);
  if (!state) return [];
  const { helm } = preferencesIn(state);
  return [
    ...(await checkConnections(machine, state.all('accounts'))),
    ...(helm?.isOn ? await (await import('../helm/check.ts')).checkHelm(helm) : []),
  ];
}

function requireVersion(name: string, version: string, least: string, command: string | undefined): string {
  if (version.localeCompare(least, 'en', { numeric: true }) >= 0) return `${name} ${version}.`;
  throw new Failure('missing-tool', `${name} ${version} is too old: install ${least} or newer.`, { command });
}

async function checkProgram(machine: Machine, name: string, least: string, note: string): Promise<string> {
  const program = findProgram(machine, name);
  const options = {
    cwd: '/',
    env: { ...machine.env, ...quietGh, ...quietGlab },
    extendEnv: false,
    reject: false,
    timeout: 30_000,
  };
  const said = program && (await execa(program.path, ['--version'], options)).stdout;
  const version = /(?<!\d)\d+\.\d+(\.\d+)?/.exec(said ?? '')?.[0];
  const command = installCommand(machine, [name]);
  if (!version) throw new Failure('missing-tool', `${name} is not installed, or does not run.${note}`, { command });
  return requireVersion(name, version, least, command) + note;
}

async function checkIdentity(machine: Machine): Promise<string> {
  const { name, email } = await identityOf({ machine, folder: '/' });
  if (name !== plainIdentity.name && email !== plainIdentity.email) return `Commits are made as ${name} <${email}>.`;
  throw new Failure(
    'not-found',
    `git lacks your name or email, so commits would be made as ${name} <${email}>: set both.`,
    {
      command: 'git config --global user.name "Your Name" && git config --global user.email you@example.com',
    },
  );
}

function checkClaude(machine: Machine): string {
  const claude = findProgram(machine, 'claude');
  if (!claude) throw Failure.from(claudeMissing);
  return `Found ${claude.path}.`;
}

async function checkClaudeSignIn(machine: Machine): Promise<string> {
  const { version, signedIn, method, problem } = await claudeStatus(machine);
  if (problem?.command === 'wheelhouse doctor')
    throw new Failure('failed', 'Not checked, because the sandbox does not start.');
  if (problem) throw Failure.from(problem);
  if (!signedIn)
    return `Claude Code ${version} is not signed in, so only calls billed to the stored API key run ("wheelhouse billing key").`;
  return `Claude Code ${version} is signed in inside the sandbox (${method}).`;
}

/** Adds to a failure what the person would do without. */
const optional =
  (note: string) =>
  (error: unknown): never => {
    const problem = toProblem(error);
    throw Failure.from({ ...problem, message: `${problem.message} ${note}` });
  };

async function checkForgeSignIn(machine: Machine, tool: string, host: string): Promise<string> {
  await accountFor(machine, host).catch(optional(withoutGh));
  return `${tool} has a token for ${host}. ${withoutGh}`;
}

async function checkBrowser(machine: Machine): Promise<string> {
  return `${await proveBrowser(machine).catch(optional(withoutBrowser))} runs inside the sandbox. ${withoutBrowser}`;
}

async function checkJournal({ data }: Machine): Promise<string> {
  const log = await checkLog(data);
  if (!log) return 'Nothing is stored yet.';
  const { segments } = log.header;
  for (const month of segments) await checkSegment(data, month);
  return `No damage in the log${segments.length ? ` or in ${count(segments.length, 'month')} of history` : ''}.`;
}

async function checkDataFolder({ data }: Machine): Promise<string> {
  try {
    await mkdir(data, { recursive: true, mode: 0o700 });
    await rmdir(await mkdtemp(join(data, 'doctor-')));
  } catch (error) {
    if (toProblem(error).code === 'disk-full') throw error;
    throw new Failure('refused', `Wheelhouse cannot write to ${data}: set WHEELHOUSE_HOME to a folder of your own.`, {
      command: 'export WHEELHOUSE_HOME="$HOME/.wheelhouse-data"',
    });
  }
  const { bavail, bsize } = await statfs(data);
  const detail = `${data} has ${((bavail * bsize) / 2 ** 30).toFixed(1)} GB free`;
  if (bavail * bsize >= leastFreeBytes) return `${detail}.`;
  throw new Failure('disk-full', `${detail}, and copies of a project need more: free some space.`, {
    command: `du -sh ${quote(data)}/*`,
  });
}
