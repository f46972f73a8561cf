import type { JobInput, Thought } from '../../workers/ports/jobs.ts';
import { Failure, toProblem } from '../../workers/ports/problem.ts';
import { withEmptyFolder } from '../files/empty-folder.ts';
import type { JobContext, JobHandler } from '../jobs/context.ts';
import { withCopy, type Copy } from '../repos/copies.ts';
import { hideSecretFiles } from './hide-secrets.ts';
import { withReadingCopy } from './reading-copy.ts';
import { interrupted } from './spent.ts';

export interface Model {
  /** `copy` is the path of the throwaway copy. Once anything may have been spent, a fault is returned, not thrown. */
  think(input: JobInput<'think'>, copy: string, context: JobContext): Promise<Omit<Thought, 'commit'>>;
}

/** A call that is cancelled, or cut short by the relay's stop, gives a thought, so that its cost is kept. */
export function thinkWith(model: Model): JobHandler<'think'> {
  return async function think(input, context) {
    const { projectId, commit } = input;
    let thought: Omit<Thought, 'commit'> | undefined;

    async function thinkIn(folder: string): Promise<Thought> {
      thought = await model.think(input, folder, context);
      // Thrown so that the edits of a call that failed are kept.
      if (thought.problem) throw Failure.from(thought.problem);
      return { ...thought, commit: null };
    }

    async function edit(id: string, copy: Copy): Promise<Thought> {
      await hideSecretFiles(context, id, copy.path, true);
      return { ...(await thinkIn(copy.path)), commit: await copy.save(`Work of the ${input.duty} duty`) };
    }

    try {
      if (projectId && commit) {
        return await (input.access === 'write'
          ? withCopy(context, projectId, commit, (copy) => edit(projectId, copy), { keepUnsaved: true })
          : withReadingCopy(context, projectId, commit, thinkIn));
      }
      if (projectId || commit || input.access !== 'none') {
        throw new Failure('bad-input', 'A call that reads or edits a project needs both the project and a commit.');
      }
      return await withEmptyFolder(thinkIn);
    } catch (error) {
      const { aborted, reason } = context.signal;
      const isStopping = aborted && toProblem(reason).code !== 'cancelled';
      if (!thought) throw isStopping ? reason : error;
      return { ...thought, contract: null, problem: isStopping ? interrupted : toProblem(error), commit: null };
    }
  };
}
