// npm, pnpm, Yarn and Bun. The project's own tool says what is outdated; the registry adds each release's date.
import satisfies from 'semver/functions/satisfies.js';
import validRange from 'semver/ranges/valid.js';
import { tableAt } from '../../../workers/survey/manifests.ts';
import { jsonIn } from '../../../workers/text/json.ts';
import { readYamlText } from '../../../workers/text/yaml.ts';
import { quote } from '../../sandbox/start-script.ts';
import { registryFlags } from '../registry-flags.ts';
import {
  download,
  releaseOf,
  releasesAfter,
  succeeded,
  viewIn,
  type Found,
  type Place,
  type Reply,
  type Scanner,
} from '../scanner.ts';
import { manifestOf, nodeTools, type Installed, type Warning } from './node-tools.ts';

type Name = 'npm' | 'pnpm' | 'yarn' | 'bun';
type Manifest = Record<string, Record<string, string> | undefined>;

const packageName = /^(@\w[\w.-]*\/)?\w[\w.-]*$/;

function sectionFlags(name: Name, section: string): string[] {
  const kind = { devDependencies: 'dev', optionalDependencies: 'optional' }[section];
  return kind ? [name === 'pnpm' ? `--save-${kind}` : `--${kind}`] : [];
}

/** Only what comes from the registry by a version: no workspace, file, address, alias or catalogue. */
function declaredIn(place: Place, name: Name, isBerry: boolean): Pick<Found, 'folder' | 'package' | 'declared'>[] {
  return place.members.flatMap((folder) => {
    const manifest = jsonIn<Manifest>(place.read(manifestOf(folder))) ?? {};
    // These two refuse to add to the root of a workspace unless they are told that it is meant.
    const isGuarded =
      name === 'pnpm' ? place.read('pnpm-workspace.yaml') !== '' : name === 'yarn' && !isBerry && manifest.workspaces;
    const atRoot = folder === '' && isGuarded ? [name === 'pnpm' ? '--workspace-root' : '-W'] : [];
    return ['dependencies', 'devDependencies', 'optionalDependencies'].flatMap((section) =>
      Object.entries(manifest[section] ?? {})
        .filter(([one, range]) => packageName.test(one) && validRange(range) !== null)
        .map(([one, range]) => ({
          folder,
          package: one,
          declared: { range, flags: [...sectionFlags(name, section), ...atRoot] },
        })),
    );
  });
}

/** pnpm's catalogues hold one range for all members. It can move only a caret range, and moves a package in all of them. */
function cataloguedIn(place: Place): ReturnType<typeof declaredIn> {
  const workspace = readYamlText(place.read('pnpm-workspace.yaml'));
  const entries = [tableAt(workspace, 'catalog'), ...Object.values(tableAt(workspace, 'catalogs'))].flatMap(
    (catalogue) => Object.entries(tableAt(catalogue)),
  );
  return entries.flatMap(([name, range]) =>
    packageName.test(name) &&
    /^\^[\d.]+$/.test(String(range)) &&
    entries.filter(([other]) => other === name).length === 1
      ? { folder: '', package: name, declared: { range: String(range), flags: ['--recursive'] } }
      : [],
  );
}

/** Every package in npm's lockfile, since `npm outdated` names neither the current nor the indirect ones. */
function lockedByNpm(place: Place): Installed[] {
  const lock = jsonIn<{ packages: Record<string, { version?: string }> }>(
    place.read('node_modules/.package-lock.json'),
  );
  return Object.entries(lock?.packages ?? {}).flatMap(([path, { version }]) =>
    version ? { name: path.split('node_modules/').at(-1) as string, current: version } : [],
  );
}

const trimPackument = `const p = JSON.parse(fs.readFileSync(0));
JSON.stringify({ versions: Object.keys(p.versions), time: p.time, 'dist-tags': p['dist-tags'] })`;

