import { chmodSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runDoctor } from '../../../relay/doctor/doctor.ts';
import { namespaceRemedy, proveSandbox } from '../../../relay/doctor/sandbox-proof.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';
import { needsProgram } from '../../support/programs.ts';

const byName = (checks) => Object.fromEntries(checks.map((check) => [check.name, check]));
const onLinux = test.runIf(process.platform === 'linux');

test('a machine that has everything passes every check, and nothing is left in HOME', async () => {
  const machine = testMachine({ CLAUDE_CODE_OAUTH_TOKEN: 'made-up', GH_TOKEN: 'made-up-token' });
  const checks = await runDoctor(machine);
  expect(checks.filter(({ ok, fix }) => !ok || fix)).toEqual([]);
  expect(checks).toHaveLength(13);
  expect(byName(checks)['git identity'].detail).toContain('Test <test@example.com>');
  expect(JSON.stringify(checks)).not.toContain('made-up');
  expect(readdirSync(machine.home).filter((name) => name.includes('doctor'))).toEqual([]);
});

test('on a machine that is set up for GitLab alone, glab is checked in place of gh', async () => {
  needsProgram('glab');
  const checks = byName(await runDoctor(testMachine({ GITLAB_HOST: 'gitlab.test' })));
  expect([checks.gh, checks.glab.ok]).toEqual([undefined, true]);
  expect(checks['glab sign-in'].fix).toBe('glab auth login --hostname gitlab.test');
});

test('a signed-out machine is told how to sign in', async () => {
  const machine = testMachine();
  rmSync(join(machine.home, '.gitconfig'));
  writeFiles(machine.home, { '.wheelhouse': 'A file in the way.' });
  expect(byName(await runDoctor(machine))).toMatchObject({
    'git identity': { ok: false, fix: expect.stringContaining('git config --global user.name') },
    'claude sign-in': { ok: false, fix: 'claude auth login' },
    'gh sign-in': {
      ok: false,
      detail: expect.stringContaining('optional'),
      fix: expect.stringContaining('gh auth login'),
    },
    'data folder': { ok: false, detail: expect.stringContaining('WHEELHOUSE_HOME') },
  });
});

onLinux('each missing program comes with its install command, and a damaged month is named', async () => {
  const machine = testMachine();
  const header = '{"format":1,"journalId":"j","seq":0,"rows":0,"segments":["2027-01"]}\n';
  writeFiles(machine.data, { 'journal/log.jsonl': header, 'journal/2027-01.jsonl': 'garbage\n' });
  mkdirSync((machine.env.PATH = join(machine.home, 'bin')));
  expect(byName(await runDoctor(machine))).toMatchObject({
    git: { ok: false, fix: expect.stringMatching(/ git$/) },
    claude: { ok: false, fix: 'npm install -g @anthropic-ai/claude-code --allow-scripts=@anthropic-ai/claude-code' },
    gh: { ok: false, detail: expect.stringContaining('optional') },
    browser: { ok: false, detail: expect.stringContaining('optional'), fix: expect.stringMatching(/ chromium$/) },
    'sandbox tools': { ok: false, fix: expect.stringMatching(/ bubblewrap socat bash$/) },
    sandbox: { ok: false },
    journal: { ok: false, detail: expect.stringContaining('2027-01.jsonl is damaged') },
  });
});

function withStandInBwrap(script: string) {
  const machine = testMachine();
  writeFiles(machine.home, { 'bin/bwrap': `#!/bin/bash\n${script}\n` });
  chmodSync(join(machine.home, 'bin/bwrap'), 0o755);
  machine.env.PATH = `${machine.home}/bin:${machine.env.PATH}`;
  return machine;
}

onLinux('the proof fails where the sandbox cannot start, and where it does not hold', async () => {
  const refusing = withStandInBwrap('echo "bwrap: setting up uid map: Permission denied" >&2; exit 1');
  await expect(proveSandbox(refusing)).rejects.toThrow(/cannot start.*user namespaces/);

  // Runs the proof's own command as it is, without the lines that wait for the sandbox's network.
  const open = withStandInBwrap(`script=$(grep -o '/tmp/wh-job-[[:alnum:]]*/tmp[0-9]*/start.sh' <<< "$*" | head -1)
    sed -i '/^login=/,/^done$/d' "$script"; exec bash "$script"`);
  await expect(proveSandbox(open)).rejects.toThrow(
    'read a file in HOME, write outside its folder, and reach a local server',
  );
});

test.each([
  ['kernel.apparmor_restrict_unprivileged_userns', '1', 'userns=0'],
  ['kernel.unprivileged_userns_clone', '0', 'clone=1'],
  ['user.max_user_namespaces', '0', 'namespaces=15000'],
])('the remedy for %s turns that setting', (name, value, turned) => {
  expect(namespaceRemedy('refused', (asked) => (asked === name ? value : '')).problem.command).toContain(turned);
});
