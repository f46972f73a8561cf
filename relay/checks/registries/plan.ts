// Decides where an install may download from, and which of those hosts are sent the project's token.
import { isIP } from 'node:net';
import type { Grant } from '../../../workers/ports/project.ts';
import type { Machine } from '../../machine.ts';
import { mayBeLoopback } from '../../network/loopback.ts';
import { parseAddress } from '../../sandbox/network.ts';
import { nodeRegistries, publicNpm } from './node.ts';
import { cargoRegistries, gemRegistries, goRegistries, mavenRegistries } from './others.ts';
import { registriesIn, settingsFilesOf, textOf, type Checkouts } from './project.ts';
import { pythonRegistries } from './python.ts';
import { loginOf, type Access, type RegistrySettings } from './registry.ts';
import { asksForPublicToken, tokenVariables } from './token-variables.ts';

export interface RegistryPlan extends Omit<RegistrySettings, 'urls'> {
  hosts: string[];
  /** Whether the token may go to npm's public registry. */
  isForPublic: boolean;
  /** The project's variables that do not hold the token, though a trusted host needs it from them. */
  withheld: string[];
}

const publicHosts = `registry.npmjs.org registry.yarnpkg.com repo.yarnpkg.com npm.jsr.io
  pypi.org files.pythonhosted.org proxy.golang.org sum.golang.org index.crates.io static.crates.io
  rubygems.org index.rubygems.org repo.maven.apache.org repo1.maven.org
  plugins.gradle.org plugins-artifacts.gradle.org services.gradle.org`.split(/\s+/);

const rootNpmrc = { folder: '', name: '.npmrc' } as const;

/** `host:port`, so that two spellings of one registry are equal. */
function addressOf(url: string): string {
  const { hostname, port, protocol } = new URL(url);
  return `${hostname}:${port || (protocol === 'https:' ? 443 : 80)}`;
}

/** A project's own word opens only an HTTPS host with a full name: never this machine, a bare address or a pattern. */
function mayProjectName(url: string): boolean {
  const { hostname, protocol } = new URL(url);
  return protocol === 'https:' && /^[\w-]+(\.[\w-]+)+$/.test(hostname) && !isIP(hostname) && !mayBeLoopback(hostname);
}

function readRegistries(machine: Machine, access: Access | null, projectUrls: string[]): RegistrySettings[] {
  const others = [pythonRegistries, goRegistries, cargoRegistries, gemRegistries, mavenRegistries];
  return [nodeRegistries(machine, access, projectUrls), ...others.map((read) => read(machine, access))];
}

/** `.netrc` serves pip, uv, Poetry and Go; Bundler has a variable for each host. */
function loginSettings(urls: string[], token: string): RegistrySettings {
  const { user, password } = loginOf(token);
  const hosts = [...new Set(urls.map((url) => new URL(url).hostname))];
  const bundlerName = (host: string): string =>
    `BUNDLE_${host.toUpperCase().replaceAll('-', '___').replace(/\W/g, '__')}`;
  return {
    urls: [],
    env: Object.fromEntries(hosts.map((host) => [bundlerName(host), `${user}:${password}`])),
    files: { '.netrc': hosts.map((host) => `machine ${host} login ${user} password ${password}\n`).join('') },
  };
}

/** An agent or a stranger may have written the copy, so a host that it names counts only if the person's folder names it too. */
export function planRegistries(
  machine: Machine,
  { copyPath, folder }: Checkouts,
  grants: Grant[],
  token: string | null,
): RegistryPlan {
  const own = readRegistries(machine, null, []).flatMap(({ urls }) => urls);
  const files = settingsFilesOf(copyPath);
  const [inCopy, inFolder] = [registriesIn(copyPath, files), registriesIn(folder, settingsFilesOf(folder))];
  const named = inCopy.filter((url) => inFolder.map(addressOf).includes(addressOf(url)));
  const granted = grants.flatMap((grant) => (grant.kind === 'install-host' ? grant.host : []));
  const isGranted = (url: string): boolean =>
    granted.map(parseAddress).some(({ host, port }) => addressOf(url) === `${host}:${port ?? 443}`);
  const isPrivate = (url: string): boolean => !publicHosts.includes(new URL(url).hostname);

  // With a token in the install, a host that only the project names waits for the person's grant.
  const reachable = [...own, ...(token ? [] : named.filter(mayProjectName))];
  const hosts = [...new Set([...publicHosts, ...reachable.map(addressOf), ...granted])];

  const trusted = [...own, ...named.filter(isGranted)].filter(isPrivate);
  // Finding no private registry proves nothing: a project can name one in more ways than are read here.
  const isAsked = asksForPublicToken(textOf(folder, rootNpmrc)) && ![...own, ...inCopy, ...inFolder].some(isPrivate);
  const isForPublic = isAsked || isGranted(publicNpm);
  const recipients = isForPublic ? [...trusted, publicNpm] : trusted;
  const accepts = (url: string): boolean => URL.canParse(url) && recipients.map(addressOf).includes(addressOf(url));
  const access = token ? { token, accepts } : null;
  const settings = readRegistries(machine, access, named);
  const variables = access && tokenVariables({ copyPath, folder }, files, access);
  if (token && variables) settings.push(loginSettings(recipients, token), { urls: [], env: variables.env, files: {} });
  return {
    hosts,
    isForPublic,
    withheld: variables?.withheld ?? [],
    env: Object.assign({}, ...settings.map(({ env }) => env)) as Record<string, string>,
    files: Object.assign({}, ...settings.map(({ files }) => files)) as Record<string, string>,
  };
}