/** npm takes several times as long as curl to start, so it is left the packages that need its sign-in. */
function viewCommand(name: string, settings: Record<string, string>, flags: string[]): string[] {
  const registry = settings[`${name.split('/')[0]}:registry`] ?? settings.registry ?? '';
  const url = `${registry.replace(/\/$/, '')}/${name.replace('/', '%2f')}`;
  const view = `npm view --json --force ${flags.map(quote).join(' ')} "$0" name versions time dist-tags`;
  const script = `"\${@:2}" | node -p "$1" || ${view}`;
  return ['bash', '-c', script, name, trimPackument, ...download(url, '--compressed')];
}

const covering = (warnings: Warning[], name: string, version: string): Warning[] =>
  warnings.filter((warning) => warning.name === name && satisfies(version, warning.range));

export const scanNode =
  (name: Name): Scanner =>
  async (place) => {
    const isBerry =
      name === 'yarn' &&
      (place.read('.yarnrc.yml') !== '' || /"packageManager":\s*"yarn@(?!1\.)/.test(place.read('package.json')));
    const toolName = isBerry ? 'berry' : name;
    const [tool, flags] = [nodeTools[toolName], registryFlags(place, toolName)];
    if (tool.install) succeeded((await place.ask([tool.install]))[0]);
    // Yarn 1 sends its audit to the public registry whatever it is set to, and with it the names of private packages.
    const isPrivate = /^ +resolved "https?:\/\/(?!registry\.(yarnpkg\.com|npmjs\.org)\/|(codeload\.)?github\.com\/)/m;
    const lock = tool === nodeTools.yarn ? place.read('yarn.lock') : '';
    const [list, config, audit] = await place.ask([
      tool.list,
      ['npm', 'config', 'list', '--json', '--no-workspaces', ...flags],
      ...(isPrivate.test(lock) ? [] : [tool.audit]),
    ]);
    const settings = jsonIn<Record<string, string>>(config.out) ?? {};
    const warnings = audit ? tool.readAudit(audit) : null;
    const vulnerable =
      name === 'npm' ? lockedByNpm(place).filter((one) => covering(warnings ?? [], one.name, one.current).length) : [];
    const installed = [...tool.readList(list), ...vulnerable];

    const named = declaredIn(place, name, isBerry);
    const shared = name === 'pnpm' ? cataloguedIn(place) : [];
    const declared = [...named, ...shared.filter((one) => !named.some((it) => it.package === one.package))];
    const direct = declared.flatMap((one) => {
      const current = installed.find(
        (it) => it.name === one.package && satisfies(it.current, one.declared?.range ?? ''),
      )?.current;
      return current ? { ...one, current } : [];
    });
    const indirect = vulnerable
      .filter((one) => packageName.test(one.name) && !declared.some((it) => it.package === one.name))
      .filter((one, at, all) => all.findIndex((other) => other.name === one.name) === at)
      .map(({ name: one, current }) => ({ folder: '', package: one, current, declared: null }));

    const names = [...new Set([...direct, ...indirect].map((one) => one.package))];
    const views = await place.ask(
      names.map((one) => viewCommand(one, settings, flags)),
      'Look up the dates of the releases',
    );
    const found = [...direct, ...indirect].map((one): Found => {
      type View = { versions?: string | string[]; time?: Record<string, string>; 'dist-tags'?: { latest?: string } };
      const view = viewIn<View>(succeeded(views[names.indexOf(one.package)] as Reply).out) ?? {};
      const all = [view.versions ?? []].flat().map((version) => releaseOf(version, view.time?.[version]));
      const advisoriesOf = (version: string): Warning[] => covering(warnings ?? [], one.package, version);
      const releases = releasesAfter(one.current, all, view['dist-tags']?.latest);
      return {
        ...one,
        releases: releases.map((release) => ({ ...release, isVulnerable: advisoriesOf(release.version).length > 0 })),
        advisories: [...new Map(advisoriesOf(one.current).map(({ title, url }) => [title, { title, url }])).values()],
      };
    });
    return { found, isAudited: warnings !== null };
  };
