// The place where a project's own code runs: its copy, a HOME beside the copy, and what it may read.
import { existsSync } from 'node:fs';
import { mkdir, realpath, symlink } from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import type { TestEnvironment } from '../../workers/ports/project.ts';
import { isWithin, outermost, realPath } from '../files/paths.ts';
import type { JobContext } from '../jobs/context.ts';
import { pickVariables, projectData } from '../machine.ts';
import { registeredFolder } from '../repos/registered-folder.ts';
import { grantedPaths } from './read-grants.ts';
import { emptyTokenVariables } from './registries/token-variables.ts';
import { findToolchains, type Toolchains } from './toolchains.ts';

export interface Bench extends Toolchains {
  context: JobContext;
  environment: TestEnvironment;
  copyPath: string;
  /** The person's own checkout. */
  folder: string;
  /** The commands' HOME, which lasts as long as the copy. */
  home: string;
  /** The project's package cache. */
  cache: string;
  /** The harness's git objects, where the copy's `.git` borrows them. A model's copy does not: they may hold secrets. */
  objects: string[];
  /** Whether no command has run in this copy yet. */
  isUntouched: boolean;
}

export async function openBench(
  copyPath: string,
  projectId: string,
  environment: TestEnvironment,
  context: JobContext,
): Promise<Bench> {
  const { machine } = context;
  const toolchains = findToolchains(machine, copyPath);
  const read = [...toolchains.read, ...grantedPaths(machine, environment.grants)];
  const cache = projectData(machine, projectId, 'cache', 'packages');
  await mkdir(cache, { recursive: true, mode: 0o700 });
  const home = `${copyPath}.home`;
  const isUntouched = (await mkdir(home, { recursive: true })) !== undefined;
  // Later the folder is the project's to change, and the host writes nothing more in it.
  if (isUntouched) await linkInto(home, machine.home, read);

  const borrows = existsSync(join(copyPath, '.git/objects/info/alternates'));
  const locale = { LANG: process.platform === 'darwin' ? 'en_US.UTF-8' : 'C.UTF-8' };
  const personal = pickVariables(machine, ['LANG', 'LC_ALL', 'TZ', 'USER', 'LOGNAME']);
  const fixed = { HOME: home, CI: 'true', NO_COLOR: '1', TERM: 'dumb' };
  return {
    ...toolchains,
    env: { ...emptyTokenVariables(copyPath), ...locale, ...personal, ...toolchains.env, ...fixed },
    read,
    context,
    environment,
    copyPath,
    folder: await registeredFolder(machine, projectId),
    home,
    cache: await realpath(cache),
    objects: borrows ? [projectData(machine, projectId, 'repo.git', 'objects')] : [],
    isUntouched,
  };
}

/** Makes what is readable under the person's HOME appear at the same place under the commands' own. */
async function linkInto(home: string, personalHome: string, read: string[]): Promise<void> {
  const real = realPath(personalHome) ?? personalHome;
  const spelled = read.map((path) => (isWithin(path, personalHome) ? join(real, relative(personalHome, path)) : path));
  for (const path of outermost(spelled.filter((one) => isWithin(one, real) && existsSync(one)))) {
    const link = join(home, relative(real, path));
    await mkdir(dirname(link), { recursive: true });
    await symlink(path, link);
  }
}
