import { join } from 'node:path';
import { expect, test } from 'vitest';
import { dependsOnSource } from '../../../relay/checks/install-key.ts';
import { planRegistries } from '../../../relay/checks/registries/plan.ts';
import { tokenHints } from '../../../relay/checks/registries/token-hints.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';

const token = 'made-up-registry-token';
const personal = {
  '.npmrc':
    '; registry=https://old.test\nregistry = "https://npm.test/all"\n@team:registry=https://team.test:8443/\n//npm.test/:_authToken=personal\n',
  '.yarnrc.yml': 'npmScopes:\n  other:\n    npmRegistryServer: https://yarn.test\n    npmAuthToken: personal\n',
  '.pip/pip.conf':
    '[global]\nindex_url: https://me:personal@pip.test/simple\nextra-index-url =\n  https://one.test\n  https://two.test?key=personal\n',
  '.config/uv/uv.toml': '[[index]]\nurl = "https://uv.test/simple"\ndefault = true\n',
  '.config/go/env': 'GOPROXY=https://me:personal@go.test,direct\n',
  '.cargo/config.toml': '[registries.work]\nindex = "sparse+https://cargo.test/"\ntoken = "personal"\n',
  '.bundle/config': '---\nBUNDLE_MIRROR__ALL: "https://gems.test"\nBUNDLE_GEMS__TEST: "me:personal"\n',
  '.m2/settings.xml':
    '<settings><!-- <mirror><url>https://old.test</url></mirror> -->\n<mirror><id>a</id><mirrorOf>*</mirrorOf><url>https://maven.test</url></mirror><password>personal</password></settings>',
};

function plan(
  home: Record<string, string>,
  project: Record<string, string> = {},
  secret: string | null = null,
  grants = [],
  own = project,
) {
  const machine = testMachine();
  writeFiles(machine.home, home);
  writeFiles(join(machine.home, 'copy'), { 'README.md': '', ...project });
  writeFiles(join(machine.home, 'own'), own);
  return planRegistries(
    machine,
    { copyPath: join(machine.home, 'copy'), folder: join(machine.home, 'own') },
    grants,
    secret,
  );
}
const added = ({ hosts }) => hosts.filter((host) => !plan({}).hosts.includes(host));

test('the registries of the person’s tools are opened, without their credentials, however the files were saved', () => {
  const found = plan(personal);
  const names = 'yarn npm pip one two uv go cargo gems maven'.split(' ').map((name) => `${name}.test:443`);
  expect(added(found).sort()).toEqual([...names, 'team.test:8443'].sort());
  expect(JSON.stringify(found)).not.toContain('personal');
  const onWindows = Object.entries(personal).map(([name, text]) => [
    name,
    `\uFEFF\n${text}\n`.replaceAll('\n', '\r\n'),
  ]);
  expect(plan(Object.fromEntries(onWindows))).toEqual(found);
});

test('a project’s files open only an HTTPS host with a full name, and none while there is a token', () => {
  const urls = [
    'https://ours.test',
    'http://plain.test',
    'https://localhost:1',
    'https://127.1',
    'https://[::1]',
    'https://192.0.2.1',
    'https://*.test',
    'https://a.localhost',
    'https://intranet',
  ];
  const project = {
    '.npmrc': `${urls.map((url, index) => `@s${index}:registry=${url}`).join('\n')}\n//ours.test/:_authToken=\${NPM_TOKEN}\n`,
  };
  expect(added(plan({}, project))).toEqual(['ours.test:443']);

  const withToken = plan({}, project, token);
  expect(added(withToken)).toEqual([]);
  expect(JSON.stringify(withToken)).not.toContain(token);

  const granted = plan({}, project, token, [
    { kind: 'install-host', host: 'ours.test' },
    { kind: 'install-host', host: 'downloads.test' },
  ]);
  expect(granted.files['.npmrc']).toBe(`//ours.test/:_authToken=${token}\n`);
  expect(granted.env.NPM_TOKEN).toBe(token);
});

test('a change opens no host, and steers the token to none, that the person’s own folder does not name', () => {
  const own = { 'requirements.txt': '-i https://ours.test/simple\n' };
  const changed = { 'requirements.txt': `${own['requirements.txt']}--extra-index-url https://theirs.test\n` };
  expect(added(plan({}, changed, null, [], own))).toEqual(['ours.test:443']);
  const grants = ['ours.test', 'theirs.test'].map((host) => ({ kind: 'install-host', host }));
  expect(plan({}, changed, token, grants, own).files['.netrc'].match(/\w+\.test/g)).toEqual(['ours.test']);
  expect(JSON.stringify(plan({}, {}, token, [], own))).not.toContain(token);
});

