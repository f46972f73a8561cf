// What an install made, kept where no sandbox can see it, and copied into the next copy with the same key.
import {
  lstat,
  mkdir,
  mkdtemp,
  readdir,
  readFile,
  readlink,
  rename,
  rm,
  stat,
  symlink,
  utimes,
  writeFile,
} from 'node:fs/promises';
import { dirname, join, relative } from 'node:path';
import pLimit from 'p-limit';
import { readJson, unlessMissing, writeJson } from '../files/json-file.ts';
import { removeFolder } from '../files/remove-folder.ts';
import type { Bench } from './bench.ts';
import { absoluteLinks, copyWhole, filesHolding, removeWhole } from '../files/bulk-tools.ts';
import { isManifest } from './install-key.ts';
import { listTree, type Tree } from './tree.ts';

interface SavedInstall {
  /** The copy that it was made in. Scripts and links name it, and are rewritten for the next. */
  copyPath: string;
  savedAt: number;
  /** What the install added to the copy, and the manifests that it rewrote. */
  made: string[];
  /** Below the saved folder: the files and the links that name `copyPath`. */
  texts: string[];
  links: string[];
}

const mostSaved = 3;
/** An install with no lockfile should see new releases some day. */
const longestKept = 7 * 24 * 3_600_000;
const shelfOf = ({ cache }: Bench): string => join(dirname(cache), 'installs');

/** Every copy has ended, well or badly, before this settles. */
async function copyAll(pairs: [from: string, to: string][], signal: AbortSignal): Promise<void> {
  const limit = pLimit(4);
  const outcomes = await Promise.allSettled(pairs.map(([from, to]) => limit(() => copyWhole(from, to, signal))));
  for (const outcome of outcomes) if (outcome.status === 'rejected') throw outcome.reason;
}

export async function saveInstall(bench: Bench, key: string, before: Tree): Promise<void> {
  const { copyPath, home, context } = bench;
  const after = await listTree(copyPath, (path) => before.get(path)?.kind === 'folder');
  const changed = [...before.keys()].filter((path) => after.get(path)?.stamp !== before.get(path)?.stamp);
  // An install that edits other files of the project cannot be replayed by copying.
  if (changed.some((path) => !isManifest(path) || after.get(path)?.kind !== 'file')) return;
  const made = [...changed, ...[...after.keys()].filter((path) => !before.has(path))];

  await mkdir(shelfOf(bench), { recursive: true });
  const draft = await mkdtemp(join(shelfOf(bench), 'draft-'));
  try {
    for (const path of made) await mkdir(dirname(join(draft, 'tree', path)), { recursive: true });
    const pairs = made.map((path): [string, string] => [join(copyPath, path), join(draft, 'tree', path)]);
    await copyAll([...pairs, [home, join(draft, 'home')]], context.signal);
    const [texts, links] = await Promise.all([filesHolding([draft], [copyPath], 'skip'), absoluteLinks(draft)]);
    const inside = (paths: string[]): string[] => paths.map((path) => relative(draft, path));
    const saved: SavedInstall = { copyPath, savedAt: Date.now(), made, texts: inside(texts), links: inside(links) };
    await writeJson(join(draft, 'install.json'), saved);
    await rename(draft, join(shelfOf(bench), key));
  } finally {
    await removeFolder(draft);
  }
  await evict(shelfOf(bench));
}

async function evict(shelf: string): Promise<void> {
  const entries = await Promise.all(
    (await readdir(shelf)).map(async (name) => ({
      name,
      used: (await unlessMissing(stat(join(shelf, name))))?.mtimeMs ?? 0,
    })),
  );
  const isDraft = ({ name }: { name: string }): boolean => name.startsWith('draft-');
  const abandoned = entries.filter((entry) => isDraft(entry) && entry.used < Date.now() - 3_600_000);
  const unused = entries.filter((entry) => !isDraft(entry)).sort((one, other) => other.used - one.used);
  for (const { name } of [...abandoned, ...unused.slice(mostSaved)]) await discard(join(shelf, name));
}

/** The record goes first, so that half of an install is never taken for a whole one. */
async function discard(folder: string): Promise<void> {
  await rm(join(folder, 'install.json'), { force: true });
  await removeWhole(folder);
}

/** False, with the copy as it was, when there is none for this key or it does not fit. */
export async function restoreInstall(bench: Bench, key: string, tree: Tree): Promise<boolean> {
  const { copyPath, home, context } = bench;
  const folder = join(shelfOf(bench), key);
  const saved = await readJson<SavedInstall>(join(folder, 'install.json'));
  if (!saved || saved.savedAt < Date.now() - longestKept) return discard(folder).then(() => false);
  // A link where a folder used to be would lead the host's writes out of the copy.
  const fits = (path: string): boolean =>
    tree.get(dirname(path))?.kind === 'folder' &&
    (!tree.has(path) || (isManifest(path) && tree.get(path)?.kind === 'file'));
  if (!saved.made.every(fits)) return false;

  const draft = `${copyPath}.install`;
  try {
    await utimes(folder, new Date(), new Date());
    await copyWhole(folder, draft, context.signal);
    // Gone if the saved install was evicted meanwhile.
    await stat(join(folder, 'install.json'));
    await relocate(draft, saved, copyPath);
  } catch {
    await removeFolder(draft);
    context.signal.throwIfAborted();
    return false;
  }
  for (const path of saved.made) await rename(join(draft, 'tree', path), join(copyPath, path));
  await removeFolder(home);
  await rename(join(draft, 'home'), home);
  await removeFolder(draft);
  return true;
}

async function relocate(
  folder: string,
  { copyPath: old, texts, links }: SavedInstall,
  copyPath: string,
): Promise<void> {
  // One character for each byte, whatever the file's encoding.
  const [from = '', to = ''] = [old, copyPath].map((path) => Buffer.from(path).toString('latin1'));
  for (const file of texts.map((path) => join(folder, path))) {
    const [text, { mode }] = await Promise.all([readFile(file, 'latin1'), lstat(file)]);
    await rm(file);
    await writeFile(file, text.split(from).join(to), { encoding: 'latin1', mode });
  }
  for (const link of links.map((path) => join(folder, path))) {
    const target = await readlink(link);
    if (!target.startsWith(old)) continue;
    await rm(link);
    await symlink(copyPath + target.slice(old.length), link);
  }
}
