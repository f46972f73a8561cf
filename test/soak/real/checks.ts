import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { tableNames } from '../../../workers/store/database.ts';
import { rowsIn, savedDatabase } from '../../support/browser-database.ts';
import { leftInStore, requireEqual, requireSameRows } from '../invariants.ts';

export async function requireNothingLost(desk, cardIds: string[]) {
  await desk.send('everything.stop', {});
  const state = await desk.state();
  requireEqual(
    'kept',
    'missing cards',
    cardIds.filter((id) => !state.get('cards', id)),
    [],
  );
  requireEqual('kept', 'notes that were refused', state.all('notes'), []);
  for (const context of desk.browsers) {
    const tab = await desk.openTab(context);
    const rows = rowsIn(await savedDatabase(context));
    for (const table of tableNames) requireSameRows('a browser', table, rows[table], state.all(table));
    await tab.close();
  }
}

/** Stops the relay. A copy with a builder's unsaved edits is kept on purpose, and listed: this gives how many there are. */
export async function requireNothingLeft(world, desk, processes) {
  const { data, env } = world.machine;
  const kept = (await world.call('copies.list', {})).map(({ id }) => id);
  const state = await desk.state();
  processes.note(world.relay().pid);
  await world.relay().stop();
  const left = () => [
    ...leftInStore(state, readdirSync(join(data, 'jobs'))),
    ...readdirSync(join(data, 'copies')).filter((id) => !kept.includes(id)),
    ...readdirSync(env.TMPDIR),
    ...readdirSync(join(data, 'journal')).filter((name) => !/\.jsonl$|^acknowledged$/.test(name)),
    ...processes.leftOver(),
  ];
  // The last relay's runners end by themselves.
  for (let waited = 0; left().length && waited < 40; waited++) await sleep(250);
  requireEqual('clean', 'left', left(), []);
  return kept.length;
}