test('the token goes to the public registry only if it is granted, or the project asks and names no other', () => {
  expect(JSON.stringify(plan({}, { 'a/b/c/.npmrc': 'registry=https://deep.test' }, token))).not.toContain(token);
  const project = { '.npmrc': '//registry.npmjs.org/:_authToken=${NPM_TOKEN}\n' };
  expect(plan({}, project, token).env.NPM_TOKEN).toBe(token);
  expect(JSON.stringify(plan({}, project, token, [], {}))).not.toContain(token);
  const withIndex = { ...project, 'docs/requirements.txt': '--extra-index-url https://wheels.test\n' };
  expect(plan({}, withIndex, token).env.NPM_TOKEN).toBeUndefined();
  const grants = [{ kind: 'install-host', host: 'registry.npmjs.org' }];
  expect(plan({}, withIndex, token, grants).env.NPM_TOKEN).toBe(token);
  expect(plan({ '.npmrc': 'registry=https://mirror.test' }, {}, token, grants).files['.npmrc']).toContain(
    `//registry.npmjs.org/:_authToken=${token}`,
  );
  const atWork = plan({ '.npmrc': '@team:registry=https://team.test' }, project, token);
  expect(atWork.env.NPM_TOKEN).toBeUndefined();
  expect(atWork.files['.npmrc']).toBe(`@team:registry=https://team.test/\n//team.test/:_authToken=${token}\n`);
});

test('a part’s own settings count as the root’s do, and a fixture’s do not', () => {
  const project = {
    'apps/web/.npmrc': '@team:registry=https://web.test\n//web.test/:_authToken=${NPM_TOKEN}\n',
    'api/uv.toml': '[[index]]\nurl = "https://api.test/simple"\n',
    'fixtures/.npmrc': 'registry=https://fixture.test\n',
    'node_modules/a/.npmrc': 'registry=https://installed.test\n',
  };
  expect(added(plan({}, project))).toEqual(['api.test:443', 'web.test:443']);
  expect(added(plan({}, project, null, [], {}))).toEqual([]);
  expect(JSON.stringify(plan({}, project, token))).not.toContain(token);
  const granted = plan({}, project, token, [{ kind: 'install-host', host: 'web.test' }]);
  expect([granted.files['.npmrc'], granted.env.NPM_TOKEN]).toEqual([`//web.test/:_authToken=${token}\n`, token]);
});

test('a variable that the project also uses elsewhere is withheld, unless only a workspace’s member publishes with it', () => {
  const root = {
    'package.json': '{ "workspaces": ["sdk"] }',
    '.npmrc': '# Set ${T} first\n@team:registry=https://team.test\n//team.test/:_authToken=${T}\n',
  };
  const project = { ...root, 'sdk/.npmrc': '//registry.npmjs.org/:_authToken=${T}\n' };
  const planned = (copy, own = copy) => {
    const { env, withheld } = plan({}, copy, token, [{ kind: 'install-host', host: 'team.test' }], own);
    return [env.T, withheld];
  };
  expect(planned(project)).toEqual([token, []]);
  expect(planned(project, root)).toEqual([undefined, ['T']]);
  expect(planned(project, { ...project, 'sdk/package-lock.json': '{}' })).toEqual([undefined, ['T']]);
  expect(planned({ ...project, 'package.json': '{}' })).toEqual([undefined, ['T']]);
});

test('a private registry that only the person’s folder names keeps the token from the public one', () => {
  const project = { '.npmrc': '//registry.npmjs.org/:_authToken=${T}\n' };
  const own = { ...project, 'web/.npmrc': 'registry=https://team.test' };
  expect(JSON.stringify(plan({}, project, token, [], own))).not.toContain(token);
});

test.each([
  ['npm error 404 Not Found - GET https://registry.npmjs.org/@team%2fa', true, {}, /Grant it only/],
  [
    'Response Code: 404 (Not Found)\nRequest Method: GET\nRequest URL: https://registry.yarnpkg.com/a',
    true,
    {},
    /Grant it only/,
  ],
  ['npm error 404 Not Found - GET https://registry.npmjs.org/@team%2fa', true, { isForPublic: true }, /^$/],
  ['npm http fetch GET 200 https://registry.npmjs.org/a 30ms\nsh: 1: husky: not found', true, {}, /^$/],
  ['npm error code E401', true, { withheld: ['T'] }, /^T was left empty/],
  ['npm error code E401', false, {}, /registry-token/],
  ['sh: 1: husky: not found', false, {}, /^$/],
])('the hint for %j, with a token: %s, and %j', (tail, hasToken, planned, expected) => {
  const hints = tokenHints(tail, hasToken, { isForPublic: false, withheld: [], ...planned });
  expect(hints.map(({ message }) => message).join()).toMatch(expected);
});

