// Says what the sandbox refused a failed command. The proxy reports hosts; ports and paths are read from the output,
// and count only if they are really there on the host.
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { connect, isIP } from 'node:net';
import { resolve } from 'node:path';
import type { Blocked } from '../../workers/ports/jobs.ts';
import { forgeHost } from '../../workers/ports/project.ts';
import { isWithin, realPath } from '../files/paths.ts';
import { mayBeLoopback } from '../network/loopback.ts';
import { hiddenFolders } from '../sandbox/hidden-folders.ts';
import { formatAddress } from '../sandbox/network.ts';
import type { Address } from '../sandbox/plan.ts';
import type { Bench } from './bench.ts';
import { whyUnreadable } from './read-grants.ts';

export interface Evidence {
  isInstall: boolean;
  refused: Address[];
  clues: string[];
  /** The local ports that the command was allowed. */
  ports: number[];
}

const mostOfAKind = 5;
const distinct = <T>(items: T[]): T[] => [...new Set(items)];

export async function explainBlocks(bench: Bench, evidence: Evidence): Promise<Blocked[]> {
  return [...(await blockedPorts(bench, evidence)), ...blockedPaths(bench, evidence.clues), ...blockedHosts(evidence)];
}

function blockedHosts({ isInstall, refused, clues }: Evidence): Blocked[] {
  const proxied = refused.filter(({ host }) => !mayBeLoopback(host));
  // A program that ignores the proxy fails at the name already.
  const unresolved = clues.flatMap((line) => /getaddrinfo (?:ENOTFOUND|EAI_AGAIN) ([\w.-]+)/.exec(line)?.[1] ?? []);
  const hosts = distinct([...proxied.map(formatAddress), ...(isInstall ? [] : unresolved)]);
  return hosts.slice(0, mostOfAKind).map((host) => {
    if (!isInstall) {
      const message = `The sandbox blocked ${host}: checks have no network, so fetch what they need in the install command.`;
      return { message, grant: null };
    }
    const isName = forgeHost.safeParse(host).success && !isIP(host.split(':')[0] ?? '');
    return {
      message: `The sandbox blocked the install from reaching ${host}.`,
      grant: isName ? { kind: 'install-host', host } : null,
    };
  });
}

const localAddress =
  /(?:localhost|127\.0\.0\.1|::1\]?|0\.0\.0\.0)(?::|['"`)\s,]{1,4}(?:\([^)]*\), )?(?:port[ =]`?)?)(\d{2,5})\b/gi;

export const localPortsIn = (texts: string[]): number[] =>
  distinct(texts.flatMap((text) => [...text.matchAll(localAddress)].map(([, port]) => Number(port)))).filter(
    (port) => port > 0 && port < 65536,
  );

async function isListening(port: number): Promise<boolean> {
  const socket = connect({ host: 'localhost', port, autoSelectFamily: true });
  try {
    await once(socket, 'connect', { signal: AbortSignal.timeout(2000) });
    return true;
  } catch {
    return false;
  } finally {
    socket.destroy();
  }
}

async function blockedPorts(
  { context, environment }: Bench,
  { isInstall, clues, ports }: Evidence,
): Promise<Blocked[]> {
  // On macOS a check reaches every local port but the relay's.
  const isOpen = (port: number): boolean => ports.includes(port) || process.platform === 'darwin';
  const failures = clues.filter((line) => /refused|connect|reach/i.test(line));
  const named = localPortsIn(failures);
  const suspects =
    named.length > 0 || failures.length === 0 ? named : localPortsIn(Object.values(environment.variables));
  // The token goes only to a registry that is granted under the name that the project uses.
  const loopbackName = failures.some((line) => line.includes('localhost')) ? 'localhost' : '127.0.0.1';
  const blocked: Blocked[] = [];
  for (const port of suspects.slice(0, mostOfAKind)) {
    if (context.machine.ownPorts.has(port)) {
      blocked.push({ message: `The sandbox blocked port ${port}, which is Wheelhouse's own.`, grant: null });
    } else if (!isOpen(port) && (await isListening(port))) {
      blocked.push({
        message: `The sandbox blocked port ${port}, where a server is listening on this machine.`,
        grant: isInstall ? { kind: 'install-host', host: `${loopbackName}:${port}` } : { kind: 'port', port },
      });
    }
  }
  return blocked;
}

function blockedPaths({ context: { machine }, home, read }: Bench, clues: string[]): Blocked[] {
  const isUnder = (folders: string[], path: string): boolean => folders.some((folder) => isWithin(path, folder));
  const hidden = hiddenFolders(machine);
  const named = clues
    .map((line) => line.replaceAll(`${home}/`, () => `${machine.home}/`))
    .flatMap((line) => [
      ...line.matchAll(/(?<=['"`‘])\/[^'"`’]+|(?<![\w.])\/[^:'"`’]{1,1000}(?=:)|(?<![\w.])\/[^\s:,;'"`’()]+/g),
    ])
    .map(([path]) => resolve(path));
  const own = [machine.data, realPath(machine.data) ?? machine.data];
  const isBlocked = (path: string): boolean =>
    existsSync(path) &&
    isUnder(hidden, realPath(path) ?? path) &&
    !hidden.includes(path) &&
    !isUnder([...read, ...own], path);
  const objectTo = whyUnreadable(machine);
  return distinct(named)
    .filter(isBlocked)
    .slice(0, mostOfAKind)
    .map((path) => {
      const reason = objectTo(path);
      if (reason)
        return { message: `The sandbox hid ${path}, which cannot be granted because ${reason}.`, grant: null };
      return { message: `The sandbox hid ${path}.`, grant: { kind: 'read', path } };
    });
}
