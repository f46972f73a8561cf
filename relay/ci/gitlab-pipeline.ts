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

/** GitLab gives a variable to every job unless it is scoped to an environment, so each job checks. */
const forbidden: Record<Stage, string[]> = {
  plan: [tokenNames.apply],
  apply: ['ANTHROPIC_API_KEY', 'CLAUDE_CODE_OAUTH_TOKEN'],
};

/** The token reaches git in its environment, and so is left in no file of the clone. */
const helper = `'!f() { echo username=oauth2; echo "password=$GITLAB_TOKEN"; }; f'`;

const isWanted = '$CI_PIPELINE_SOURCE =~ /^(schedule|web)$/ && $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH';

function job(stage: Stage, fleet: Fleet): object {
  const other = stage === 'plan' ? 'apply' : 'plan';
  const checks = forbidden[stage].map(
    (name) => `[ -z "\${${name}:-}" ] || { echo "Scope ${name} to the environment wheelhouse-${other}." >&2; exit 1; }`,
  );
  const lines = work(stage, fleet);
  return {
    // Every pipeline has the stages "test" and "deploy", unless it names its own.
    stage: stage === 'plan' ? 'test' : 'deploy',
    image: 'node:22-trixie',
    // One repository whose planning fails holds up no other.
    rules: [{ if: isWanted, when: stage === 'plan' ? 'on_success' : 'always' }],
    ...(stage === 'apply' && { dependencies: ['wheelhouse-plan'] }),
    environment: { name: `wheelhouse-${stage}`, action: 'access' },
    // A pipeline that starts during another would propose the same updates. A group's name can hold no plus.
    resource_group: 'wheelhouse/$DUTY/$REPOSITORY',
    timeout: stage === 'plan' ? '30m' : '2h',
    parallel: { matrix: [{ REPOSITORY: fleet.repositories, DUTY: fleet.duties }] },
    variables: {
      GITLAB_HOST: fleet.host,
      ...(fleet.source && { WHEELHOUSE_PACKAGE: fleet.source }),
      ...(fleet.dutiesDir && { DUTIES_DIR: fleet.dutiesDir }),
    },
    inherit: { default: false },
    script: [
      script(...checks, needsToken(stage)),
      script(
        ...installMissing('bwrap socat glab', 'bubblewrap socat glab'),
        'SCRATCH="$(mktemp -d)"',
        'TOOLS="$SCRATCH/tools" CLONE="$SCRATCH/repository"',
        `RESULTS="$CI_PROJECT_DIR/wheelhouse-results/${cellName}"`,
        ...installWheelhouse(stage),
        'export WHEELHOUSE_HOME="$SCRATCH/data" WHEELHOUSE_PROJECT_ROOTS="$SCRATCH"',
        `export PATH="${toolsPath}:$PATH" GITLAB_TOKEN="$${tokenNames[stage]}"`,
      ),
      script(`git -c credential.helper=${helper} clone --quiet "https://$GITLAB_HOST/$REPOSITORY.git" "$CLONE"`),
      script(...installToolchains()),
      script(...lines.slice(0, -1), `${lines.at(-1)} --summary "$RESULTS/${stage}-summary.md"`),
    ],
    artifacts: { when: 'always', paths: ['wheelhouse-results/'], expire_in: '30 days' },
  };
}

export const gitLabPipeline = (fleet: Fleet): object => ({
  'wheelhouse-plan': job('plan', fleet),
  'wheelhouse-apply': job('apply', fleet),
});
