import { expect, test } from 'vitest';
import { claudeProfile } from '../../../relay/model/profile.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';

test.for([
  [{}, 'api.anthropic.com'],
  [{ CLAUDE_CODE_USE_BEDROCK: '0' }, 'api.anthropic.com'],
  [{ ANTHROPIC_BASE_URL: 'HTTPS://Gateway.Example/v1/' }, 'gateway.example:443'],
  [{ ANTHROPIC_BASE_URL: 'http://localhost' }, 'localhost:80'],
  [{ CLAUDE_CODE_USE_BEDROCK: 'True', AWS_REGION: 'eu-west-1' }, 'bedrock-runtime.eu-west-1.amazonaws.com'],
  [{ CLAUDE_CODE_USE_VERTEX: '1', CLOUD_ML_REGION: 'global' }, 'aiplatform.googleapis.com'],
  [{ CLAUDE_CODE_USE_BEDROCK: '1', AWS_DEFAULT_REGION: 'eu-west-2' }, 'bedrock-runtime.eu-west-2.amazonaws.com'],
  [{ CLAUDE_CODE_USE_VERTEX: '1', CLOUD_ML_REGION: 'eu' }, 'aiplatform.eu.rep.googleapis.com'],
] as const)('%j leads to %s', async ([env, host]) => {
  expect((await claudeProfile(testMachine(env), 'plan')).hosts[0]).toBe(host);
});

test("the region of an AWS profile counts, and so does one model's own on Vertex", async () => {
  const onAws = testMachine({ CLAUDE_CODE_USE_BEDROCK: '1', AWS_PROFILE: 'work' });
  writeFiles(onAws.home, { '.aws/config': '[default]\nregion = us-west-2\n[profile work]\nregion = eu-north-1\n' });
  expect((await claudeProfile(onAws, 'plan')).hosts[0]).toBe('bedrock-runtime.eu-north-1.amazonaws.com');
  const own = { VERTEX_REGION_CLAUDE_HAIKU_4_5: 'europe-west1' };
  const { env, hosts } = await claudeProfile(testMachine({ CLAUDE_CODE_USE_VERTEX: '1', ...own }), 'plan');
  expect([env, hosts]).toMatchObject([own, expect.arrayContaining(['europe-west1-aiplatform.googleapis.com'])]);
});

test.for([
  ['dev.eu.admin', 'config', 'profile dev.eu.admin'],
  ['dev.eu', 'credentials', 'dev.eu'],
  ['dev', 'config', 'profile "dev"'],
  ['default', 'config', 'profile default'],
])('the AWS profile %s is found in %s under [%s]', async ([name, file, section]) => {
  const machine = testMachine({ CLAUDE_CODE_USE_BEDROCK: '1', AWS_PROFILE: name });
  writeFiles(machine.home, { [`.aws/${file}`]: `[profile dev.us]\nregion=us-west-2\n[${section}]\nregion=eu-north-1` });
  expect((await claudeProfile(machine, 'plan')).hosts[0]).toBe('bedrock-runtime.eu-north-1.amazonaws.com');
});

test.for(['sso_region=eu-west-1', 'sso_session=work\n[sso-session work]\nsso_region=eu-west-1'])(
  "AWS's single sign-on is reached in its own region: %j",
  async (lines) => {
    const machine = testMachine({ CLAUDE_CODE_USE_BEDROCK: '1' });
    writeFiles(machine.home, { '.aws/config': `[default]\nregion=us-west-2\n${lines}` });
    expect((await claudeProfile(machine, 'plan')).hosts).toEqual(
      ['bedrock-runtime.us-west-2', 'bedrock.us-west-2', 'sts.us-west-2', 'portal.sso.eu-west-1'].map(
        (service) => `${service}.amazonaws.com`,
      ),
    );
  },
);

test('a base URL with no scheme is refused', async () => {
  await expect(claudeProfile(testMachine({ ANTHROPIC_BASE_URL: 'localhost:4000' }), 'plan')).rejects.toThrow(
    'not a web address',
  );
});
