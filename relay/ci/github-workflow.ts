import { apiHostOf } from '../forge/account.ts';
import {
  cellName,
  installMissing,
  installToolchains,
  installWheelhouse,
  needsToken,
  script,
  tokenNames,
  toolsPath,
  work,
} from './fleet.ts';
import type { Fleet, Stage } from './fleet.ts';

const expression = (text: string): string => `\${{ ${text} }}`;

function job(stage: Stage, fleet: Fleet): object {
  const { host, repositories, duties, dutiesDir } = fleet;
  // An Enterprise Server has no hosted runners, and takes only the older artifact actions.
  const isServer = apiHostOf(host) === host;
  const artifacts = (verb: string): string => `actions/${verb}-artifact@${isServer ? 'v3-node20' : 'v4'}`;
  const token = expression(`secrets.${tokenNames[stage]}`);
  const results = expression('env.RESULTS');
  const secrets = {
    [isServer ? 'GH_ENTERPRISE_TOKEN' : 'GH_TOKEN']: token,
    ...(stage === 'plan' && {
      ANTHROPIC_API_KEY: expression('secrets.ANTHROPIC_API_KEY'),
      CLAUDE_CODE_OAUTH_TOKEN: expression('secrets.CLAUDE_CODE_OAUTH_TOKEN'),
    }),
  };

  const steps = [
    { name: 'Look for the token', env: { [tokenNames[stage]]: token }, run: script(needsToken(stage)) },
    { uses: 'actions/setup-node@v4', with: { 'node-version': 22 } },
    {
      name: 'Install Wheelhouse and its sandbox',
      run: script(
        ...installMissing('bwrap socat gh', 'bubblewrap socat gh', 'sudo '),
        '# The sandbox is made of user namespaces, which Ubuntu 24.04 restricts.',
        'if grep -qs 1 /proc/sys/kernel/apparmor_restrict_unprivileged_userns; then',
        '  sudo sysctl -w kernel.apparmor_restrict_unprivileged_userns=0',
        'fi',
        'TOOLS="$RUNNER_TEMP/tools"',
        ...installWheelhouse(stage),
        ...toolsPath.split(':').map((folder) => `echo "${folder}" >>"$GITHUB_PATH"`),
        '{',
        `  echo "CELL=${cellName}"`,
        '  echo "RESULTS=$RUNNER_TEMP/results"',
        '  echo "WHEELHOUSE_HOME=$RUNNER_TEMP/wheelhouse"',
        '} >>"$GITHUB_ENV"',
      ),
    },
    dutiesDir && { uses: 'actions/checkout@v4', with: { path: 'own', 'persist-credentials': false } },
    {
      uses: 'actions/checkout@v4',
      with: {
        ...{ repository: expression('matrix.repository'), token, path: 'repository' },
        ...{ 'fetch-depth': 0, 'persist-credentials': false },
      },
    },
    {
      name: "Install the repository's package managers",
      run: script('TOOLS="$RUNNER_TEMP/tools"', ...installToolchains('sudo ')),
    },
    stage === 'apply' && {
      uses: artifacts('download'),
      with: { name: `plan+${expression('env.CELL')}`, path: results },
    },
    { name: stage === 'plan' ? 'Plan' : 'Apply the plan', env: secrets, run: script(...work(stage, fleet)) },
    {
      if: expression("!cancelled() && env.CELL != ''"),
      uses: artifacts('upload'),
      with: { name: `${stage}+${expression('env.CELL')}`, path: results, overwrite: isServer ? undefined : true },
    },
  ];

  return {
    // One repository whose planning fails holds up no other.
    ...(stage === 'apply' && { needs: 'plan', if: expression('!cancelled()') }),
    'runs-on': isServer ? ['self-hosted', 'linux'] : 'ubuntu-24.04',
    'timeout-minutes': stage === 'plan' ? 30 : 120,
    strategy: { 'fail-fast': false, 'max-parallel': 4, matrix: { repository: repositories, duty: duties } },
    env: { REPOSITORY: expression('matrix.repository'), DUTY: expression('matrix.duty') },
    steps: steps.filter(Boolean),
  };
}

export const gitHubWorkflow = (fleet: Fleet): object => ({
  name: 'Wheelhouse',
  on: { schedule: [{ cron: fleet.cron }], workflow_dispatch: {} },
  permissions: { contents: 'read' },
  concurrency: 'wheelhouse',
  defaults: { run: { shell: 'bash' } },
  env: {
    GH_HOST: fleet.host,
    WHEELHOUSE_PACKAGE: fleet.source ?? expression('vars.WHEELHOUSE_PACKAGE'),
    CLONE: 'repository',
    ...(fleet.dutiesDir && { DUTIES_DIR: `own/${fleet.dutiesDir}` }),
  },
  jobs: { plan: job('plan', fleet), apply: job('apply', fleet) },
});
