import { estimateCost } from '../../../workers/missions/estimate.ts';
import { suggestSize } from '../../../workers/missions/size.ts';
import { Failure } from '../../../workers/ports/problem.ts';
import { missionSpendKey } from '../../../workers/ledger/spend-keys.ts';
import type { Mission } from '../../../workers/store/mission-rows.ts';
import { count, dollars, formatAge } from '../../../workers/text/words.ts';
import { missionLooks } from '../../views/mission-looks.ts';
import { shortId } from '../../views/names.ts';
import { bold, dim, marks, paint, type Line } from '../../views/output.ts';
import { table } from '../columns.ts';
import { done, type Cli, type Commands } from '../command.ts';
import { findFreshCard, inScope, projectName, readMission, readProject } from '../find.ts';
import { localCall } from '../local-call.ts';
import { costOf } from '../views/mission.ts';
import { describeSubject, followSubject } from '../views/subject.ts';

interface Start {
  project?: string;
  card: string;
  quick?: boolean;
  full?: boolean;
  confirmRequirements?: boolean;
  fresh?: boolean;
  apply?: boolean;
}

async function startMission(cli: Cli, given: Start): Promise<string> {
  const { quick, full, confirmRequirements, fresh, apply = false } = given;
  if (quick && (full || confirmRequirements))
    throw new Failure('bad-input', '--quick cannot be used with --full or --confirm-requirements: choose one.');
  const { state, project } = await readProject(cli, given.project);
  const card = await findFreshCard(cli, state, project, given.card);
  const suggested = suggestSize(card);
  const size = quick ? 'quick' : full || confirmRequirements ? 'full' : suggested.size;
  const own = state.all('missions').filter(({ projectId }) => projectId === project.id);
  const estimate = estimateCost(own, size, (id) => state.get('spend', missionSpendKey(id))?.costUsd);
  const { missionId } = await cli.send('mission.start', {
    cardId: card.id,
    publish: apply,
    size,
    confirmRequirements,
    fresh,
  });
  const range =
    estimate &&
    `${dollars(estimate.leastUsd)} to ${dollars(estimate.mostUsd)} over ${count(estimate.missions, 'mission')}`;
  cli.say(
    bold(card.title),
    `Size: ${size}. Suggested: ${suggested.size}. ${suggested.reason}`,
    `Estimate: ${estimate ? `${dollars(estimate.medianUsd)} (${range})` : 'no data'}.`,
    [dim('Ctrl+C loses nothing. To carry on afterwards: '), cli.typed(`wheelhouse follow ${shortId(missionId)}`)],
    '',
  );
  return missionId;
}

function diffLine(line: string): Line {
  if (/^(diff |index |--- |\+\+\+ )/.test(line)) return bold(line);
  const style = ({ '+': 'green', '-': 'red', '@': 'cyan' } as const)[line.charAt(0)];
  return style ? paint(style, line) : line;
}

export const commands: Commands = {
  'mission start': {
    takes: '[project] <card>',
    options: {
      '--quick': 'build, checks and one review',
      '--full': 'requirements, a plan, acceptance tests and five reviewers',
      '--confirm-requirements': 'stop for you to read the requirements before the build',
      '--fresh': 'reuse no earlier answer',
      '--apply': 'publish without asking',
    },
    async run(cli, given: Start) {
      await cli.engine(true);
      return followSubject(cli, () => startMission(cli, given));
    },
  },

  'mission list': {
    takes: '[project]',
    options: { '--all': 'include those that are over or dismissed' },
    async run(cli, { project, all }: { project?: string; all?: boolean }) {
      const state = await cli.state();
      const every = inScope(cli, state, project, state.all('missions')).sort((a, b) => b.createdAt - a.createdAt);
      const missions = every.filter(
        (mission) => all || !(mission.dismissed || ['merged', 'closed'].includes(mission.state)),
      );
      const json = missions.map((mission) => ({ ...mission, costUsd: costOf(state, mission) }));
      const hidden =
        every.length > missions.length &&
        dim(`${count(every.length - missions.length, 'handled mission')} not shown: add --all.`);
      if (missions.length === 0)
        return done('No mission is under way.', json, hidden || cli.next('wheelhouse mission start CARD'));
      const list = table<Mission>(
        [
          { heading: 'Id', text: ({ id }) => shortId(id) },
          {
            heading: 'State',
            text: (mission) => missionLooks[mission.state][0],
            style: (mission) => missionLooks[mission.state][1],
          },
          { heading: 'Project', text: ({ projectId }) => projectName(state, projectId) },
          { heading: 'Started', text: ({ createdAt }) => formatAge(Date.now() - createdAt) },
          { heading: 'Cost', text: (mission) => dollars(costOf(state, mission)), right: true },
          { heading: 'Title', text: ({ title }) => title },
        ],
        missions,
      );
      return { json, text: [list, hidden] };
    },
  },

  'mission show': {
    takes: '<id>',
    async run(cli, { id }: { id: string }) {
      const { state, mission } = await readMission(cli, id);
      return { ...describeSubject(cli, state, mission.id, 'whole'), failed: false };
    },
  },

  'mission diff': {
    takes: '<id>',
    async run(cli, { id }: { id: string }) {
      const { projectId, base, head } = (await readMission(cli, id)).mission;
      if (!base || !head) throw new Failure('conflict', 'That mission has built nothing yet.');
      const diff = await localCall(cli.machine)('repo.diff', { projectId, base: base.commit, head, long: true });
      if (diff.cut) cli.say([marks.warning, 'The diff is too large to show whole, so its last files are left out.']);
      return {
        json: diff,
        text: diff.patch
          .replace(/\r?\n$/, '')
          .split(/\r?\n/)
          .map(diffLine),
      };
    },
  },
};