test.each([
  ['npmRegistries:\n  //team.test: { npmAuthToken: "${T}" }', token],
  ['npmRegistries:\n  https://team.test: { npmAuthToken: "${T:-}" }', token],
  ['npmRegistries:\n  //team.test: { npmAuthToken: "${T}" }\n  //b.test: { npmAuthIdent: "me:${T-}" }', undefined],
  ['npmRegistries:\n  //team.test: { npmAuthToken: "${T}" }\nnpmAuthToken: "${T}"', undefined],
  ['npmRegistries:\n  //b.test: { npmAuthToken: "${T}" }', undefined],
])('Yarn 4’s variable holds the token only if it serves trusted hosts alone: %j', (text, expected) => {
  expect(plan({ '.npmrc': 'registry=https://team.test' }, { '.yarnrc.yml': text }, token).env.T).toBe(expected);
});

test('another tool’s public default hides no private registry', () => {
  const home = {
    '.yarnrc.yml': 'npmRegistryServer: https://yarn.test',
    '.config/pnpm/rc': 'registry=https://registry.npmjs.org/',
  };
  expect(plan(home).files['.npmrc']).toBe('registry=https://yarn.test/\n');
});

test.each([
  ['.yarnrc.yml', 'npmScopes:\n  team: { npmRegistryServer: "https://team.test" }\n'],
  ['.yarnrc.yml', 'npmRegistryServer: "${REGISTRY:-https://team.test}"\n'],
  ['bunfig.toml', "[install.scopes]\n'@team' = 'https://team.test'\n"],
])('a project’s %s opens its registry: %j', (name, text) => {
  expect(added(plan({}, { [name]: text }))).toEqual(['team.test:443']);
});

const pnpmScopes = [
  "registries:\n  '@team': https://team.test\n",
  'registries:\n  https://team.test/:\n    scopes: ["@team"]\n',
];

test.each([
  ...pnpmScopes.map((text) => ['.config/pnpm/config.yaml', text]),
  ['.config/pnpm/auth.ini', '@team:registry=https://team.test\n//team.test/:_authToken=personal\n'],
  ['.config/pnpm/rc', '@team:registry=https://team.test\n'],
  ['.yarnrc', '"@team:registry" "https://team.test"\n'],
  ['.bunfig.toml', '[install.scopes]\nteam = { url = "https://team.test", token = "personal" }\n'],
])('a scope that the person’s %s names keeps its registry: %j', (name, text) => {
  const found = plan({ [name]: text });
  expect([added(found), found.files['.npmrc']]).toEqual([['team.test:443'], '@team:registry=https://team.test/\n']);
});

test.each([...pnpmScopes, 'registry: https://team.test\n', 'namedRegistries: { work: "https://team.test" }\n'])(
  'a registry in pnpm-workspace.yaml is opened, and gets the token once it is granted: %j',
  (text) => {
    const project = { 'pnpm-workspace.yaml': text };
    expect(added(plan({}, project))).toEqual(['team.test:443']);
    expect(JSON.stringify(plan({}, project, token))).not.toContain(token);
    const granted = plan({}, project, token, [{ kind: 'install-host', host: 'team.test' }]);
    expect(granted.files['.npmrc']).toBe(`//team.test/:_authToken=${token}\n`);
  },
);

test.each([
  ['pnpm install --frozen-lockfile', { 'package.json': '{"scripts":{"prepare":"husky","test":"tsc"}}' }, false],
  ['npm ci', { 'packages/a/package.json': '{"scripts":{"postinstall":"tsc"}}' }, true],
  ['npm ci', { 'package.json': '{"dependencies":{"a":"file:../a"}}' }, true],
  ['npm ci && npm run build', {}, true],
  ['npm ci; make', {}, true],
  ["python3 -m venv .venv && .venv/bin/pip install -r requirements.txt -e '.[test]' pytest", {}, false],
  ['.venv/bin/pip install .', {}, true],
  ['.venv/bin/pip install -r pinned', {}, true],
  ['.venv/bin/pip install -r requirements.txt', { 'requirements.txt': 'flask\n./library\n' }, true],
  ['uv sync --frozen', { 'pyproject.toml': '[build-system]\nrequires = ["maturin"]' }, true],
  ['uv sync --no-editable', {}, true],
  ['go mod download && cargo fetch --locked', {}, false],
])('%s with %j depends on the source: %s', (command, files, expected) => {
  expect(dependsOnSource(command, Object.keys(files), (path) => files[path])).toBe(expected);
});
