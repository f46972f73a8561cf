// One run of a duty that plans: find what is new, have it planned, try the plan, and propose what passed.
import { propose } from '../actions/propose.ts';
import { defaultThreshold, isChange, type Plan } from '../contracts/upkeep-plan.ts';
import { wordsOf } from '../guardrails/command-words.ts';
import { unlistedPackages } from '../guardrails/package-managers.ts';
import type { Cast } from '../library/library.ts';
import { currentProject, fetchBase } from '../projects/base.ts';
import { projectIdOf, type FlowContext } from '../steps/context.ts';
import { problemOf, type FlowDefinition } from '../steps/definition.ts';
import { endFlow } from '../steps/lifecycle.ts';
import { raiseNeed } from '../steps/raise-need.ts';
import type { Report } from '../store/rows.ts';
import type { Transaction } from '../store/transaction.ts';
import type { Outcome, Upkeep, Written } from '../store/upkeep-rows.ts';
import { count } from '../text/words.ts';
import { undatedReason } from './candidates.ts';
import { readExisting } from './existing.ts';
import { findNews, keyOf, type News } from './find-news.ts';
import { contextOf, makePlan, onlyUpdates } from './make-plan.ts';
import type { Prepared } from './prepare-change.ts';
import { preparePlan } from './prepare-plan.ts';
import { noteUpkeep, type Run } from './run.ts';

export interface UpkeepInput {
  cast: Cast;
  /** A saved one, which has been checked. Left out, the duty makes one. */
  plan?: Plan;
  /** `plan` stops once there is a plan; `publish` goes ahead without asking. */
  goes: 'plan' | 'propose' | 'publish';
  threshold?: number;
  request?: string;
  fresh?: boolean;
}

const settledMs = 30 * 24 * 3_600_000;

async function finish(flow: FlowContext, patch: Partial<Upkeep>, tells = false): Promise<void> {
  await flow.record('finish', async (tx) => {
    await tx.update('reports', flow.row.subjectId, { state: 'done', problem: null });
    if (tells) raiseNeed(tx, flow.row, { kind: 'result' });
    return noteUpkeep(tx, flow.row.subjectId, patch);
  });
}

const leaveUntried = (flow: FlowContext, plan: Plan): Promise<void> =>
  finish(flow, { plan, summary: `A plan of ${count(plan.actions.length, 'action')}, not yet tried.` });

/** Earlier runs of the duty whose writes still wait for a decision. */
async function waitingReports(tx: Transaction, flow: FlowContext, duty: string): Promise<Report[]> {
  const needs = await tx.where('needs', 'projectId', projectIdOf(flow));
  const reports = await Promise.all(
    needs.filter(({ kind }) => kind === 'action').map(({ subjectId }) => tx.get('reports', subjectId)),
  );
  return reports.filter((report): report is Report => report?.duty === duty && report.id !== flow.row.subjectId);
}

async function whyNoPlan({ flow, cast: { duty }, base }: Run, news: News, input: UpkeepInput): Promise<string | null> {
  if (news.candidates.length === 0 && onlyUpdates(duty)) {
    if (news.scans.length === 0) return 'No lockfile, go.mod or requirements file was found.';
    const undated = news.leftAlone.filter(({ reason }) => reason === undatedReason).length;
    if (undated) return `Nothing to update, apart from ${count(undated, 'release')} with no date.`;
    const asked = news.scans.filter(({ problem }) => !problem).length;
    return asked === news.scans.length
      ? 'Nothing new to update.'
      : `Nothing new in ${count(asked, 'part')}. The others could not be asked.`;
  }
  if (input.request) return null;
  // A Quartermaster mission may be about anything, and is told the date, so it is always asked.
  if (news.candidates.length === 0 && !news.history && duty.reads.includes('history') && !duty.task)
    return 'No new commit to look at.';
  if (input.goes !== 'propose' || input.fresh) return null;
  return flow.record('waiting', async (tx) => {
    const covers = ({ upkeep }: Report): boolean =>
      (onlyUpdates(duty) || upkeep?.commit === base.commit) &&
      news.candidates.every((one) => upkeep?.candidates.some((other) => keyOf(other) === keyOf(one)));
    return (await waitingReports(tx, flow, duty.name)).some(covers)
      ? 'Nothing new: an earlier plan for this waits in Needs you.'
      : null;
  });
}

function afterWriting(prepared: Prepared[], written: Written[] | null): Outcome[] {
  const left = [...(written ?? [])];
  return prepared.map(({ outcome, writes }) => {
    if (!written)
      return outcome.state === 'ready' ? { ...outcome, state: 'skipped', note: 'You rejected it.' } : outcome;
    const own = left.splice(0, writes.length);
    const refusals = own.flatMap(({ refusal }) => refusal ?? []);
    const state = refusals.length ? 'failed' : outcome.state === 'ready' ? 'done' : outcome.state;
    return {
      ...outcome,
      state,
      note: [...refusals, outcome.note].join(' ').trim(),
      links: own.flatMap(({ link }) => link ?? []),
    };
  });
}

