// Reads the settings of the person's tools. One that is missing or broken says nothing, as if it were not there.
import { readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { parse as parseToml } from 'smol-toml';
import { looseText } from '../../workers/text/decode.ts';
import { readYamlText } from '../../workers/text/yaml.ts';
import type { Machine } from '../machine.ts';
import { isWithin, realPath } from './paths.ts';

export type Table = Record<string, unknown>;

const usualBytes = 2 ** 20;

export function orElse<T>(read: () => T, otherwise: T): T {
  try {
    return read();
  } catch {
    return otherwise;
  }
}

/** Its lines end in LF, with no blank before it. */
export function readSettings(path: string, mostBytes = usualBytes): string {
  return orElse(() => {
    const stats = statSync(path);
    if (!stats.isFile() || stats.size > mostBytes) return '';
    return looseText(readFileSync(path))
      .replace(/(?<![ \t])[ \t]+(?=[\r\n]|$)/g, '')
      .replace(/\r\n?/g, '\n');
  }, '');
}

/** A project's file may be a link to one of the person's, which must not be read on its behalf. */
export function readProjectFile(copyPath: string, name: string, mostBytes = usualBytes): string {
  const path = realPath(join(copyPath, name));
  return path && isWithin(path, copyPath) ? readSettings(path, mostBytes) : '';
}

export const asTable = (value: unknown): Table => (typeof value === 'object' && value !== null ? (value as Table) : {});

export const tomlIn = (text: string): Table => orElse(() => parseToml(text), {});
export const readToml = (path: string): Table => tomlIn(readSettings(path));

export const yamlIn = (text: string): Table => asTable(orElse(() => readYamlText(text), {}));
export const readYaml = (path: string): Table => yamlIn(readSettings(path));

export const configPath = ({ env, home }: Machine, name: string): string =>
  join(env.XDG_CONFIG_HOME || join(home, '.config'), name);
