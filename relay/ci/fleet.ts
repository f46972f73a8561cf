// What both kinds of pipeline are made from. Every value has been checked, and reaches a script only as a variable.
import { allowClaudeScript } from '../model/problems.ts';

export interface Fleet {
  host: string;
  /** Each as `owner/name`. */
  repositories: string[];
  duties: string[];
  /** Five fields, in UTC. */
  cron: string;
  /** What npm installs Wheelhouse from. Null leaves it to the CI variable of that name. */
  source: string | null;
  /** Inside the repository that holds the pipeline. */
  dutiesDir: string | null;
}

export type Stage = 'plan' | 'apply';

export const tokenNames: Record<Stage, string> = { plan: 'WHEELHOUSE_READ_TOKEN', apply: 'WHEELHOUSE_WRITE_TOKEN' };

/** The version that the tests run. */
export const claudePackage = '@anthropic-ai/claude-code@2.1.358';

const needs = (name: string, what: string): string => `: "\${${name}:?Set it to ${what}.}"`;

export const needsToken = (stage: Stage): string =>
  needs(tokenNames[stage], stage === 'plan' ? 'a token that can only read' : 'a token that can write');

/** `packages` are Debian's names for what the programs need. */
export const installMissing = (programs: string, packages: string, sudo = ''): string[] => [
  `for program in ${programs}; do`,
  '  command -v "$program" >/dev/null && continue',
  `  ${sudo}apt-get update`,
  `  ${sudo}apt-get install -y --no-install-recommends ${packages}`,
  'done',
];

/** For each kind of lockfile in `$CLONE` whose tool the runner lacks. */
export function installToolchains(sudo = ''): string[] {
  const byApt = (names: string): string =>
    `${sudo}apt-get update && ${sudo}apt-get install -y --no-install-recommends ${names}`;
  const byNpm = (words: string): string => `npm install --global --prefix "$TOOLS" ${words}`;
  const byPipx = (name: string): string =>
    `command -v pipx >/dev/null || { ${byApt('pipx')}; }; PIPX_HOME="$TOOLS/pipx" PIPX_BIN_DIR="$TOOLS/bin" pipx install ${name}`;
  const tools = [
    ['pnpm-lock.yaml', 'pnpm --version', byNpm('pnpm@10')],
    ['yarn.lock', 'yarn --version', byNpm('yarn@1')],
    ['bun.lock*', 'bun --version', byNpm('--allow-scripts=bun bun@1')],
    ['go.mod', 'go version', byApt('golang-go')],
    ['Cargo.lock', 'cargo --version', byApt('cargo')],
    ['Gemfile.lock', 'bundle --version', byApt('ruby-bundler ruby-dev')],
    ['requirements*.txt', 'python3 -m ensurepip --version', byApt('python3-venv')],
    ['uv.lock', 'uv --version', byPipx('uv')],
    ['poetry.lock', 'poetry --version', byPipx('poetry')],
  ];
  return [
    'lacks() { [ -n "$(git -C "$CLONE" ls-files -- ":(glob)**/$1")" ] && ! "${@:2}" >/dev/null 2>&1; }',
    ...tools.map(([file, probe, install]) => `if lacks '${file}' ${probe}; then ${install}; fi`),
  ];
}

/** Only planning needs `claude`. */
export const installWheelhouse = (stage: Stage): string[] => [
  needs('WHEELHOUSE_PACKAGE', 'the git address or tarball of Wheelhouse'),
  // npm cannot install a git address globally: it links to a clone that it then removes.
  // From npm 12 it takes an address only if that is allowed.
  'npm install --no-audit --no-fund --allow-git=root --allow-remote=root --prefix "$TOOLS/wheelhouse" "$WHEELHOUSE_PACKAGE"',
  ...(stage === 'plan'
    ? [`command -v claude >/dev/null || npm install --global --prefix "$TOOLS" ${allowClaudeScript} ${claudePackage}`]
    : []),
];

export const toolsPath = '$TOOLS/wheelhouse/node_modules/.bin:$TOOLS/bin';

/** A name for one cell of the matrix. No repository's name holds a plus. */
export const cellName = '$DUTY+${REPOSITORY//\\//+}';

/** Works on the clone in `$CLONE`, and leaves its files in `$RESULTS`. */
export function work(stage: Stage, { dutiesDir }: Fleet): string[] {
  const shared = `--repo "$CLONE"${dutiesDir ? ' --duties-dir "$DUTIES_DIR"' : ''} --report "$RESULTS/${stage}-report.json"`;
  if (stage === 'plan') return [`wheelhouse plan make "$DUTY" --out "$RESULTS/plan.json" ${shared}`];
  return [
    'if [ ! -s "$RESULTS/plan.json" ]; then',
    '  echo "Planning left no plan for $REPOSITORY: see the log of that job." >&2',
    '  exit 1',
    'fi',
    `wheelhouse plan apply "$RESULTS/plan.json" --duty "$DUTY" --apply ${shared}`,
  ];
}

export const script = (...lines: string[]): string => `${lines.join('\n')}\n`;
