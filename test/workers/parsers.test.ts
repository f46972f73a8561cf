// Whatever a file holds, its parser answers or names a fault: it never crashes, and never stalls.
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { dependsOnSource } from '../../relay/checks/install-key.ts';
import { settingsFilesOf } from '../../relay/checks/registries/project.ts';
import { tokenVariables } from '../../relay/checks/registries/token-variables.ts';
import { defuse, inline } from '../../workers/forge/markdown.ts';
import { readGraph } from '../../workers/knowledge/graph/read-graph.ts';
import { readDocument } from '../../workers/knowledge/records/document.ts';
import { readRecord } from '../../workers/knowledge/records/record.ts';
import { parseRemote } from '../../workers/projects/remote.ts';
import { readRecordName } from '../../workers/survey/record-names.ts';
import { readDutyFolder } from '../../workers/library/duty-folder.ts';
import { parseAgent, parsePack } from '../../workers/library/format.ts';
import { isNestedOver } from '../../workers/text/json.ts';
import { readYamlText } from '../../workers/text/yaml.ts';
import { ticketFromIssue } from '../../workers/cards/ticket-text.ts';
import { checkPlan } from '../../workers/upkeep/check-plan.ts';
import { recordIn } from '../../workers/forge/upkeep-record.ts';
import { changedJson, mistyped, runs } from '../support/fuzz.ts';
import { testMachine, writeFiles } from '../support/machine.ts';
import { issueAction, planOf, pullAction } from '../support/plans.ts';
import { surveyFiles } from './survey/survey-files.ts';

const anyJson = (clean) => fc.oneof(changedJson(clean), mistyped(JSON.stringify(clean)));
const crash = /is not a function|Cannot read prop|is not iterable|Cannot convert|call stack/;

test.each([
  ['agent', parseAgent, '---\ndescription: Looks.\njob: plan\neffort: high\n---\nLook.'],
  ['pack', parsePack, '---\ndescription: Ours.\nwhen: [django, go]\nexperimental: true\n---\n- Be kind.'],
])('a mistyped %s is read whole, or refused by its name', (_, read, clean) => {
  const property = fc.property(mistyped(clean), (text) => {
    let found;
    try {
      found = read('mine', text, 'yours');
    } catch (error) {
      return error.problem?.code === 'bad-input' && /^\w+\/mine\.md /.test(error.message) && !crash.test(error.message);
    }
    return found.description.length > 0 && text.replace(/\s/g, '').endsWith(found.prompt.replace(/\s/g, ''));
  });
  fc.assert(property, runs(300));
});

const allowlist = [{ binary: 'npm', prefixes: ['install', 'update'] }];

test('a duty is read with its seats and its allowlist, or each fault names its file', () => {
  const duty = { description: 'Plans.', agents: ['maintainer'], contract: 'upkeep', reads: ['outdated'], maxTurns: 9 };
  const file = (text) => ({ path: '', source: 'yours', text });
  const clean = {
    'duty.json': JSON.stringify(duty),
    'allowlist.json': JSON.stringify(allowlist),
    'prompt.md': 'Plan.',
  };
  const damage = fc.oneof(
    fc.record({ 'duty.json': anyJson(duty) }),
    fc.record({ 'allowlist.json': anyJson(allowlist) }),
    fc.record({ 'mission.json': anyJson({ name: 'Mine', description: 'Plans.' }) }),
  );
  const property = fc.property(damage, (damaged) => {
    const files = Object.entries({ ...clean, ...damaged }).map(([name, text]) => [name, file(text)]);
    const read = readDutyFolder('mine', new Map(files));
    if (read.faults) return read.faults.every((fault) => /^duties\/mine\/\w+\.json /.test(fault) && !crash.test(fault));
    return read.duty.agents.length > 0 && read.duty.allowlist.every(({ prefixes }) => Array.isArray(prefixes));
  });
  fc.assert(property, runs(300));
});

test('a plan has faults or is accepted, never both, and one that is accepted is accepted again as it is', () => {
  const property = fc.property(changedJson(planOf(pullAction(['a', 'b']), issueAction('Major'))), (text) => {
    const { plan, faults } = checkPlan(JSON.parse(text), allowlist);
    expect(plan === null).toBe(faults.length > 0);
    if (plan) expect(checkPlan(plan, allowlist).plan).toEqual(plan);
  });
  fc.assert(property, runs(300));
});

const manifests = {
  'package.json': '{"name":"a","workspaces":["b/*"],"scripts":{"test":"vitest"},"dependencies":{"b":"file:b"}}',
  'pnpm-workspace.yaml': 'packages:\n  - "b/*"\n  - "!b/c"\n',
  'pyproject.toml': '[project]\nname = "a"\ndependencies = ["b[x]>=1"]\n[tool.uv.workspace]\nmembers = ["b/*"]\n',
  'setup.cfg': '[metadata]\nname = a\n[options]\ninstall_requires =\n  b>=1\n',
  'setup.py': 'setup(name="a", install_requires=["b"])',
  'requirements.txt': 'django==4.0 # web\n-e ./b\n',
  'Cargo.toml': '[package]\nname = "a"\n[workspace]\nmembers = ["b/*"]\n[dependencies]\nb = { path = "b" }\n',
  'go.mod': 'module a.test/a\n\nrequire (\n\ta.test/b v1.0.0\n)\nreplace a.test/b => ./b\n',
  Gemfile: 'source "https://a.test"\ngem "rails"\n',
  'pom.xml': '<project><modules><module>b</module></modules></project>',
  Makefile: 'test: build\n\techo\n',
  '.env.example': 'A="b c" # d\n',
  'docs/architecture/dependencies.json': '{"services":{"a":{"path":"b/c","calls":{"d":"http"}},"d":{}}}',
};

