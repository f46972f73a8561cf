// A hijacked release is usually found and withdrawn within days, so a lockfile takes none that is younger.
import { parse as parseToml } from 'smol-toml';
import type { Release } from '../../workers/ports/upkeep-jobs.ts';
import { jsonIn } from '../../workers/text/json.ts';
import { leastAgeMs } from '../../workers/upkeep/candidates.ts';
import { asTable } from '../files/settings-files.ts';
import { registryFlags } from './registry-flags.ts';
import { lookingUpDates, releaseOf, viewIn, type Place } from './scanner.ts';
import { crateReleases } from './scanners/cargo.ts';
import { poetryReleases } from './scanners/python.ts';
import { gemReleases } from './scanners/ruby.ts';

const [seconds, minutes, days] = [leastAgeMs / 1000, leastAgeMs / 60_000, leastAgeMs / 86_400_000];

export interface AgeSetting {
  /** Added to files below HOME, over which a project's own setting wins. */
  lines?: Record<string, string>;
  /** Runs first, in the lockfile's folder. */
  shell?: string;
}

/** Has the tool itself pass over young releases, where it is new enough to know how. */
export function ageSetting(lockfile: string, now: number): AgeSetting {
  const npm = { lines: { '.npmrc': `before=${new Date(now - leastAgeMs).toISOString()}\n` } };
  const bun = { lines: { '.config/.bunfig.toml': `[install]\nminimumReleaseAge = ${seconds}\n` } };
  const settings: Record<string, AgeSetting> = {
    ...{ 'package-lock.json': npm, 'npm-shrinkwrap.json': npm, 'bun.lock': bun, 'bun.lockb': bun },
    'pnpm-lock.yaml': {
      lines: {
        '.config/pnpm/rc': `minimum-release-age=${minutes}\n`,
        '.config/pnpm/config.yaml': `minimumReleaseAge: ${minutes}\n`,
      },
    },
    // Yarn 2 to 4.9 refuse a setting that they do not know.
    'yarn.lock': {
      shell: `[ "$(yarn config get npmMinimalAgeGate)" -lt ${minutes} ] 2>/dev/null && export YARN_NPM_MINIMAL_AGE_GATE=${minutes}`,
    },
    'poetry.lock': {
      lines: { '.config/pypoetry/config.toml': `[solver]\nmin-release-age = ${days}\n` },
      shell: 'export POETRY_CONFIG_DIR=~/.config/pypoetry',
    },
    'Gemfile.lock': { shell: `grep -q cooldown Gemfile || export BUNDLE_COOLDOWN=${days}` },
  };
  return settings[lockfile] ?? {};
}

/** With the setting, pnpm and Yarn also refuse a registry that gives no dates, and pnpm a young release that is locked already. */
export const failedOverAge = (output: string): boolean =>
  /ERR_PNPM_(MISSING_TIME|NO_MATURE_MATCHING_VERSION)|are quarantined/.test(output);

interface Locked {
  name: string;
  version: string;
}

interface Lockfile {
  locked(text: string): Locked[];
  /** For each, releases among which it is dated. */
  releases(place: Place, locked: Locked[]): Promise<Release[][]>;
}

const matching =
  (pattern: RegExp): Lockfile['locked'] =>
  (text) =>
    Array.from(text.matchAll(pattern), ([, name = '', version = '']) => ({ name, version }));

const packageTables = matching(/^\[\[package\]\]\nname = "(\w[\w.-]*)"\nversion = "(.+)"/gm);
const namesOf = (locked: Locked[]): string[] => locked.map(({ name }) => name);

/** `field` is where the reply has the registry's table of times, if it is not that table. */
async function nodeReleases(
  place: Place,
  locked: Locked[],
  commandFor: (name: string) => string[],
  field?: string,
): Promise<Release[][]> {
  const replies = await place.ask(namesOf(locked).map(commandFor), lookingUpDates);
  return replies.map(({ out }) => {
    const reply = asTable(viewIn(out));
    return Object.entries(field ? asTable(reply[field]) : reply).map(([version, time]) =>
      releaseOf(version, String(time)),
    );
  });
}

