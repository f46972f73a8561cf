// Lets a scanner ask a project's package manager, in the sandbox.
import { randomUUID } from 'node:crypto';
import { join, relative } from 'node:path';
import { commandOf } from '../../workers/guardrails/command-words.ts';
import { Failure } from '../../workers/ports/problem.ts';
import { terminalText } from '../../workers/text/terminal-text.ts';
import { oneLine } from '../../workers/text/words.ts';
import type { Bench } from '../checks/bench.ts';
import { runInstall } from '../checks/install.ts';
import { scriptsOff } from '../checks/scripts-off.ts';
import { readProjectFile } from '../files/settings-files.ts';
import { quote } from '../sandbox/start-script.ts';
import { quoted } from './in-copy.ts';
import type { Place, Reply } from './scanner.ts';

const lanes = 4;
/** The script travels as one argument, of which Linux allows 128 kB. */
const mostAtOnce = 60;
const mostBytes = 32 * 2 ** 20;

/** One sandbox serves many commands, each of which leaves its output in files. */
async function askTogether(
  bench: Bench,
  projectId: string,
  path: string,
  commands: string[][],
  title?: string,
): Promise<Reply[]> {
  const replies = `replies-${randomUUID()}`;
  const lines = commands.map(
    (words, at) => `(exec -- ${quoted(words)}) >"$r/${at}.out" 2>"$r/${at}.error"; echo $? >"$r/${at}.code"`,
  );
  const inLane = (lane: number): string => `(:; ${lines.filter((_, at) => at % lanes === lane).join('\n')}\n) &`;
  const script = [
    `r=~/${replies}; mkdir "$r" && cd -- ${quote(path)} || exit`,
    ...Array.from({ length: lanes }, (_, lane) => inLane(lane)),
    'wait',
  ];
  const shown = title ?? oneLine(commands.map(commandOf).join('; '), 200);
  const driver = { command: script.join('\n'), read: [], write: [] };
  const result = await runInstall(bench, projectId, shown, { ...scriptsOff, driver });
  if (result.state !== 'passed')
    throw new Failure('failed', `"${shown}" did not finish: ${result.tail.trim().slice(-600)}`);
  return commands.map((words, at) => {
    const read = (kind: string): string => readProjectFile(bench.home, `${replies}/${at}.${kind}`, mostBytes);
    const command = title ?? oneLine(commandOf(words), 120);
    return { command, out: read('out'), error: terminalText(read('error')), exitCode: Number(read('code') || 1) };
  });
}

export function placeAt(bench: Bench, projectId: string, path: string, members: string[] = []): Place {
  const steps = relative(bench.copyPath, path).split('/').filter(Boolean);
  const folders = ['', ...steps.map((_, at) => join(...steps.slice(0, at + 1)))];
  return {
    machine: bench.context.machine,
    path,
    members: ['', ...members],
    grantedHosts: bench.environment.grants.flatMap((grant) => (grant.kind === 'install-host' ? grant.host : [])),
    read: (name) => readProjectFile(path, name, mostBytes),
    readFromRoot: (name) => folders.map((folder) => readProjectFile(bench.copyPath, join(folder, name))),
    async ask(commands, title) {
      const replies: Reply[] = [];
      for (let from = 0; from < commands.length; from += mostAtOnce)
        replies.push(...(await askTogether(bench, projectId, path, commands.slice(from, from + mostAtOnce), title)));
      return replies as never;
    },
  };
}
