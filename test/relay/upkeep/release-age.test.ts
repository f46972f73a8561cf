import { expect, test } from 'vitest';
import { youngReleases } from '../../../relay/upkeep/release-age.ts';

const now = Date.UTC(2027, 0, 10);
const time = '2027-01-09T00:00:00Z';
const times = { '1.1.0': time };
const table = (name) => `[[package]]\nname = "${name}"\nversion = "1.1.0"\n`;

// Each with how it locks a package, and its source's reply.
test.each([
  ['Cargo.lock', table, { vers: '1.1.0', pubtime: time }],
  ['poetry.lock', table, { files: [{ filename: 'new_one-1.1.0.tar.gz', 'upload-time': time }] }],
  ['uv.lock', (name) => `${table(name)}wheels = [{ upload-time = "${time}" }]\n`, {}],
  ['Gemfile.lock', (name) => `    ${name} (1.1.0-x86_64-linux)\n`, [{ number: '1.1.0', created_at: time }]],
  ['pnpm-lock.yaml', (name) => `  ${name}@1.1.0:\n`, times],
  ['pnpm-lock.yaml', (name) => `  ${name}@1.1.0:\n`, [times]],
  ['yarn.lock', (name) => `${name}@^1:\n  version "1.1.0"\n`, { data: times }],
  ['yarn.lock', (name) => `\n__metadata:\n"${name}@npm:^1":\n  version: 1.1.0\n`, { time: times }],
])('of what %s holds, only a new, named and young release is refused', async (lockfile, entry, reply) => {
  const place = {
    machine: { env: {}, home: '/nowhere' },
    read: (name) => (name === lockfile ? ['had', 'new-one', 'indirect'].map(entry).join('') : ''),
    ask: async (commands) => commands.map(() => ({ out: JSON.stringify(reply) })),
  };
  const change = { lockfile, before: entry('had'), manifests: '"had", "New_One~=1.1"' };
  expect(await youngReleases(place, change, now)).toEqual(['new-one 1.1.0']);
  expect(await youngReleases(place, change, now + 2 * 86_400_000)).toEqual([]);
});
