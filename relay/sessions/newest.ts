// What a first start shows before there is an index.
import { setImmediate as letOthersRun } from 'node:timers/promises';
import type { Machine } from '../machine.ts';
import { findIn, readers, walk } from './readers/all.ts';
import type { Found, Reader } from './readers/reader.ts';

const FIRST_BATCH = 60;

type ToList = [folder: string, reader: Reader, depth: number];

/** The relay is serving the first page meanwhile. Items may be added as it goes. */
export async function inSlices<T>(items: T[], work: (item: T) => void): Promise<void> {
  let since = performance.now();
  for (const item of items) {
    work(item);
    if (performance.now() - since < 1) continue;
    await letOthersRun();
    since = performance.now();
  }
}

const newestOf = (all: Found[]): Found[] => all.sort((a, b) => b.modifiedAt - a.modifiedAt).slice(0, FIRST_BATCH);

export async function findNewest(machine: Machine): Promise<{ newest: Found[]; isAll: boolean }> {
  const all: Found[] = [];
  const fileOf = (path: string, reader: Reader): void => void all.push(...findIn(path, reader));
  const ahead = Object.values(readers).flatMap((reader) =>
    reader.heavy ? [] : reader.roots(machine).map((root): ToList => [root, reader, 0]),
  );
  // Most folders hold one transcript's juniors, so only those of the newest are listed.
  const deep: ToList[] = [];
  await inSlices(ahead, ([folder, reader, depth]) =>
    walk(folder, reader, depth, {
      file: fileOf,
      folder(path, _, level) {
        if (path !== folder) (level > reader.watchedDepth ? deep : ahead).push([path, reader, level]);
        return path === folder;
      },
    }),
  );
  const leads = new Set(newestOf(all).map(({ path }) => path));
  const ofNewest = deep.filter(([folder]) => leads.has(`${folder}.jsonl`));
  await inSlices(ofNewest, (toList) => walk(...toList, { file: fileOf }));
  return { newest: newestOf(all), isAll: all.length <= FIRST_BATCH };
}
