import type { ForgeReply, ForgeRequest } from '../../workers/ports/jobs.ts';
import { Failure } from '../../workers/ports/problem.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Machine } from '../machine.ts';
import { runSandboxed } from '../sandbox/run.ts';
import { createScan, refuseSecrets } from '../secrets/scan.ts';
import { accountFor, apiHostOf, withPort } from './account.ts';
import { untrusted } from './failures.ts';
import { forgeAt } from './hosts.ts';
import { sendingMs, sendOnce, unlessInTransit } from './in-transit.ts';
import { inPace } from './pace.ts';
import { isLog, readReply } from './reply.ts';
import { allowedGitLabPath, allowedPath, type ForgeTable } from './table.ts';

const mostBodyLength = 2 ** 22;
const mostDepth = 8;
/** glab names no type for a body that it is handed whole. */
const headers = { github: 'Accept: application/vnd.github+json', gitlab: 'Content-Type: application/json' };

/** github.com answers for a job's log with a signed address on one of these, to which gh sends no token. */
const logHosts = ['*.blob.core.windows.net', '*.actions.githubusercontent.com'];
/** From 2.97 on, gh prints no coloured log without this, and an older one refuses it. */
const allowColours = '--allow-escape-sequences';

/** One request to a forge's API, through `gh api` or `glab api` in the sandbox. */
export async function askForge(
  machine: Machine,
  request: ForgeRequest,
  { table, signal, failIfInterrupted }: Partial<JobContext> & { table?: ForgeTable } = {},
): Promise<ForgeReply> {
  const { host, method, body, etag } = request;
  const isGitLab = (await forgeAt(machine, host)) === 'gitlab';
  const path = isGitLab ? allowedGitLabPath(request) : allowedPath(request, table);
  const texts = textsOf(body, 0);
  const input = body && JSON.stringify(body);
  if (input && input.length > mostBodyLength) throw tooLarge();

  const { forge, program, token, env } = await accountFor(machine, host);
  const scan = await createScan(machine, [token]);
  const query = [...new URLSearchParams(path.split('?')[1])].flat();
  for (const text of [...texts, [path, ...query, etag].join('\n')]) {
    refuseSecrets(await scan('the text', text), `Nothing was sent to ${host}`);
  }

  const hosts = [apiHostOf(host), ...(isLog(path) && apiHostOf(host) !== host ? logHosts : [])].map(withPort);
  const send = (...flags: string[]): ReturnType<typeof runSandboxed> =>
    runSandboxed(machine, {
      command: [
        ...[program.path, 'api', '--include', '--method', method, '--header', headers[forge], ...flags],
        ...(etag ? ['--header', `If-None-Match: ${etag}`] : []),
        ...(input ? ['--input', '-'] : []),
        path,
      ],
      input,
      cwd: '/',
      env: { ...env, PATH: machine.env.PATH },
      read: program.read,
      write: [],
      hosts,
      timeoutMs: sendingMs,
    });
  // GitHub counts searches and GraphQL apart from the rest.
  const allowance = [machine.data, host, token, /^(search|graphql)\b/.exec(path)?.[0]].join(' ');
  const exchange = async (): Promise<ForgeReply> => {
    const first = await send();
    const { stdout, stderr, timedOut } =
      isLog(path) && first.stderr.includes(allowColours) ? await send(allowColours) : first;
    if (timedOut) throw new Failure('timed-out', `${host} did not answer within a minute: try again.`);
    if (!stdout && stderr.includes('x509')) throw untrusted(host);
    return readReply(host, path, stdout, forge);
  };
  const reply = await unlessInTransit([machine.data, host, path, input].join(' '), request, forge, () =>
    inPace({ host, allowance, isWrite: method !== 'GET', signal }, () =>
      sendOnce(failIfInterrupted, request, forge, exchange),
    ),
  );
  if (typeof reply.body !== 'string' || !isLog(path)) return reply;
  // A forge masks only the secrets that it was given, and a log goes on to a model and into the journal.
  const { redactSecrets } = await import('../secrets/redact.ts');
  const [changed] = await redactSecrets(machine, { texts: [reply.body], mark: '[secret]' });
  return changed ? { ...reply, body: changed[1] } : reply;
}

const tooLarge = (): Failure => new Failure('bad-input', 'That is too much to send to a forge at once: shorten it.');

/** Every string in a body, keys included. */
function textsOf(value: unknown, depth: number): string[] {
  if (typeof value === 'string') return [value];
  if (typeof value !== 'object' || value === null) return [];
  if (depth > mostDepth) throw tooLarge();
  return [Object.keys(value).join('\n'), ...Object.values(value).flatMap((part) => textsOf(part, depth + 1))];
}
