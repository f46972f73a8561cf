import { execFileSync, spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, mkdtempSync, realpathSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { onTestFinished } from 'vitest';
import { removeFolder } from '../../relay/files/remove-folder.ts';
import { machineFrom } from '../../relay/machine.ts';
import { programPath } from '../../relay/program.ts';

/** Set-up accepts these wherever on PATH they are. */
const installedByHand = ['gh', 'glab', 'actionlint'].flatMap(
  (name) => process.env.PATH?.split(':').find((folder) => existsSync(join(folder, name))) ?? [],
);

/** A machine with an empty temporary HOME and none of this one's settings. The caller removes `home`. */
export function createMachine(env: Record<string, string> = {}) {
  const home = realpathSync(mkdtempSync(join(tmpdir(), 'wh-')));
  writeFileSync(join(home, '.gitconfig'), '[user]\n\tname = Test\n\temail = test@example.com\n');
  // Both Yarns claim `.bin/yarn`, so Yarn 1's own folder comes first.
  const tools = ['node_modules/yarn/bin', 'node_modules/.bin', 'programs/bin'].map((folder) =>
    programPath(`test/tools/${folder}`),
  );
  const path = [...tools, dirname(process.execPath), '/usr/local/bin:/usr/bin:/bin', ...installedByHand];
  return machineFrom({ HOME: home, PATH: path.join(':'), LANG: 'C.UTF-8', TZ: 'UTC', ...env });
}

/** A program that is still ending may write there once more, which says nothing about the test. */
export const removeHome = ({ home }) => removeFolder(home).catch(() => undefined);

/** The same, removed when the test ends. */
export function testMachine(env: Record<string, string> = {}) {
  const machine = createMachine(env);
  onTestFinished(() => removeHome(machine));
  return machine;
}

export function writeFiles(folder: string, files: Record<string, string>) {
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
}

/** A running relay's temporary files may vanish during the search. */
export function filesHolding(folder: string, text: string) {
  const { stdout } = spawnSync('grep', ['-rlF', '--', text, '.'], { cwd: folder, encoding: 'utf8' });
  return (stdout.match(/(?<=^\.\/).+/gm) ?? []).sort();
}

export function git(machine, folder: string, ...args: string[]) {
  return execFileSync('git', args, { cwd: folder, env: machine.env, encoding: 'utf8', stdio: 'pipe' }).trim();
}

export function commitFiles(machine, folder: string, files: Record<string, string>, message = 'Change files') {
  writeFiles(folder, files);
  git(machine, folder, 'add', '-A');
  git(machine, folder, 'commit', '--quiet', '--allow-empty', '-m', message);
  return git(machine, folder, 'rev-parse', 'HEAD');
}

/** A repository under HOME with one commit on `main`. */
export function createRepository(machine, files: Record<string, string>, name = 'app') {
  const folder = join(machine.home, name);
  mkdirSync(folder, { recursive: true });
  git(machine, folder, 'init', '-b', 'main');
  commitFiles(machine, folder, files, 'Start');
  return folder;
}
