// Looks for secrets in text that is about to leave the machine.
import type { SecretFinding } from '../../workers/ports/calls.ts';
import { Failure } from '../../workers/ports/problem.ts';
import { isDistinctive } from '../../workers/text/credentials.ts';
import type { Vault } from '../connections/vault.ts';
import type { Machine } from '../machine.ts';
import type { Server } from '../tools/mcp/registry.ts';
import { credentialsIn, vaultPrefix } from './accounts.ts';
import { credentialsOf, serverPrefix } from './servers.ts';
import { readSecret, secretNames } from './store.ts';

/** A shorter value would match ordinary words. */
const shortestKnown = 8;

/** A secret that `before` holds already is not a finding. `before` is read only when there is something to compare. */
export type Scan = (path: string, text: string, before?: () => Promise<string>) => Promise<SecretFinding[]>;

interface Match {
  rule: string;
  start: number;
  end: number;
}

/** An account's fields are one secret, and so are a server's settings, which no text would match. */
async function valuesIn(machine: Machine, name: string): Promise<string[]> {
  const stored = await readSecret(machine, name);
  if (stored === null) return [];
  if (name.startsWith(vaultPrefix)) return credentialsIn(JSON.parse(stored) as Vault).filter(isDistinctive);
  if (name.startsWith(serverPrefix))
    return (await credentialsOf(machine, JSON.parse(stored) as Server)).filter(isDistinctive);
  return [stored];
}

export async function knownSecrets(machine: Machine, tokens: string[] = []): Promise<string[]> {
  // A locked keychain must not stop work that needs nothing from it.
  const names = await secretNames(machine);
  const stored = await Promise.all(names.map((name) => valuesIn(machine, name).catch(() => [])));
  return [...new Set([...stored.flat(), ...tokens].map((value) => value.trim()))].filter(
    (value) => value.length >= shortestKnown,
  );
}

/** Finds what secretlint's recommended rules know by its shape, and the exact values of the store and of `tokens`. */
export async function createScan(machine: Machine, tokens: string[] = []): Promise<Scan> {
  const known = await knownSecrets(machine, tokens);
  const matchShapes = await loadRules();
  const secretsIn = async (path: string, text: string): Promise<(Match & { secret: string })[]> =>
    [...(await matchShapes(path, text)), ...known.flatMap((value) => matchValue(text, value))].map((match) => ({
      ...match,
      secret: text.slice(match.start, match.end),
    }));
  return async (path, text, before) => {
    const matches = await secretsIn(path, text);
    const earlier = matches.length > 0 && before ? await secretsIn(path, await before()) : [];
    const held = new Set(earlier.map(({ secret }) => secret));
    let [line, counted] = [1, 0];
    return matches
      .filter(({ secret }) => !held.has(secret))
      .sort((one, other) => one.start - other.start)
      .map(({ rule, start }) => {
        line += text.slice(counted, start).split('\n').length - 1;
        counted = start;
        return { path, line, rule };
      });
  };
}

export async function kindsOfSecretIn(machine: Machine, text: string): Promise<string[]> {
  const scan = await createScan(machine);
  return [...new Set((await scan('the text', text)).map(({ rule }) => rule))];
}

/** Throws when there is a finding. `outcome` says what did not happen, as in "Nothing was pushed". */
export function refuseSecrets([first]: SecretFinding[], outcome: string): void {
  if (!first) return;
  const place = `line ${first.line} of ${first.path} looks like a secret (${first.rule})`;
  throw new Failure('refused', `${outcome}, because ${place}: take it out, then try again.`);
}

function matchValue(text: string, value: string): Match[] {
  const start = text.indexOf(value);
  return start < 0 ? [] : [{ rule: 'stored-secret', start, end: start + value.length }];
}

export async function loadRules(): Promise<(path: string, text: string) => Promise<Match[]>> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // The profiler has no switch. It keeps every mark for ever and searches them all at each new one.
  secretLintProfiler.mark = () => {};
  // Without this rule, a "secretlint-disable" comment has no effect.
  const scanners = preset.rules.filter((rule) => rule.meta.id !== '@secretlint/secretlint-rule-filter-comments');
  return async (filePath, text) => {
    // secretlint would drop a byte-order mark, and every position would be one short.
    const content = text.replace(/^\ufeff/, ' ');
    const matches: Match[] = [];
    // Reports are taken as they come, because secretlint would compare each with every other.
    const rules = scanners.map((scanner) => {
      const rule = scanner.meta.id.replace('@secretlint/secretlint-rule-', '');
      const create: typeof scanner.create = (context, options) =>
        scanner.create(
          { ...context, report: ({ range: [start, end] }) => matches.push({ rule, start, end }) },
          options,
        );
      return { id: rule, rule: { ...scanner, create } };
    });
    // Told that a file is a .p12, one rule would read that path from the disk.
    const source = { filePath, content, ext: filePath.endsWith('.json') ? '.json' : '', contentType: 'text' as const };
    await lintSource({ source, options: { config: { rules }, noPhysicFilePath: true } });
    return matches;
  };
}
