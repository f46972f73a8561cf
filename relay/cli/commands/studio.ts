import { Failure } from '../../../workers/ports/problem.ts';
import type { Hire, Studio } from '../../../workers/store/planning-rows.ts';
import type { Project } from '../../../workers/store/rows.ts';
import { tokensText, hireWarning } from '../../../workers/studio/flags.ts';
import { count } from '../../../workers/text/words.ts';
import { nameOf } from '../../views/names.ts';
import { done, onlyReport, type Cli, type Command, type Commands, type Result } from '../command.ts';
import { findCard, readProject } from '../find.ts';
import { textOrInput, toWholeNumber } from '../input.ts';
import { localCall } from '../local-call.ts';
import { describeSubject, followSubject } from '../views/subject.ts';

type InProject = { project?: string; apply?: boolean };
type OnCard = InProject & { card: string };

async function readStudio(cli: Cli, typed: string | undefined): Promise<{ project: Project; studio: Studio }> {
  const { state, project } = await readProject(cli, typed);
  const studio = state.all('studios').find(({ projectId }) => projectId === project.id);
  if (studio?.on) return { project, studio };
  const command = `wheelhouse studio on ${nameOf(project)}`;
  throw new Failure('bad-input', `Studio is off for ${project.name}: switch it on first.`, { command });
}

async function readHire(cli: Cli, given: OnCard): Promise<Hire> {
  const { state, project } = await readProject(cli, given.project);
  const { id } = findCard(state, project, given.card);
  const hire = state.all('hires').find(({ cardId }) => cardId === id);
  if (hire) return hire;
  const command = `wheelhouse studio show ${nameOf(project)}`;
  throw new Failure('bad-input', `Card ${given.card} is not one of Studio's.`, { command });
}

const show = async (cli: Cli, id: string): Promise<Result> => describeSubject(cli, await cli.state(), id, 'whole');

const switchTo = (on: boolean): Command => ({
  takes: '[project]',
  async run(cli, given: InProject) {
    const { project } = await readProject(cli, given.project);
    await cli.send('studio.switch', { projectId: project.id, on });
    const next = on && cli.next(`wheelhouse studio say ${nameOf(project)} "YOUR IDEA"`);
    return done(`Studio is ${on ? 'on' : 'off'} for ${project.name}.`, { on }, next);
  },
});

export const commands: Commands = {
  'studio on': switchTo(true),
  'studio off': switchTo(false),

  'studio show': {
    takes: '[project]',
    run: async (cli, given: InProject) => show(cli, (await readStudio(cli, given.project)).studio.id),
  },

  'studio say': {
    takes: '[project] <text>',
    async run(cli, given: InProject & { text: string }) {
      const { id, projectId } = (await readStudio(cli, given.project)).studio;
      const text = await textOrInput(cli, given.text);
      return followSubject(cli, () => cli.send('studio.say', { projectId, text }).then(() => id));
    },
  },

  'studio approve': {
    takes: '[project]',
    options: { '--apply': 'add the branch and the cards' },
    async run(cli, given: InProject) {
      const { id, projectId, proposal, revision } = (await readStudio(cli, given.project)).studio;
      if (!proposal) throw new Failure('bad-input', 'No plan is proposed yet: finish the interview first.');
      const cards = count(proposal.cards.length, 'card');
      if (!given.apply) return onlyReport(`This would write the plan to a new branch, and put ${cards} on the board.`);
      await cli.send('studio.approve', { projectId, revision });
      return show(cli, id);
    },
  },

  'studio start-over': {
    takes: '[project]',
    async run(cli, given: InProject) {
      await cli.send('studio.start-over', { projectId: (await readStudio(cli, given.project)).project.id });
      return done('The interview is dropped. What you approved before stays.');
    },
  },

  'studio role': {
    takes: '[project] <name> <brief>',
    async run(cli, given: InProject & { name: string; brief: string }) {
      const { id, projectId } = (await readStudio(cli, given.project)).studio;
      const role = { name: given.name.trim().toLowerCase(), brief: await textOrInput(cli, given.brief) };
      await cli.send('studio.set-role', { projectId, role });
      return show(cli, id);
    },
  },

  'studio card': {
    takes: '[project] <card>',
    options: {
      '--role <name>': 'who takes it',
      '--scope <glob>...': 'what it may change; repeat for more',
      '--budget <tokens>': 'the most that its session should use',
      '--look': 'read its worktree and its cost again',
    },
    async run(cli, given: OnCard & { role?: string; scope?: string[]; budget?: string; look?: boolean }) {
      const { id: hireId } = await readHire(cli, given);
      const { role, scope, budget } = given;
      const budgetTokens =
        budget === undefined ? undefined : toWholeNumber(budget.replaceAll(',', ''), 'A budget in tokens');
      if ((role ?? scope ?? budget) !== undefined)
        await cli.send('studio.set-terms', { hireId, role: role?.trim().toLowerCase(), scope, budgetTokens });
      return given.look
        ? followSubject(cli, () => cli.send('studio.look', { hireId }).then(() => hireId))
        : show(cli, hireId);
    },
  },

  'studio hire': {
    takes: '[project] <card>',
    options: {
      '--apply': 'make the worktree and start the session, as you and outside the sandbox and the limits in dollars',
    },
    async run(cli, given: OnCard) {
      const { id: hireId, role, budgetTokens } = await readHire(cli, given);
      if (!given.apply)
        return onlyReport(
          `This would give ${role} a worktree and a claude session, with a budget of ${tokensText(budgetTokens)}.`,
          hireWarning,
        );
      return followSubject(cli, async () => {
        await cli.send('studio.hire', { hireId });
        cli.say(`Hiring ${role}. Its session will be on the floor.`);
        return hireId;
      });
    },
  },

  'studio diff': {
    takes: '[project] <card>',
    async run(cli, given: OnCard) {
      const { projectId, handover } = await readHire(cli, given);
      if (!handover) throw new Failure('bad-input', 'That card has not been handed over yet.');
      const { base, head } = handover;
      const diff = await localCall(cli.machine)('repo.diff', { projectId, base, head, long: true });
      return {
        json: diff,
        text: [diff.patch.trimEnd() || 'No file has changed.', diff.cut && '(The diff is cut here.)'],
      };
    },
  },

  'studio accept': {
    takes: '[project] <card>',
    options: { '--apply': 'add the branch and finish the card' },
    async run(cli, given: OnCard) {
      const { id: hireId, handover } = await readHire(cli, given);
      if (!handover) throw new Failure('bad-input', 'That card has not been handed over yet.');
      if (!given.apply) return onlyReport('This would put the work on a new branch, and move its card to Done.');
      await cli.send('studio.accept', { hireId, head: handover.head });
      return show(cli, hireId);
    },
  },

  'studio bounce': {
    takes: '[project] <card> <note>',
    async run(cli, given: OnCard & { note: string }) {
      const [{ id: hireId }, note] = [await readHire(cli, given), await textOrInput(cli, given.note)];
      return followSubject(cli, () => cli.send('studio.bounce', { hireId, note }).then(() => hireId));
    },
  },
};
