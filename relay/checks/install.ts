// The install step: the only one with a network, the package cache to write, and the registry token.
import { rm } from 'node:fs/promises';
import { relative } from 'node:path';
import type { CheckResult } from '../../workers/ports/jobs.ts';
import { toProblem } from '../../workers/ports/problem.ts';
import { registryTokenName, type Workbench } from '../../workers/ports/project.ts';
import { isWithin } from '../files/paths.ts';
import type { JobContext } from '../jobs/context.ts';
import { readSecret } from '../secrets/store.ts';
import { changedProgram, type InstallPurpose } from './agents-code.ts';
import { openBench, type Bench } from './bench.ts';
import { filesHolding } from '../files/bulk-tools.ts';
import { installKey } from './install-key.ts';
import { installSetting } from './package-caches.ts';
import { planRegistries } from './registries/plan.ts';
import { loginOf } from './registries/registry.ts';
import { tokenHints } from './registries/token-hints.ts';
import { restoreInstall, saveInstall } from './saved-installs.ts';
import { scriptsOff } from './scripts-off.ts';
import { runStep, type Driver } from './step.ts';
import { listTree } from './tree.ts';

const tokenOf = async ({ machine }: JobContext, projectId: string): Promise<string | null> =>
  (await readSecret(machine, registryTokenName(projectId)))?.trim() || null;

export const whyScriptsOff =
  'Install scripts were off: an agent changed a manifest, and they could read the registry token.\n';

/** Null when the project has no install command. Only a copy in which nothing has run yet uses or makes a saved install. */
export async function installInto(
  copyPath: string,
  projectId: string,
  { install: command, environment, isUnvetted }: Workbench,
  context: JobContext,
): Promise<CheckResult | null> {
  if (command === null) return null;
  const started = Date.now();
  const bench = await openBench(copyPath, projectId, environment, context);
  if (isUnvetted && (await tokenOf(context, projectId))) {
    const result = await runInstall(bench, projectId, command, { ...scriptsOff, unvetted: 'install' });
    context.output(whyScriptsOff);
    return { ...result, tail: (result.tail + whyScriptsOff).slice(-8000) };
  }
  if (!bench.isUntouched) return runInstall(bench, projectId, command);

  const tree = await listTree(copyPath);
  const key = await installKey(bench, command, tree, planRegistries(context.machine, bench, environment.grants, null));
  if (await restoreInstall(bench, key, tree)) {
    const tail = 'Reused the last install, since nothing that it depends on has changed.\n';
    context.output(`$ ${command}\n${tail}`);
    return {
      name: 'install',
      command,
      state: 'passed',
      exitCode: 0,
      durationMs: Date.now() - started,
      tail,
      blocked: [],
    };
  }

  const result = await runInstall(bench, projectId, command);
  if (result.state !== 'passed') return result;
  await saveInstall(bench, key, tree).catch((error: NodeJS.ErrnoException) => {
    context.signal.throwIfAborted();
    // Another job has saved the same install first.
    if (error.code === 'ENOTEMPTY') return;
    context.output(`This install was not saved for the next copy. ${toProblem(error).message}\n`);
  });
  return result;
}

export interface InstallExtras {
  driver?: Driver;
  env?: Record<string, string>;
  /** To add to settings files, by path below HOME. */
  lines?: Record<string, string>;
  /** An agent has changed a manifest. Where that is a program, the token is withheld. */
  unvetted?: InstallPurpose;
}

export async function runInstall(
  bench: Bench,
  projectId: string,
  command: string,
  extras: InstallExtras = {},
): Promise<CheckResult> {
  const { context, copyPath, cache, home, environment } = bench;
  const stored = await tokenOf(context, projectId);
  const program = stored && extras.unvetted && (await changedProgram(bench, extras.unvetted));
  const token = program ? null : stored;
  const secrets = token ? spellingsOf(token) : [];
  const registries = planRegistries(context.machine, bench, environment.grants, token);
  const setting = installSetting(cache, home);
  const files = { ...registries.files, ...setting.files };
  for (const [name, lines] of Object.entries(extras.lines ?? {})) files[name] = (files[name] ?? '') + lines;
  const result = await runStep(bench, {
    name: 'install',
    command,
    driver: extras.driver,
    env: { ...registries.env, ...setting.env, ...extras.env },
    files,
    prelude: setting.prelude,
    isInstall: true,
    setup: null,
    hosts: registries.hosts,
    ports: [],
    secrets,
  }).catch(async (error: unknown) => {
    await removeToken(bench, secrets);
    throw error;
  });

  if (program) {
    const why = `The registry token was withheld: ${program} is not as in your folder, and runs in an install.\n`;
    context.output(why);
    return { ...result, tail: (result.tail + why).slice(-8000) };
  }
  const leak = (await removeToken(bench, secrets)).find((file) => isWithin(file, copyPath));
  for (const hint of result.state === 'failed' ? tokenHints(result.tail, token !== null, registries) : []) {
    context.output(`${hint.message}\n`);
    result.blocked.push(hint);
  }
  if (!leak) return result;
  const message = `The install left the registry token in ${relative(copyPath, leak)}, which was removed: stop it from doing so.\n`;
  context.output(message);
  return { ...result, state: 'failed', tail: (result.tail + message).slice(-8000) };
}

function spellingsOf(token: string): string[] {
  const { user, password } = loginOf(token);
  return [Buffer.from(`${user}:${password}`).toString('base64'), encodeURIComponent(password), password];
}

/** Removes every file in which the install left the token, and lists them. */
async function removeToken({ copyPath, home, cache }: Bench, secrets: string[]): Promise<string[]> {
  // A short password, such as `admin`, is also a word in files that have nothing to do with it.
  const telling = secrets.filter((secret) => secret.length >= 10);
  const files = telling.length > 0 ? await filesHolding([copyPath, home, cache], telling, 'search') : [];
  await Promise.all(files.map((file) => rm(file, { force: true })));
  return files;
}