async function readProject(name, text) {
  const files = {
    'b/c/package.json': '{"name":"b"}',
    ...(name.startsWith('pnpm') && { 'package.json': '{}' }),
    [name]: text,
  };
  const read = async (names) => Object.fromEntries(names.filter((one) => one in files).map((one) => [one, files[one]]));
  return [await surveyFiles(files), await readGraph({ name: 'a', files: Object.keys(files), read })];
}

test('any manifest gives a survey and a graph', async () => {
  const damaged = Object.entries(manifests).map(([name, clean]) =>
    fc.tuple(fc.constant(name), name.endsWith('.json') ? anyJson(JSON.parse(clean)) : mistyped(clean)),
  );
  const property = fc.asyncProperty(fc.oneof(...damaged), async ([name, text]) => {
    const [survey, { parts, problems }] = await readProject(name, text);
    expect(JSON.stringify([survey.faults, problems])).not.toMatch(crash);
    expect(parts.flatMap(({ dependsOn }) => dependsOn).filter((on) => !parts.some((part) => part.name === on))).toEqual(
      [],
    );
  });
  await fc.assert(property, runs(400));
});

// At this length a linear reading takes milliseconds, and a quadratic one outlasts the test.
test.each([' ', '\n', '!', '@', '\\', '{', '[', '`', '1', 'a'])('a million of %j stall no reader', async (unit) => {
  const text = `a${unit.repeat(1e6)};`;
  expect(recordIn(text)).toBeNull();
  expect(ticketFromIssue({ title: 'A', body: text }).body.length).toBeLessThan(20_002);
  expect(inline(text).length).toBeLessThan(10_000);
  expect(defuse(text)).toMatch(/^a/);
  expect(readDocument('a.md', text).fields.size).toBe(0);
  expect(dependsOnSource('uv sync', ['pyproject.toml', 'requirements.txt'], () => text)).toBe(false);
  for (const name of Object.keys(manifests)) expect(await readProject(name, text)).toHaveLength(2);
});

const often = (unit: string, length = 1e6) => unit.repeat(length / unit.length);
/** Lines are cut short, but TOML can join them. */
function recordWith(field: string, value: string) {
  const text = `+++\n${field} = """${value.replace(/.{1000}/g, '$&\\\n')}"""\n+++\n`;
  return readRecord(readRecordName('adr/1-a.md')!, text, () => false).record;
}

function tokenAfterManyVariables() {
  const { home } = testMachine();
  const variables = Array.from({ length: 100_000 }, (_, at) => `\${a${at}}\n`).join('');
  writeFiles(home, { '.npmrc': `${variables}//a.test/:_authToken=\${TOKEN}` });
  const access = { token: 't', accepts: () => true };
  return tokenVariables({ copyPath: home, folder: home }, settingsFilesOf(home), access).env;
}

test.each([
  ['fences that never close', () => defuse(`${often('```a\n')}@all`).slice(-5), 'a\nall'],
  ["a record's title", () => recordWith('title', `1${often('-')}a\nb`).title, 'a b'],
  ["a record's paths", () => recordWith('paths', `a${often(']')}b`).paths.length, 1],
  ["a record's status", () => recordWith('status', `${often('=>')}\naccepted`).status, 'accepted'],
  ['a remote', () => parseRemote(often('a.'), 'github.com'), null],
  ["a project's .npmrc", tokenAfterManyVariables, { TOKEN: 't' }],
])('%s of a million characters stall no reader', (_, read, result) => expect(read()).toEqual(result));

test('nesting is counted as JSON has it, whatever its strings hold', () => {
  const depthOf = (value) =>
    value && typeof value === 'object' ? 1 + Math.max(0, ...Object.values(value).map(depthOf)) : 0;
  const property = fc.property(fc.jsonValue(), fc.nat(3), (value, most) => {
    expect(isNestedOver(most, JSON.stringify(value))).toBe(depthOf(value) > most);
  });
  fc.assert(property, runs(300));
});

const aliases = Array.from({ length: 30 }, (_, at) => `- &a${at + 1} [*a${at}, *a${at}]`);

test.each([
  ['Excessive alias count', ['- &a0 x', ...aliases].join('\n')],
  ['nested too deeply', '['.repeat(5000) + ']'.repeat(5000)],
  ['longer than 100,000 characters', 'a: 1\n'.repeat(20_001)],
])('YAML is refused: %s', (cause, text) => expect(() => readYamlText(text)).toThrow(cause));
