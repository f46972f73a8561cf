import { join } from 'node:path';
import { expect, test } from 'vitest';
import { placeAt } from '../../../relay/upkeep/place.ts';
import { registryFlags } from '../../../relay/upkeep/registry-flags.ts';
import { testMachine, writeFiles } from '../../support/machine.ts';

test.each([
  [
    'berry',
    { '.yarnrc.yml': 'npmScopes:\n  team:\n    npmRegistryServer: https://a.test' },
    ['--@team:registry=https://a.test/'],
  ],
  [
    'yarn',
    { '.npmrc': 'registry=https://a.test', 'web/.yarnrc': 'registry "https://b.test"' },
    ['--registry=https://a.test/'],
  ],
  [
    'yarn',
    { '.npmrc': 'registry=https://a.test', 'web/.npmrc': 'registry=https://b.test' },
    ['--registry=https://b.test/'],
  ],
  ['yarn', { 'web/.yarnrc': 'registry "https://registry.yarnpkg.com"' }, []],
  ['yarn', { 'web/.npmrc': 'registry=https://${HOST}/' }, []],
  ['bun', { 'bunfig.toml': '[install]\nregistry = "https://a.test"' }, []],
])('in web/, %s with %j has npm ask %j', (tool, files, expected) => {
  const machine = testMachine();
  writeFiles(machine.home, files);
  const bench = { copyPath: machine.home, context: { machine }, environment: { grants: [] } };
  expect(registryFlags(placeAt(bench, 'project', join(machine.home, 'web')), tool)).toEqual(expected);
});
