import { projectIdOf, recordFolder } from '../../relay/repos/registered-folder.ts';
import { fetchBase } from '../../relay/repos/fetch.ts';
import { createRepository } from './machine.ts';

/** A job's context that collects its output in `text`. `cancel` aborts it. */
export function createContext(machine) {
  const controller = new AbortController();
  const context = {
    machine,
    signal: controller.signal,
    text: '',
    tidyAfterwards: (tidying: Promise<void>) => tidying,
    output: (text: string) => void (context.text += text),
    cancel: (reason?: unknown) => controller.abort(reason),
  };
  return context;
}

/** Registers a repository that exists, and fetches its default branch. */
export async function registerProject(machine, folder: string) {
  await recordFolder(machine, folder);
  const projectId = projectIdOf(folder);
  const { commit } = await fetchBase({ projectId, remote: null }, createContext(machine));
  return { folder, projectId, commit, context: createContext(machine) };
}

/** A registered repository under HOME with one commit, which the harness has fetched. */
export function createProject(machine, files: Record<string, string>, name = 'app') {
  return registerProject(machine, createRepository(machine, files, name));
}
