import { Failure } from '../../workers/ports/problem.ts';
import type { Machine } from '../machine.ts';
import { installCommands, toTest } from '../setup/system-needs.js';
import { locateProgram } from './programs.ts';

/** The command that installs system packages. Undefined on a system with an installer that is not known. */
export function installCommand({ env }: Machine, packages: string[]): string | undefined {
  const needs = packages.map((name) => toTest.find((need) => need.name === name) ?? { name, isMet: () => false });
  const system = { platform: process.platform, path: `${env.PATH}:/usr/bin:/sbin` };
  const commands = installCommands(needs, system, process.getuid?.() === 0);
  return commands.map((words) => words.join(' ')).join(' && ') || undefined;
}

/** Each program, with the package that holds it. macOS has its sandbox built in. */
const linuxTools = { bwrap: 'bubblewrap', socat: 'socat', bash: 'bash' };

/** The paths of the programs that the sandbox is made of. */
export function requireSandboxTools(machine: Machine): string[] {
  if (process.platform === 'darwin') return [];
  if (process.platform !== 'linux') {
    throw new Failure('missing-tool', 'The sandbox needs macOS or Linux: on Windows, run Wheelhouse inside WSL 2.', {
      command: 'wsl --install',
    });
  }
  const tools = Object.entries(linuxTools).map(([name, holder]) => ({ holder, path: locateProgram(machine, name) }));
  const missing = tools.filter(({ path }) => !path).map(({ holder }) => holder);
  if (missing.length === 0) return tools.flatMap(({ path }) => path ?? []);
  const names = new Intl.ListFormat('en').format(missing);
  throw new Failure(
    'missing-tool',
    `Nothing runs without the sandbox, which needs ${names}: install what is missing.`,
    {
      command: installCommand(machine, missing),
    },
  );
}