function summarise(outcomes: Outcome[]): string {
  const states = (['done', 'skipped', 'failed'] as const).flatMap((state) => {
    const amount = outcomes.filter((outcome) => outcome.state === state).length;
    return amount ? `${amount} ${state}` : [];
  });
  return outcomes.length ? `${count(outcomes.length, 'action')}: ${states.join(', ')}.` : 'The plan has nothing to do.';
}

async function run(flow: FlowContext, input: UpkeepInput): Promise<void> {
  const { cast, goes, threshold = defaultThreshold } = input;
  const { subjectId } = flow.row;
  if (input.plan && goes === 'plan') return leaveUntried(flow, input.plan);
  const project = await currentProject(flow);
  const { remote } = project;
  const base = await fetchBase(flow, project);
  const context: Run = { flow, project, cast, base };
  const memory = await flow.record('memory', async (tx) => {
    const { commit, settled } = ((await tx.require('reports', subjectId)).upkeep as Upkeep).memory;
    await noteUpkeep(tx, subjectId, { commit: base.commit });
    return input.fresh
      ? { commit: null, settled: [] }
      : { commit, settled: settled.filter(({ until }) => until > tx.now) };
  });

  let { plan } = input;
  let news: News | undefined;
  if (!plan) {
    news = await findNews(context, memory);
    const { scans, candidates, leftAlone } = news;
    await flow.record('found', (tx) => noteUpkeep(tx, subjectId, { scans, candidates, leftAlone }));
    const summary = await whyNoPlan(context, news, input);
    if (summary) return finish(flow, { summary, plan: { repo_context: contextOf(context, news), actions: [] } });
    plan = await makePlan(context, news, input);
  }
  const { actions } = plan;
  if (goes === 'plan') return leaveUntried(flow, plan);
  await flow.record('planned', (tx) => noteUpkeep(tx, subjectId, { plan }));

  const packages = actions.flatMap((action) =>
    isChange(action)
      ? [
          ...action.updates.map((update) => update.package),
          ...unlistedPackages(action.commands.map(wordsOf), action.updates),
        ]
      : [],
  );
  const existing = news?.existing ?? (await flow.step('existing', () => readExisting(flow.call, remote, packages)));
  const prepared = await preparePlan(context, plan, existing, threshold);
  const writes = prepared.flatMap((one) => one.writes);
  await flow.record('tried', async (tx) => {
    for (const earlier of await waitingReports(tx, flow, cast.duty.name)) {
      // A saved plan says nothing of what else waits, so it takes only the place of itself.
      if (!news && JSON.stringify(earlier.upkeep?.plan) !== JSON.stringify(plan)) continue;
      await endFlow(tx, earlier.flowId);
      await tx.update('reports', earlier.id, { state: 'done' });
      await noteUpkeep(tx, earlier.id, { summary: 'A later plan took its place.' });
    }
    return noteUpkeep(tx, subjectId, {
      outcomes: prepared.map(({ outcome }) => outcome),
      summary: 'Tried. Nothing is written yet.',
    });
  });

  const ended = writes.length
    ? await propose(flow, 'action', {
        effect: { kind: 'apply-plan', remote, writes },
        permitted: cast.duty.actions,
        granted: goes === 'publish',
        isDoubtful: false,
      })
    : { done: true as const, result: [] };
  const outcomes = afterWriting(prepared, ended.done ? ended.result : null);
  const hasFailed = outcomes.some(({ state }) => state === 'failed');
  // Asking the model about a move again would bring the same answer, unless something stood in the plan's way.
  const reason = ended.done ? 'An earlier plan dealt with it.' : 'You rejected a plan that had it.';
  const wasHindered =
    ended.done &&
    (ended.result.some(({ refusal }) => refusal) ||
      prepared.some((one) => one.outcome.state === 'failed' && !one.writes.length));
  const settled = (wasHindered ? [] : (news?.candidates ?? [])).map(({ folder, package: name, to }) => ({
    folder,
    package: name,
    to,
    reason,
    until: flow.now() + settledMs,
  }));
  const dropped = new Set(prepared.flatMap((one) => one.dropped ?? []).map(keyOf));
  const remembered = {
    commit: news && !wasHindered ? base.commit : memory.commit,
    settled: [...memory.settled.filter((one) => !dropped.has(keyOf(one))), ...settled],
    at: flow.now(),
  };
  await finish(flow, { outcomes, summary: summarise(outcomes), memory: remembered }, hasFailed);
}

export const upkeepFlow: FlowDefinition<UpkeepInput> = {
  version: 1,
  run,
  async reflect(tx, { subjectId }, turn) {
    const isOver = turn.to === 'stopped' || turn.to === 'cancelled';
    await tx.update('reports', subjectId, { state: isOver ? 'failed' : 'running', problem: problemOf(turn) });
    if (!isOver) return;
    await noteUpkeep(tx, subjectId, ({ stages }) => ({
      stages: stages.map((stage) =>
        stage.state === 'running' ? { ...stage, state: 'failed', endedAt: tx.now } : stage,
      ),
    }));
  },
};
