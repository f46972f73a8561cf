// npm, pnpm, Yarn, Bun and Corepack.
import { join } from 'node:path';
import { parse as parseIni } from 'ini';
import { configPath, readSettings } from '../../files/settings-files.ts';
import type { Machine } from '../../machine.ts';
import { routesIn, routesInPnpmIni, toRegistries, type Route } from './node-settings.ts';
import { cleanUrl, type Access, type RegistrySettings } from './registry.ts';

export const publicNpm = 'https://registry.npmjs.org/';
const yarnsNameForNpm = 'https://registry.yarnpkg.com/';

const ownNpmrc = ({ env, home }: Machine): string =>
  readSettings(env.NPM_CONFIG_USERCONFIG || env.npm_config_userconfig || join(home, '.npmrc'));

function pnpmFolder(machine: Machine): string {
  const { env, home } = machine;
  const isInLibrary = process.platform === 'darwin' && !env.XDG_CONFIG_HOME;
  return env.PNPM_CONFIG_HOME || (isInLibrary ? join(home, 'Library/Preferences/pnpm') : configPath(machine, 'pnpm'));
}

function namedRegistries(machine: Machine): Record<string, string> {
  const { env, home } = machine;
  const pnpm = pnpmFolder(machine);
  const weakestFirst: Route[] = [
    ...routesIn.bun(readSettings(join(home, '.bunfig.toml'))),
    ...routesIn.yarn(readSettings(join(home, '.yarnrc'))),
    ...routesIn.berry(readSettings(join(home, '.yarnrc.yml'))),
    ...['rc', 'auth.ini'].flatMap((name) => routesInPnpmIni(readSettings(join(pnpm, name)))),
    ...routesIn.pnpm(readSettings(join(pnpm, 'config.yaml'))),
    ...routesIn.npm(ownNpmrc(machine)),
    ['registry', env.YARN_NPM_REGISTRY_SERVER],
    ['registry', env.PNPM_CONFIG_REGISTRY ?? env.pnpm_config_registry],
    ['registry', env.NPM_CONFIG_REGISTRY ?? env.npm_config_registry],
  ];
  const fillIn = (value: unknown): unknown =>
    typeof value === 'string' ? value.replace(/\$\{(\w+)\}/g, (_, name: string) => env[name] ?? '') : value;
  return toRegistries(weakestFirst.map(([key, value]) => [key, fillIn(value)]));
}

export function nodeRegistries(machine: Machine, access: Access | null, projectUrls: string[] = []): RegistrySettings {
  const named = namedRegistries(machine);
  const main = named.registry ?? publicNpm;
  const known = new Set([main, ...Object.values(named), ...projectUrls, publicNpm]);
  const trusted = [...known].filter((url) => access?.accepts(url));
  const token = access?.token ?? '';
  const isLogin = token.includes(':');
  const credential = isLogin ? `_auth=${Buffer.from(token).toString('base64')}` : `_authToken=${token}`;
  // Without it, Yarn 1 signs in only for scoped packages. npm warns of it, so it is only carried over.
  const isAlways = Object.entries(parseIni(ownNpmrc(machine))).some(
    ([key, on]) => /(^|:)always-auth$/.test(key) && on === true,
  );
  const settings = [credential, ...(isAlways ? ['always-auth=true'] : [])];
  const npmrc = [
    ...Object.entries(named).map(([key, url]) => `${key}=${url}`),
    ...trusted.flatMap((url) => settings.map((one) => `${url.replace(/^https?:/, '').replace(/\/?$/, '/')}:${one}`)),
  ];
  const scopes = Object.entries(named).filter(([key]) => key.startsWith('@'));
  const yarnCredential = { npmAlwaysAuth: true, [isLogin ? 'npmAuthIdent' : 'npmAuthToken']: token };
  const forYarn = trusted.includes(publicNpm) ? [...trusted, yarnsNameForNpm] : trusted;
  const yarnrc = {
    ...(named.registry && { npmRegistryServer: main }),
    npmScopes: Object.fromEntries(scopes.map(([key, url]) => [key.slice(1).split(':')[0], { npmRegistryServer: url }])),
    npmRegistries: Object.fromEntries(forYarn.map((url) => [url, yarnCredential])),
    unsafeHttpWhitelist: Object.values(named).flatMap((url) => (url.startsWith('http:') ? new URL(url).hostname : [])),
  };
  const corepack = cleanUrl(machine.env.COREPACK_NPM_REGISTRY);
  return {
    urls: [...Object.values(named), ...(corepack ? [corepack] : [])],
    env: corepack ? { COREPACK_NPM_REGISTRY: corepack.replace(/\/$/, '') } : {},
    files: { '.npmrc': `${npmrc.join('\n')}\n`, '.yarnrc.yml': JSON.stringify(yarnrc) },
  };
}
