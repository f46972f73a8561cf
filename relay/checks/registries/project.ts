// The registries that a project's own files name, at its root and in its parts.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { isTheProjects } from '../../../workers/upkeep/parts.ts';
import { orElse, readProjectFile } from '../../files/settings-files.ts';
import { pnpmAddresses, routesIn, type NodeToolName } from './node-settings.ts';
import { cleanUrls } from './registry.ts';

const deepestPart = 2;
const mostRegistries = 50;

/** It may be the default of a variable. */
const addressesAmong = (values: unknown[]): string[] =>
  cleanUrls(values.map((value) => /https?:\/\/[^\s"'}]+/.exec(String(value))?.[0]));

const onLines =
  (setting: RegExp) =>
  (text: string): string[] =>
    addressesAmong(text.split('\n').filter((line) => setting.test(line)));

const routedBy =
  (tool: NodeToolName) =>
  (text: string): string[] =>
    addressesAmong(routesIn[tool](text).map(([, url]) => url));

const addressesIn = {
  '.npmrc': routedBy('npm'),
  '.yarnrc': routedBy('yarn'),
  '.yarnrc.yml': routedBy('berry'),
  'bunfig.toml': routedBy('bun'),
  'pnpm-workspace.yaml': pnpmAddresses,
  'requirements.txt': onLines(/^\s*(-i|--(extra-)?index-url)\b/),
  'pyproject.toml': onLines(/^\s*(url|(extra-)?index-url)\s*=/),
  'uv.toml': onLines(/^\s*(url|(extra-)?index-url)\s*=/),
  '.cargo/config.toml': onLines(/^\s*(registry|index)\s*=/),
  Gemfile: onLines(/^\s*source\b/),
};

/** The throwaway copy, and the person's own checkout. */
export interface Checkouts {
  copyPath: string;
  folder: string;
}

export interface SettingsFile {
  folder: string;
  name: keyof typeof addressesIn;
}

const names = Object.keys(addressesIn) as SettingsFile['name'][];

function filesBelow(copyPath: string, folder: string, depth: number): SettingsFile[] {
  const entries = orElse(() => readdirSync(join(copyPath, folder), { withFileTypes: true }), []);
  const here = names.filter((name) => entries.some((entry) => entry.name === name.split('/')[0]));
  const parts = depth === deepestPart ? [] : entries.filter((it) => it.isDirectory() && isTheProjects(`${it.name}/`));
  return [
    ...here.map((name) => ({ folder, name })),
    ...parts.flatMap(({ name }) => filesBelow(copyPath, join(folder, name), depth + 1)),
  ];
}

/** Follows no link, and passes over a folder that cannot be read. */
export const settingsFilesOf = (copyPath: string): SettingsFile[] => filesBelow(copyPath, '', 0);

export const textOf = (root: string, { folder, name }: SettingsFile): string =>
  readProjectFile(root, join(folder, name));

export const registriesIn = (root: string, files: SettingsFile[]): string[] =>
  [...new Set(files.flatMap((file) => addressesIn[file.name](textOf(root, file))))].slice(0, mostRegistries);
