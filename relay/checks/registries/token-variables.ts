// The variables from which a project's own settings take a registry's token, as in `_authToken=${NPM_TOKEN}`.
import { asTable, yamlIn } from '../../files/settings-files.ts';
import { settingsFilesOf, textOf, type SettingsFile } from './project.ts';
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

function usedForTrustedHosts(npmrc: string, access: Access): string[] {
  const uses = npmrc.split('\n').flatMap((line) => {
    const registry = /^\s*(\/\/\S+):_authToken\s*=\s*"?\$\{[^}$]*\}[^$]*$/.exec(line)?.[1];
    const isTrusted = registry !== undefined && access.accepts(`https:${registry}`);
    const names = /^\s*[#;]/.test(line) ? [] : [...line.matchAll(/\$\{(\w+)/g)];
    return names.map(([, name = '']) => ({ name, isTrusted }));
  });
  const exposed = new Set(uses.flatMap(({ name, isTrusted }) => (isTrusted ? [] : name)));
  return uses.flatMap(({ name }) => (exposed.has(name) ? [] : name));
}

/** For an install: those that the project uses for trusted hosts alone. */
export function tokenVariables(copyPath: string, files: SettingsFile[], access: Access): Record<string, string> {
  // A workspace's member may use the root's variable to publish elsewhere, which no install does.
  const names = [files, files.filter(({ folder }) => folder === '')].flatMap((some) =>
    usedForTrustedHosts(some.map((file) => asNpmrc(copyPath, file)).join('\n'), access),
  );
  return Object.fromEntries(names.map((name) => [name, access.token]));
}

/** For every command: Yarn runs nothing, not even a script, while one of them is unset. */
export function emptyTokenVariables(copyPath: string): Record<string, string> {
  const settings = settingsFilesOf(copyPath).filter(({ name }) => name === '.npmrc' || name === '.yarnrc.yml');
  const signIn =
    /(?:_auth|_authToken|_password|username|npmAuthToken|npmAuthIdent)["' \t]*[=:]["' \t]*\$\{(\w+)\}(?::\$\{(\w+)\})?/g;
  const uses = settings.flatMap((file) => [...textOf(copyPath, file).matchAll(signIn)]);
  return Object.fromEntries(uses.flatMap(([, ...names]) => names.filter(Boolean).map((name) => [name, ''])));
}
