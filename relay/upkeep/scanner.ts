// What each ecosystem's scanner is given, and the little that they share.
import { Failure } from '../../workers/ports/problem.ts';
import type { Outdated, Release, Scanned } from '../../workers/ports/upkeep-jobs.ts';
import { jsonIn } from '../../workers/text/json.ts';
import { compareVersions, isStable } from '../../workers/upkeep/versions.ts';
import type { Machine } from '../machine.ts';

export interface Reply {
  command: string;
  exitCode: number;
  out: string;
  error: string;
}

export interface Place {
  machine: Machine;
  /** The real path of the folder with the lockfile. */
  path: string;
  /** From that folder, which is itself the first, as the empty string. */
  members: string[];
  /** The hosts that the person has granted to the install. */
  grantedHosts: string[];
  /** Empty where there is none. */
  read(name: string): string;
  /** The files of that name from the repository's root down to this folder. */
  readFromRoot(name: string): string[];
  /** Runs the commands side by side, in the sandbox, with the registries in reach and install scripts off. */
  ask<const T extends string[][]>(commands: T, title?: string): Promise<{ [I in keyof T]: Reply }>;
}

/** `folder` is from the lockfile's. */
export type Found = Omit<Outdated, 'manager'>;
export type Scanner = (place: Place) => Promise<Pick<Scanned, 'isAudited'> & { found: Found[] }>;

export function failureOf({ command, out, error, exitCode }: Reply): Failure {
  const [tool] = command.split(' ');
  if (exitCode === 127) return new Failure('missing-tool', `${tool} is not installed: put it on PATH, then try again.`);
  return new Failure('failed', `"${command}" failed: ${(error.trim() || out.trim()).slice(-600)}`);
}

export function succeeded(reply: Reply): Reply {
  if (reply.exitCode !== 0) throw failureOf(reply);
  return reply;
}

export const jsonLinesIn = <T>(text: string): T[] => text.split('\n').flatMap((line) => jsonIn<T>(line) ?? []);

/** From npm 12, `view --json` answers with a list even for one package. */
export const viewIn = <T>(text: string): T | undefined => [jsonIn<T>(text) ?? []].flat()[0] as T | undefined;

export const releaseOf = (version: string, time?: string | null): Release => ({
  version,
  publishedAt: Date.parse(time ?? '') || null,
});

/** Up to `latest`, where the tool names one: a later release may be one that its maker has not promoted. */
export function releasesAfter(current: string, releases: Release[], latest?: string): Release[] {
  const fits = ({ version }: Release): boolean =>
    isStable(version) && compareVersions(version, current) > 0 && (!latest || compareVersions(version, latest) <= 0);
  return [...new Map(releases.filter(fits).map((release) => [release.version, release])).values()];
}

export const lookingUpDates = 'Look up the dates of the releases';

export const download = (url: string, ...more: string[]): string[] => [
  'curl',
  '--silent',
  '--show-error',
  '--fail',
  '--location',
  '--globoff',
  '--netrc-optional',
  '--max-time',
  '60',
  ...more,
  '--url',
  url,
];
