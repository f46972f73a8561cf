import { expect, test } from 'vitest';
import { createScan, kindsOfSecretIn } from '../../../relay/secrets/scan.ts';
import { writeSignIn } from '../../../relay/secrets/servers.ts';
import { addServer } from '../../../relay/tools/mcp/registry.ts';
import { redactSecrets } from '../../../relay/secrets/redact.ts';
import { testMachine } from '../../support/machine.ts';

test("the scan of what is pushed or posted knows an MCP server's key and its sign-in, and no other setting", async () => {
  const machine = testMachine();
  const env = { NOTES_API_KEY: 'made-up-key-4711', GIT_AUTHOR_EMAIL: 'dev1@example.com' };
  const server = { id: 'notes', label: 'Notes', timeoutSeconds: 5, transport: 'stdio', command: ['notes'], cwd: '/' };
  await addServer(machine, { ...server, env });
  await writeSignIn(machine, 'notes', { tokens: { access_token: 'made-up-access-0815', token_type: 'bearer' } });

  for (const secret of [env.NOTES_API_KEY, 'made-up-access-0815'])
    expect(await kindsOfSecretIn(machine, `Use ${secret}.`)).toEqual(['stored-secret']);
  expect(await kindsOfSecretIn(machine, `By ${env.GIT_AUTHOR_EMAIL}.`)).toEqual([]);
});

const token = (n: number) => `ghp_${`${n}`.padStart(36, 'a')}`;

test('of many secrets only the new one is a finding, and a byte-order mark moves none', async () => {
  const machine = testMachine();
  const old = Array.from({ length: 1000 }, (_, n) => token(n));
  const text = `\ufeff${[...old, token(1000)].join('\n')}`;
  const findings = await (await createScan(machine))('a', text, async () => old.toReversed().join(' '));
  expect(findings).toEqual([{ path: 'a', line: 1001, rule: 'github' }]);
  expect(await redactSecrets(machine, { texts: [`\ufeffa ${token(1)}`], mark: '*' })).toEqual([[0, '\ufeffa *']]);
});
