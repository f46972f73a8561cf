// The suite has one npm, so what the others print is given here.
import { expect, test } from 'vitest';
import { scanNode } from '../../../relay/upkeep/scanners/node.ts';

const time = '2027-01-09T00:00:00Z';
const view = { name: 'small', versions: ['1.0.0', '1.1.0'], time: { '1.1.0': time }, 'dist-tags': { latest: '1.1.0' } };

test.each([
  ['npm 11', view],
  ['npm 12', [view]],
])('a private package has its releases, as %s lists them', async (_, viewed) => {
  const replyTo = ([program, verb]) =>
    program === 'bash' ? viewed : verb === 'outdated' ? { small: { current: '1.0.0' } } : {};
  const { found } = await scanNode('npm')({
    members: [''],
    read: (name) => (name === 'package.json' ? '{ "dependencies": { "small": "^1.0.0" } }' : ''),
    ask: async (commands) => commands.map((words) => ({ exitCode: 0, out: JSON.stringify(replyTo(words)) })),
  });
  expect(found).toMatchObject([{ package: 'small', releases: [{ version: '1.1.0', publishedAt: Date.parse(time) }] }]);
});
