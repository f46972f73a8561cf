// The real model: the person's own `claude`, in the sandbox.
import { writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { claudeAnswerCap } from '../../workers/ledger/token-cap.ts';
import type { JobInput } from '../../workers/ports/jobs.ts';
import { withEmptyFolder } from '../files/empty-folder.ts';
import { startSandboxed } from '../sandbox/run.ts';
import type { Gateway } from '../tools/gateway.ts';
import { serverInCli, serverName } from '../tools/tool-server.ts';
import { converse } from './conversation.ts';
import { imageBlocks } from './images.ts';
import type { Model } from './job.ts';
import { claudeProfile } from './profile.ts';
import { noteMostSpent } from './spent.ts';

const ownServer = JSON.stringify({ mcpServers: { [serverName]: { type: 'sdk', name: serverName } } });

const fileTools = { none: [], read: ['Read', 'Grep', 'Glob'], write: ['Read', 'Grep', 'Glob', 'Edit', 'Write'] };

function toolFlags({ access }: JobInput<'think'>, gateway?: Gateway): string[] {
  const granted = gateway?.cliTools ?? [];
  // All of our own server is allowed here, because the gateway decides each call.
  const served = ['--allowedTools', [serverInCli, ...granted].join(), '--mcp-config', ownServer];
  return [
    ...['--tools', [...fileTools[access], ...granted].join()],
    ...['--permission-mode', access === 'write' ? 'acceptEdits' : 'dontAsk'],
    ...(access === 'write' || gateway ? served : []),
  ];
}

function flagsFor(input: JobInput<'think'>, systemFile: string, gateway?: Gateway): string[] {
  // The CLI refuses a schema that names the 2020 draft, as zod's do.
  const schema = JSON.stringify({ ...input.schema, $schema: undefined });
  return [
    ...['-p', '--input-format', 'stream-json', '--output-format', 'stream-json', '--verbose'],
    // Partial messages tell a long answer from a CLI that has gone silent.
    '--include-partial-messages',
    ...['--no-session-persistence', '--strict-mcp-config', '--disable-slash-commands'],
    ...toolFlags(input, gateway),
    ...['--system-prompt-file', systemFile, '--json-schema', schema],
    ...['--max-turns', String(input.maxTurns), '--max-budget-usd', String(input.budgetUsd)],
    ...(input.model ? ['--model', input.model] : []),
    ...(input.effort ? ['--effort', input.effort] : []),
  ];
}

export const claude: Model = {
  async think(input, copy, context) {
    const profile = await claudeProfile(context.machine, input.billing);
    const images = await imageBlocks(context.machine, input.images);
    const { tools } = input;
    const skills = tools ? await (await import('../tools/skills.ts')).skillSections(context.machine, tools.skills) : [];
    const gateway = tools && (await (await import('../tools/gateway.ts')).openGateway(context, tools));
    return withEmptyFolder(async (folder) => {
      // In a file, because an argument is limited to 128 kB and shows in the list of processes.
      const systemFile = join(folder, 'system.md');
      await writeFile(systemFile, [input.system, ...skills].join('\n\n'));
      await noteMostSpent(context, input.budgetUsd);
      const writes = input.access === 'write';
      const cli = await startSandboxed(context.machine, {
        ...profile,
        command: [...profile.command, ...flagsFor(input, systemFile, gateway)],
        env: { ...profile.env, CLAUDE_CODE_MAX_OUTPUT_TOKENS: claudeAnswerCap(input)?.toString() },
        cwd: copy,
        read: [...profile.read, folder, copy],
        write: writes ? [...profile.write, copy] : profile.write,
        denyWrite: writes ? [join(copy, '.git')] : [],
        startSignal: context.signal,
      });
      return converse(cli, input, images, copy, context, gateway);
    }).finally(() => gateway?.close());
  },
};