/** Those whose tool may have gone without a setting. uv writes its own into the lockfile, which CI then refuses. */
const lockfiles: Record<string, Lockfile> = {
  'Cargo.lock': { locked: packageTables, releases: (place, locked) => crateReleases(place, namesOf(locked)) },
  'poetry.lock': { locked: packageTables, releases: (place, locked) => poetryReleases(place, namesOf(locked)) },
  'Gemfile.lock': {
    locked: matching(/^ {4}(\w[\w.-]*) \(([^\s)-]+)/gm),
    releases: (place, locked) => gemReleases(place, namesOf(locked)),
  },
  'uv.lock': {
    locked: packageTables,
    async releases(place, locked) {
      const packages = [parseToml(place.read('uv.lock')).package].flat().map(asTable);
      return locked.map(({ name, version }) => {
        const { sdist, wheels } = packages.find((one) => one.name === name && one.version === version) ?? {};
        return [sdist, wheels].flat().map((file) => releaseOf(version, String(asTable(file)['upload-time'])));
      });
    },
  },
  'go.sum': {
    locked: matching(/^(\w\S*) (v[^\s/]+) h1:/gm),
    async releases(place, locked) {
      const commands = locked.map(({ name, version }) => ['go', 'list', '-m', '-json', `${name}@${version}`]);
      const replies = await place.ask(commands, lookingUpDates);
      return locked.map(({ version }, at) => [
        releaseOf(version, jsonIn<{ Time?: string }>(replies[at]?.out ?? '')?.Time),
      ]);
    },
  },
  'pnpm-lock.yaml': {
    locked: matching(/^ {2}'?\/?(@?\w[\w./-]*)@(\d[^\s:(']*)/gm),
    releases(place, locked) {
      // pnpm 10's own `view` hands over to npm, and leaves its workspace's registries behind.
      const view = ['npm', 'view', '--json', '--force', ...registryFlags(place, 'pnpm')];
      return nodeReleases(place, locked, (name) => [...view, name, 'time']);
    },
  },
  'yarn.lock': {
    locked: matching(/^"?(@?\w[\w./-]*)@.*:\n {2}version:? "?([^\s"]+)/gm),
    releases: (place, locked) =>
      place.read('yarn.lock').includes('\n__metadata:')
        ? nodeReleases(place, locked, (name) => ['yarn', 'npm', 'info', '--json', '--fields=time', name], 'time')
        : nodeReleases(place, locked, (name) => ['yarn', 'info', '--json', name, 'time'], 'data'),
  },
};

const plain = (name: string): string => name.toLowerCase().replace(/[-_.]+/g, '-');

/**
 * The young releases that a lockfile has gained, of packages that `manifests` name: an agent can ask for an older one of
 * those. One that its source gives no date for passes.
 */
export async function youngReleases(
  place: Place,
  { lockfile, before, manifests }: { lockfile: string; before: string; manifests: string },
  now: number,
): Promise<string[]> {
  const kind = lockfiles[lockfile];
  if (!kind) return [];
  const labelOf = ({ name, version }: Locked): string => `${name} ${version}`;
  const known = new Set(kind.locked(before).map(labelOf));
  const direct = manifests.split('\n').filter((line) => !line.endsWith('// indirect'));
  const named = new Set(
    plain(direct.join('\n'))
      .match(/[\w@/~-]+/g)
      ?.map((word) => word.replace(/~$/, '')),
  );
  const gained = kind
    .locked(place.read(lockfile))
    .filter((one) => !known.has(labelOf(one)) && named.has(plain(one.name)));
  if (gained.length === 0) return [];
  const releases = await kind.releases(place, gained);
  const young = gained.filter((one, at) =>
    releases[at]?.some(({ version, publishedAt }) => version === one.version && now - (publishedAt ?? 0) < leastAgeMs),
  );
  return [...new Set(young.map(labelOf))];
}
