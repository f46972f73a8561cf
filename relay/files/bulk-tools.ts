// The system's own tools, which are many times faster than Node over the tens of thousands of files of an install.
import { execa } from 'execa';
import { removeFolder } from './remove-folder.ts';

const systemOnly = { env: { PATH: '/usr/bin:/bin', LC_ALL: 'C' }, extendEnv: false };

/** Copies links as links, and shares the data where the file system can. */
export async function copyWhole(from: string, to: string, cancelSignal: AbortSignal): Promise<void> {
  const options = process.platform === 'darwin' ? ['-cRPp'] : ['-a', '--reflink=auto'];
  await execa('cp', [...options, '--', from, to], { ...systemOnly, cancelSignal });
}

export async function removeWhole(folder: string): Promise<void> {
  // It stops at a read-only folder, such as Go's module cache.
  const { failed } = await execa('rm', ['-rf', '--', folder], { ...systemOnly, reject: false });
  if (failed) await removeFolder(folder);
}

/** The files below `folders` that hold one of `texts`, following no link. */
export async function filesHolding(folders: string[], texts: string[], binaries: 'search' | 'skip'): Promise<string[]> {
  const options = ['-rlF', '--null', '-D', 'skip', binaries === 'skip' ? '-I' : '-a', '-f', '/dev/fd/0'];
  const found = await execa('sh', ['-c', 'cat | grep "$@"', 'sh', ...options, '--', ...folders], {
    ...systemOnly,
    input: texts.join('\n'),
    reject: false,
  });
  if (found.exitCode !== 0 && found.exitCode !== 1)
    throw new Error(`Could not search the installed files: ${found.stderr}`);
  return found.stdout.split('\0').filter(Boolean);
}

/** The links below `folder` whose target is a full path. */
export async function absoluteLinks(folder: string): Promise<string[]> {
  const { stdout } = await execa('find', [folder, '-type', 'l', '-lname', '/*', '-print0'], systemOnly);
  return stdout.split('\0').filter(Boolean);
}
