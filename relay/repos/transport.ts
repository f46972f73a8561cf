// Git's calls to a forge. They run in the sandbox, over HTTPS, and reach that host alone.
import { Failure } from '../../workers/ports/problem.ts';
import type { ForgeKind, Remote } from '../../workers/ports/project.ts';
import { accountFor, withPort } from '../forge/account.ts';
import { rateLimited, signedOut, unavailable, unreachable, untrusted } from '../forge/failures.ts';
import { findProgram } from '../sandbox/programs.ts';
import { runSandboxed } from '../sandbox/run.ts';
import { gitFailure, gitFlags, gitTimeoutMs, gitVariables, missingGit, settingVariables } from './git.ts';
import type { Repository } from './repository.ts';

export interface RemoteRefs {
  /** Commits, by the full name of their ref. */
  tips: Map<string, string>;
  /** Null for a repository that has none yet. */
  defaultBranch: { branch: string; commit: string } | null;
}

export interface Transport {
  /** As "owner/name". */
  name: string;
  token: string;
  /** The refs that match `patterns`, and the default branch. */
  list(...patterns: string[]): Promise<RemoteRefs>;
  /** Every branch. Without `isFresh`, a list from the last few seconds will do. */
  branches(isFresh: boolean): Promise<RemoteRefs>;
  fetch(flags: string[], refspecs: string[]): Promise<void>;
  /** Never forces. */
  push(commit: string, branch: string): Promise<void>;
}

const tokenUsers = { github: 'x-access-token', gitlab: 'oauth2' };
/** Only lists that have come: one on its way ends if the job that asked for it is cancelled. */
const lastBranches = new Map<string, RemoteRefs>();
const branchesKeptMs = 5000;

export async function openTransport(repository: Repository, remote: Remote): Promise<Transport> {
  const { machine, path, signal } = repository;
  const program = findProgram(machine, 'git');
  if (!program) throw missingGit();
  const { forge, token } = await accountFor(machine, remote.host);
  const name = `${remote.owner}/${remote.name}`;
  const url = `https://${remote.host}/${name}.git`;
  const settings = settingVariables([
    [`http.https://${remote.host}/.extraHeader`, `Authorization: Basic ${btoa(`${tokenUsers[forge]}:${token}`)}`],
    // Gives up on a connection that has been silent for two minutes.
    ['http.lowSpeedLimit', '1'],
    ['http.lowSpeedTime', '120'],
  ]);

  const run = async (args: string[], write: string[] = []): Promise<string> => {
    const { exitCode, timedOut, stdout, stderr } = await runSandboxed(machine, {
      command: [program.path, ...gitFlags, '--git-dir=.', ...args],
      cwd: path,
      env: { ...gitVariables, ...settings, PATH: machine.env.PATH, GIT_ALLOW_PROTOCOL: 'https' },
      read: [...program.read, path],
      write,
      denyWrite: write.map((folder) => `${folder}/config`),
      hosts: [withPort(remote.host)],
      timeoutMs: gitTimeoutMs,
      signal,
    });
    if (timedOut) throw new Failure('timed-out', `Git did not finish with ${remote.host} in 30 minutes: try again.`);
    if (exitCode !== 0) throw transportFailure(remote.host, forge, name, `${stdout}\n${stderr}`);
    return stdout;
  };

  const list: Transport['list'] = async (...patterns) =>
    readRefs(await run(['ls-remote', '--symref', url, 'HEAD', ...patterns]));

  return {
    name,
    token,
    list,
    async branches(isFresh) {
      const key = `${path} ${url}`;
      const known = lastBranches.get(key);
      if (known && !isFresh) return known;
      const refs = await list('refs/heads/*');
      lastBranches.set(key, refs);
      setTimeout(() => lastBranches.get(key) === refs && lastBranches.delete(key), branchesKeptMs).unref();
      return refs;
    },
    fetch: async (flags, refspecs) => void (await run(['fetch', ...flags, url, ...refspecs], [path])),
    push: async (commit, branch) => void (await run(['push', '--porcelain', url, `${commit}:refs/heads/${branch}`])),
  };
}

function readRefs(output: string): RemoteRefs {
  const tips = new Map([...output.matchAll(/^([0-9a-f]+)\t(.+)$/gm)].map(([, commit = '', ref = '']) => [ref, commit]));
  const branch = /^ref: refs\/heads\/(.+)\tHEAD$/m.exec(output)?.[1];
  const commit = tips.get('HEAD');
  return { tips, defaultBranch: branch && commit ? { branch, commit } : null };
}

export const branchMoved = (branch: string): Failure =>
  new Failure(
    'conflict',
    `${branch} holds commits that this work lacks, so it was left as it is: carry on from that branch, or start again on a new one.`,
  );

function transportFailure(host: string, forge: ForgeKind, name: string, output: string): Failure {
  const moved = /^!\t\w+:refs\/heads\/(\S+)\t\[rejected\]/m.exec(output)?.[1];
  if (moved) return branchMoved(moved);
  const declined = /\[remote rejected\] \((.{1,500})\)/.exec(output)?.[1];
  if (declined) {
    return new Failure(
      'refused',
      `${host} declined the push (${declined}): check the rules of ${name} and your token's scopes.`,
    );
  }
  const status = Number(/(?:returned error:|RPC failed; HTTP) (\d{3})/.exec(output)?.[1]);
  if (status === 401 || /could not read Username|Authentication failed/.test(output)) return signedOut(host, forge);
  if (status === 429) return rateLimited(host);
  if (status >= 500) return unavailable(host, status);
  if (status === 403)
    return new Failure('refused', `Your account may not do that in ${name}: ask its owner for access.`);
  if (/repository '[^'\n]*' not found/.test(output)) {
    return new Failure(
      'not-found',
      `${host} has no repository ${name} that you can see: check its name and your access.`,
    );
  }
  if (/certificate/.test(output)) return untrusted(host);
  if (/unable to access|RPC failed; curl|unexpected disconnect|early EOF/.test(output)) return unreachable(host);
  return gitFailure(output);
}
