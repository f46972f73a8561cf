// Every command that the catalogue says shows something, and a few that write.
import { spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { programPath } from '../../../relay/program.ts';
import { withSource } from '../large/sample-rows.ts';
import type { Timer } from './sweep.ts';

const leftOut = [
  // These ask a service or the desktop, or print a secret.
  ...['link', 'notifications test', 'phone pair', 'telegram link', 'models list', 'servers tools', 'connect show'],
  // These read one file or worktree.
  ...['plan check', 'plan open', 'duty check', 'studio card', 'studio diff'],
];
const others = [
  ...['mission list --all', 'ticket list {project} --all', 'sessions --all', 'usage --by session', 'memory list'],
  ...['ledger', 'spend --days 365', 'waiting', 'export export.json'],
  ...['notes add Hello', 'board idea {project} Hello', 'todo add {project} Hello', 'board move {project} 101 review'],
];

/** With `{name}` for each argument. `{mission}` is the `<id>` of `mission show`. */
export const listCommands = () =>
  withSource('relay/cli/find-command.ts', async ({ commandNames, summaryOf, loadCommand }) => {
    const lines: string[] = [];
    for (const name of commandNames) {
      if (!/^(Show|List|Print|Read an entry)/.test(summaryOf(name)) || leftOut.includes(name)) continue;
      const slots = ((await loadCommand(name)).takes ?? '').match(/\[project]|<\w+/g) ?? [];
      const names = slots.map((slot) => slot.replace(/\W/g, '').replace(/^id$/, name.split(' ')[0]));
      lines.push([name, ...names.map((each) => `{${each}}`)].join(' '));
    }
    return [...new Set([...lines, ...others])];
  });

/** With no relay running, which is when a command has most to do. */
export async function timeCommands(lines: string[], { machine, folder }, words: Record<string, string>, time: Timer) {
  for (const line of lines) {
    await time(`wheelhouse ${line}`, () => {
      const args = line.split(' ').map((word) => (word.startsWith('{') ? words[word.slice(1, -1)] : word));
      if (args.includes(undefined)) throw new Error('The sweep has no such argument to give it.');
      rmSync(join(folder, 'export.json'), { force: true });
      const start = performance.now();
      const { status, stderr } = spawnSync(process.execPath, [programPath('dist/relay/wheelhouse.js'), ...args], {
        ...{ env: machine.env, cwd: folder, encoding: 'utf8', maxBuffer: 2 ** 30, timeout: 120_000 },
      });
      if (status !== 0) throw new Error(stderr.trim() || `It ended with ${status}.`);
      return performance.now() - start;
    });
  }
}
