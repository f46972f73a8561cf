// The variables from which a project's own settings take a registry's token, as in `_authToken=${NPM_TOKEN}`.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isLockfile } from '../../../workers/guardrails/path-gate.ts';
import { asTable, orElse, readProjectFile, yamlIn } from '../../files/settings-files.ts';
import { settingsFilesOf, textOf, type Checkouts, type SettingsFile } from './project.ts';
import type { Access } from './registry.ts';

export const asksForPublicToken = (npmrc: string): boolean =>
  /^[ \t]*\/\/registry\.npmjs\.org\/:_authToken[ \t]*=[ \t]*"?\$\{/m.test(npmrc);

/** Only `npmRegistries` ties a token to one host. With any other left empty, Yarn turns to the one in HOME. */
function berryAsNpmrc(text: string): string {
  const { npmRegistries, ...rest } = yamlIn(text);
  const lines = Object.entries(asTable(npmRegistries)).flatMap(([url, one]) => {
    const { npmAuthToken, ...others } = asTable(one);
    return [`${url.replace(/^https?:/, '')}:_authToken=${String(npmAuthToken)}`, JSON.stringify(others)];
  });
  return [JSON.stringify(rest), ...lines].join('\n');
}

function asNpmrc(copyPath: string, file: SettingsFile): string {
  if (file.name === '.yarnrc.yml') return berryAsNpmrc(textOf(copyPath, file));
  return file.name === '.npmrc' ? textOf(copyPath, file) : '';
}

function usesIn(npmrc: string, access: Access): { name: string; isTrusted: boolean }[] {
  return npmrc.split('\n').flatMap((line) => {
    const registry = /^\s*(\/\/\S+):_authToken\s*=\s*"?\$\{[^}$]*\}[^$]*$/.exec(line)?.[1];
    const isTrusted = registry !== undefined && access.accepts(`https:${registry}`);
    const names = /^\s*[#;]/.test(line) ? [] : [...line.matchAll(/\$\{(\w+)/g)];
    return names.map(([, name = '']) => ({ name, isTrusted }));
  });
}

/** The person's own settings for a workspace's member, which has no lockfile. They serve to publish, and no install reads them. */
function isForPublishing({ copyPath, folder }: Checkouts, file: SettingsFile): boolean {
  const hasLockfile = (root: string): boolean =>
    orElse(() => readdirSync(join(root, file.folder)), []).some(isLockfile);
  const isWorkspace =
    readProjectFile(folder, 'pnpm-workspace.yaml') !== '' ||
    readProjectFile(folder, 'package.json').includes('"workspaces"');
  return (
    file.folder !== '' &&
    isWorkspace &&
    ![copyPath, folder].some(hasLockfile) &&
    textOf(copyPath, file) === textOf(folder, file)
  );
}

/** For an install. Of the variables that serve a trusted host, those that serve anything else too are withheld. */
export function tokenVariables(
  checkouts: Checkouts,
  files: SettingsFile[],
  access: Access,
): { env: Record<string, string>; withheld: string[] } {
  const uses = files.flatMap((file) => {
    const all = usesIn(asNpmrc(checkouts.copyPath, file), access);
    return all.length > 0 && isForPublishing(checkouts, file) ? all.filter(({ isTrusted }) => isTrusted) : all;
  });
  const exposed = new Set(uses.flatMap(({ name, isTrusted }) => (isTrusted ? [] : name)));
  const wanted = [...new Set(uses.flatMap(({ name, isTrusted }) => (isTrusted ? name : [])))];
  return {
    env: Object.fromEntries(wanted.filter((name) => !exposed.has(name)).map((name) => [name, access.token])),
    withheld: wanted.filter((name) => exposed.has(name)),
  };
}

/** For every command: Yarn runs nothing, not even a script, while one of them is unset. */
export function emptyTokenVariables(copyPath: string): Record<string, string> {
  const settings = settingsFilesOf(copyPath).filter(({ name }) => name === '.npmrc' || name === '.yarnrc.yml');
  const signIn =
    /(?:_auth|_authToken|_password|username|email|npmAuthToken|npmAuthIdent)["' \t]*[=:]["' \t]*\$\{(\w+)\}(?::\$\{(\w+)\})?/g;
  const uses = settings.flatMap((file) => [...textOf(copyPath, file).matchAll(signIn)]);
  return Object.fromEntries(uses.flatMap(([, ...names]) => names.filter(Boolean).map((name) => [name, ''])));
}
