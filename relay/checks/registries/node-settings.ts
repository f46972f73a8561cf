// Which registry each Node package manager's settings name for which packages, in the words of `.npmrc`.
import { parse as parseIni } from 'ini';
import { asTable, tomlIn, yamlIn } from '../../files/settings-files.ts';
import { cleanUrl, cleanUrls } from './registry.ts';

/** The key is `registry` or `@scope:registry`. The value is as it was written, and may be no address. */
export type Route = [key: string, url: unknown];

const keyOf = (scope: string): string => `@${scope.replace(/^@/, '')}:registry`;
const entriesOf = (value: unknown): [string, unknown][] => Object.entries(asTable(value));

function npm(text: string): Route[] {
  return entriesOf(parseIni(text));
}

function yarn(text: string): Route[] {
  return Array.from(text.matchAll(/^"?([^"\s]+)"?[ \t]+"?([^"\s]+)/gm), ([, key = '', url]) => [key, url]);
}

function berry(text: string): Route[] {
  const { npmRegistryServer, npmScopes } = yamlIn(text);
  const scoped = entriesOf(npmScopes).map(([scope, one]): Route => [keyOf(scope), asTable(one).npmRegistryServer]);
  return [['registry', npmRegistryServer], ...scoped];
}

function bun(text: string): Route[] {
  const { registry, scopes } = asTable(tomlIn(text).install);
  const all: Route[] = [['registry', registry], ...entriesOf(scopes).map(([scope, one]): Route => [keyOf(scope), one])];
  return all.map(([key, one]) => [key, asTable(one).url ?? one]);
}

/** `registries` gives each scope its address, or from pnpm 11.23 each address its scopes. */
function pnpm(text: string): Route[] {
  const { registry, registries } = yamlIn(text);
  const scoped = entriesOf(registries).flatMap(([name, value]) =>
    typeof value === 'string'
      ? [[name, value] as const]
      : [asTable(value).scopes ?? []].flat().map((scope) => [String(scope), name] as const),
  );
  const routes = scoped.map(([scope, url]): Route => [
    ['@', 'default'].includes(scope) ? 'registry' : keyOf(scope),
    url,
  ]);
  return [['registry', registry], ...routes];
}

const isRoute = ([key, url]: Route): boolean => /^(@[\w.-]+:)?registry$/.test(key) && typeof url === 'string';

/** It says nothing new, and must not hide the private registry that another tool's file names. */
const isPublicDefault = ([key, url]: Route): boolean =>
  key === 'registry' && /^https:\/\/registry\.(npmjs\.org|yarnpkg\.com)\/?$/.test(String(url));

const telling =
  (read: (text: string) => Route[]) =>
  (text: string): Route[] =>
    read(text).filter((route) => isRoute(route) && !isPublicDefault(route));

export const routesIn = {
  npm: (text: string): Route[] => npm(text).filter(isRoute),
  ...{ yarn: telling(yarn), berry: telling(berry), bun: telling(bun), pnpm: telling(pnpm) },
};

export type NodeToolName = keyof typeof routesIn;

/** pnpm's own `rc` and `auth.ini`. */
export const routesInPnpmIni = telling(npm);

export const projectSettingsOf: Record<NodeToolName, string> = {
  ...{ npm: '.npmrc', yarn: '.yarnrc', berry: '.yarnrc.yml' },
  ...{ bun: 'bunfig.toml', pnpm: 'pnpm-workspace.yaml' },
};

/** By key. A later route wins, and one that still holds a variable is left to the tool. */
export const toRegistries = (routes: Route[]): Record<string, string> =>
  Object.fromEntries(
    routes.flatMap(([key, value]) => {
      const url = !String(value).includes('${') && cleanUrl(value);
      return url ? [[key, url.replace(/\/?$/, '/')]] : [];
    }),
  );

/** Also those that no scope leads to, which a dependency names by a prefix. */
export function pnpmAddresses(text: string): string[] {
  const { registry, registries, namedRegistries } = yamlIn(text);
  return cleanUrls([registry, ...[registries, namedRegistries].flatMap(entriesOf).flat()]);
}
