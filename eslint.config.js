import { readdirSync } from 'node:fs';
import js from '@eslint/js';
import svelte from 'eslint-plugin-svelte';
import { defineConfig, globalIgnores } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

/** Imports point one way. A later rule replaces an earlier one for its files, so it repeats that one's patterns. */
const mayNotImport = (folder, patterns) => ({
  files: [`${folder}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: patterns.map((pattern) => ({
          ...(pattern.regex ? pattern : { regex: pattern }),
          message: 'See "The parts" in docs/architecture.md.',
        })),
      },
    ],
  },
});
const topLevel = (...folders) => `^(\\.\\./)+(${folders.join('|')})/`;
const outsideWorkers = [topLevel('web', 'relay', 'test'), '^node:', '^svelte'];
const outsideRelay = [topLevel('web', 'test')];
const outsideWeb = [topLevel('relay', 'test'), '^node:'];

/** The folders of `workers/`, `relay/` and `web/`, lowest first. Each takes values only from those before it. */
const engineOrder = {
  shapes: 'values text ports store',
  rules: 'schedule usage forge survey guardrails contracts memory ledger',
  harness: 'steps projects cards library knowledge runs actions',
  work: 'missions tickets upkeep reports needs connections board goals squad planning studio',
  desk: 'agenda sessions alerts floor phone helm desktop ci eval',
  hosts: 'engine demo host',
};
const relayOrder = {
  ground: 'setup files network views secrets journal library sandbox',
  projects: 'forge repos folders checks browse knowledge upkeep studio',
  outside: 'server terminals sessions connections mail tools model helm phone telegram autostart desktop',
  hosts: 'doctor jobs keeper hub ci cli',
};

const webOrder = {
  shared: 'styles app ui art camera diff',
  work: 'ledger missions cards crew upkeep goals knowledge planning studio board squad',
  desk: 'sessions usage floor connections brain desktop helm settings',
  gatherers: 'projects needs welcome home shell phone',
};

/** Types are erased, so they may come from anywhere. No folder may use one that has no place in the order. */
function inOrder(root, layers, outside) {
  const order = Object.values(layers).flatMap((layer) => layer.split(' '));
  const folders = readdirSync(new URL(root, import.meta.url)).filter((name) => !name.includes('.'));
  return order.flatMap((folder, place) => {
    const above = folders.filter((other) => !order.slice(0, place + 1).includes(other));
    if (above.length === 0) return [];
    const regex = topLevel(...above);
    const { files, rules } = mayNotImport(`${root}/${folder}`, [...outside, { regex, allowTypeImports: true }]);
    const selector = `ImportExpression[source.value=/${regex.replaceAll('/', '\\x2F')}/]`;
    const message = `That folder comes later in the order of ${root}/.`;
    return { files, rules: { ...rules, 'no-restricted-syntax': ['error', { selector, message }] } };
  });
}

export default defineConfig(
  globalIgnores(['dist', '.dev', 'test/fixtures', 'test/tools/programs']),
  js.configs.recommended,
  ts.configs.strict,
  svelte.configs.recommended,
  {
    rules: {
      eqeqeq: 'error',
      'max-lines': ['error', 350],
      '@typescript-eslint/no-unused-vars': ['error', { argsIgnorePattern: '^_', ignoreRestSiblings: true }],
      '@typescript-eslint/no-invalid-void-type': 'off',
    },
  },
  { files: ['**/*.svelte', '**/*.svelte.ts'], languageOptions: { parserOptions: { parser: ts.parser } } },
  { files: ['web/**'], languageOptions: { globals: globals.browser } },
  { files: ['relay/**', 'test/**', '*.js'], languageOptions: { globals: globals.node } },
  {
    files: ['{web,relay,workers}/**/*.{ts,svelte}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  {
    files: ['test/**'],
    rules: {
      '@typescript-eslint/no-non-null-assertion': 'off',
      'no-restricted-properties': [
        'error',
        { object: 'vi', property: 'mock', message: 'Test files share their modules: pass the part in instead.' },
      ],
    },
  },
  mayNotImport('workers', outsideWorkers),
  inOrder('workers', engineOrder, outsideWorkers),
  mayNotImport('web', outsideWeb),
  inOrder('web', webOrder, outsideWeb),
  mayNotImport('relay', outsideRelay),
  inOrder('relay', relayOrder, outsideRelay),
);
