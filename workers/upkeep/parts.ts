// The parts of a repository that have dependencies of their own, and how each is installed, built and tested.
import type { Call } from '../ports/calls.ts';
import type { Manager } from '../ports/upkeep-jobs.ts';
import { commandsOf } from '../projects/commands-of.ts';
import type { Project } from '../store/rows.ts';
import { inFolder } from '../survey/part.ts';
import { surveyFolder } from '../survey/survey-folder.ts';
import type { Survey } from '../survey/survey.ts';
import { fileName, folderOf } from '../text/paths.ts';

/** A folder with a lockfile, or with a manifest that serves as one. */
export interface Root {
  folder: string;
  manager: Manager;
  /** The folders below it that have a manifest and share its lockfile. */
  members: string[];
}

/** In each ecosystem, the first mark that a folder has decides. The manifest is what a member has. */
const ecosystems: { manifest: string; marks: [RegExp, Manager][] }[] = [
  {
    manifest: 'package.json',
    marks: [
      [/^pnpm-lock\.yaml$/, 'pnpm'],
      [/^bun\.lockb?$/, 'bun'],
      [/^yarn\.lock$/, 'yarn'],
      [/^(package-lock|npm-shrinkwrap)\.json$/, 'npm'],
    ],
  },
  { manifest: 'go.mod', marks: [[/^go\.mod$/, 'go']] },
  {
    manifest: 'pyproject.toml',
    marks: [
      [/^uv\.lock$/, 'uv'],
      [/^poetry\.lock$/, 'poetry'],
      [/^requirements[\w.-]*\.txt$/, 'pip'],
    ],
  },
  { manifest: 'Gemfile', marks: [[/^Gemfile\.lock$/, 'bundle']] },
  { manifest: 'Cargo.toml', marks: [[/^Cargo\.lock$/, 'cargo']] },
];

const notTheProjects =
  /(^|\/)(\.[^/]+|node_modules|vendor|third[-_]party|testdata|_*fixtures?_*|examples?|templates?)\//i;
export const isTheProjects = (path: string): boolean => !notTheProjects.test(path);
const holds = (outer: string, inner: string): boolean => outer === '' || `${inner}/`.startsWith(`${outer}/`);
const nearest = (folders: string[], inner: string): string | undefined =>
  folders.filter((folder) => holds(folder, inner)).sort((a, b) => b.length - a.length)[0];

export function findRoots(files: string[]): Root[] {
  const own = files.filter(isTheProjects);
  return ecosystems.flatMap(({ manifest, marks }) => {
    const managers = new Map<string, Manager>();
    for (const [mark, manager] of marks.toReversed())
      for (const file of own) if (mark.test(fileName(file))) managers.set(folderOf(file), manager);
    const folders = [...managers.keys()].sort();
    const manifests = own.filter((file) => fileName(file) === manifest).map(folderOf);
    return folders.map((folder) => ({
      folder,
      manager: managers.get(folder) as Manager,
      members: manifests.filter((member) => member !== folder && nearest(folders, member) === folder),
    }));
  });
}

export interface PartCommands {
  /** These two run from the repository's root. */
  install: string | null;
  build: string | null;
  /** The part's own tests, or else those of the nearest folder above it with a lockfile. */
  test: { folder: string; command: string } | null;
}

/** At the root, the person's own commands count. Elsewhere the folder is surveyed as it is in `commit`. */
export async function commandsOfPart(
  call: Call,
  project: Project,
  commit: string,
  files: string[],
  part: string,
): Promise<PartCommands> {
  async function commandsIn(folder: string): Promise<Survey['commands']> {
    if (folder === '') return commandsOf(project);
    const inside = (file: string): string => file.slice(folder.length + 1);
    const below = files.filter((file) => holds(folder, file)).map(inside);
    const survey = await surveyFolder({ ...project, git: null, files: below }, async (names) => {
      const asked = { projectId: project.id, commit, files: names.map((name) => `${folder}/${name}`) };
      return Object.fromEntries(
        Object.entries(await call('repo.read', asked)).map(([file, text]) => [inside(file), text]),
      );
    });
    return survey.commands;
  }
  const roots = findRoots(files).map(({ folder }) => folder);
  const root = nearest(roots, part) ?? '';
  const shared = await commandsIn(root);
  const own = root === part ? shared : await commandsIn(part);
  const [folder, command] = own.verify.command ? [part, own.verify.command] : [root, shared.verify.command];
  return {
    install: shared.install.command && inFolder(root, shared.install.command),
    build: shared.build.command && inFolder(root, shared.build.command),
    test: command ? { folder, command } : null,
  };
}
