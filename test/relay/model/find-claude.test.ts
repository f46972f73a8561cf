import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { findClaude } from '../../../relay/model/find-claude.ts';
import { claudeStatus } from '../../../relay/model/sign-in.ts';
import { testMachine } from '../../support/machine.ts';
import { installStub, realClaude } from './support.ts';

test("neither a version manager's shim nor a relative PATH lets a project choose the program", async () => {
  const machine = testMachine();
  machine.env.PATH = `.:bin::${machine.env.PATH}`;
  installStub(machine, 'exec asdf exec claude "$@"', '.asdf/shims/claude');
  installStub(
    machine,
    `[ "$PWD $*" = "$HOME which claude" ] && echo ${realClaude.replace(/\/@anthropic-ai.*/, '/.bin/claude')}`,
    '.asdf/bin/asdf',
  );
  const { path, searchPath } = await findClaude(machine);
  expect(path).toBe(realClaude);
  expect(searchPath.split(':').filter((folder) => !folder.startsWith('/'))).toEqual([]);

  installStub(machine, 'exit 1', '.asdf/bin/asdf');
  await expect(findClaude(machine)).rejects.toThrow('asdf cannot find Claude Code');
});

test("runs the script of pnpm's global install", async () => {
  const machine = testMachine({ CLAUDE_CODE_OAUTH_TOKEN: 'made-up' });
  cpSync(realClaude, join(machine.home, 'Library/pnpm/global/5/cli'));
  installStub(machine, 'exec "$(dirname "$0")/global/5/cli" "$@"', 'Library/pnpm/claude');
  expect(await claudeStatus(machine)).toMatchObject({ signedIn: true });
});

test('a claude whose install script never ran is told as that, with a command that runs it', async () => {
  const machine = testMachine({ CLAUDE_CODE_OAUTH_TOKEN: 'made-up' });
  installStub(machine, 'echo "Error: claude native binary not installed." >&2; exit 126', 'bin/claude');
  expect((await claudeStatus(machine)).problem).toMatchObject({
    code: 'missing-tool',
    command: expect.stringContaining('--allow-scripts=@anthropic-ai/claude-code'),
  });
});
