// From a `create_mr` or `update_mr` to tested commits and the exact texts that would go with them.
import { folderOf, type Change, type Update } from '../contracts/upkeep-plan.ts';
import { defusePlain } from '../forge/markdown.ts';
import { withRecord, type Step } from '../forge/upkeep-record.ts';
import { wordsOf } from '../guardrails/command-words.ts';
import { movesEverything, unlistedPackages } from '../guardrails/package-managers.ts';
import { refusedPaths } from '../guardrails/path-gate.ts';
import type { CheckResult } from '../ports/jobs.ts';
import type { Remote } from '../ports/project.ts';
import type { FlowContext } from '../steps/context.ts';
import type { Outcome, Write } from '../store/upkeep-rows.ts';
import { count, oneLine, slug } from '../text/words.ts';
import { hasHold, whyAnyHeld, whyHeld, whyLeft, type Known } from './existing.ts';
import { culpritText, labelOf, pullText } from './pull-text.ts';
import type { Run } from './run.ts';
import { openTrials, type Batch } from './try-change.ts';

export interface Prepared {
  outcome: Outcome;
  writes: Write[];
  /** Updates that the writes take out of a pull request. */
  dropped?: Step[];
}

export const ending = (state: Outcome['state'], note: string, writes: Write[] = []): Prepared => ({
  outcome: { state, note, links: [], culprits: [], ranges: [] },
  writes,
});

export const labelsOf = (labels: string[]): string[] => [...new Set(['wheelhouse', ...labels])];

/** Where the updates go. */
interface Target {
  /** What the commands run on. */
  start: string;
  parents: { parent: string; mergeParent?: string };
  /** The pull request to update, and those of its updates that `start` holds. */
  pull?: Known;
  earlier: Step[];
}

export const hasPersonsCommits = ({ record, branch }: Known): boolean =>
  record !== null && record.head !== branch?.head;

/** Nothing is ever forced. The base is merged in, so whatever a person has added to the branch stays. */
async function targetOf(run: Run, flow: FlowContext, pull: Known, withBase: boolean): Promise<Target | string> {
  const { project, base } = run;
  const at = { projectId: project.id, remote: project.remote as Remote, number: pull.number, baseBranch: base.branch };
  const { head } = await flow.job('fetch', 'fetch-pull', at);
  const earlier = pull.record?.made ?? [];
  const merged = withBase
    ? await flow.job('merge', 'merge', { projectId: project.id, ours: head, theirs: base.commit })
    : null;
  if (!merged || merged.commit === head) return { start: head, parents: { parent: head }, pull, earlier };
  const parents = { parent: head, mergeParent: base.commit };
  if (merged.conflicts.length === 0) return { start: merged.commit, parents, pull, earlier };
  const isOursAlone = pull.record?.head === head;
  // Starting again from the base strikes its updates from the record, and a hold would go with them.
  if (isOursAlone && !hasHold(pull)) return { start: base.commit, parents, pull, earlier: [] };
  const why = isOursAlone ? 'has a hold on it' : "may hold a person's commits";
  return `#${pull.number} conflicts with ${base.branch} and ${why}, so it was left as it is.`;
}

/** A command may change manifests and lockfiles, and nothing that an agent may not. */
async function whyRefused(
  { call }: FlowContext,
  range: { projectId: string; base: string; head: string },
): Promise<string | null> {
  const [refused] = refusedPaths(await call('repo.changes', range), { lockfiles: true });
  if (refused) return `The commands changed ${refused.path}, which is ${refused.reason}.`;
  const [secret] = await call('repo.scan', range);
  return secret ? `The commands left what looks like a secret in ${secret.path}.` : null;
}

/** A manifest's own limit can keep a package where it is while its command succeeds. */
async function unmoved(
  { call }: FlowContext,
  range: { projectId: string; base: string; head: string },
  updates: Update[],
): Promise<string[]> {
  const { patch, cut } = await call('repo.diff', range);
  if (cut || /^Binary files /m.test(patch)) return [];
  const added = patch.match(/^\+.*/gm)?.join('\n') ?? '';
  return updates.filter(({ to }) => !added.includes(to.replace(/^[v^~]/, ''))).map((update) => update.package);
}

async function withoutSecrets({ call }: FlowContext, check: CheckResult): Promise<CheckResult> {
  const found = await call('secret.scan', { text: check.tail });
  return found.length ? { ...check, tail: 'The log is withheld: it holds what looks like a secret.' } : check;
}

function obstructed({ cast }: Run, check: CheckResult): Prepared {
  const hint = cast.duty.installScripts ? '' : ' If it needs install scripts, set "installScripts" in the duty.';
  const { outcome } = ending('failed', `The ${check.name} fails on the base too, so no update was judged.${hint}`);
  return { outcome: { ...outcome, culprits: [{ label: 'no update', check }] }, writes: [] };
}

async function prepareBatch(
  run: Run,
  flow: FlowContext,
  change: Change,
  target: Target,
  batch: Batch,
): Promise<Prepared> {
  if (batch.obstacle) return obstructed(run, batch.obstacle);
  const { id: projectId } = run.project;
  const { pull, start } = target;
  const stepsOf = (updates: Update[]): Step[] =>
    updates.map(({ package: name, from, to }) => ({ folder: folderOf(change), package: name, from, to }));
  const range = batch.commit ? { projectId, base: start, head: batch.commit } : null;
  const { refusal, still, checks } = await flow.step('examine', async () => ({
    refusal: range && (await whyRefused(flow, range)),
    still: range ? await unmoved(flow, range, batch.updates) : [],
    checks: await Promise.all(
      [batch, ...batch.culprits].map(async ({ check }) => check && withoutSecrets(flow, check)),
    ),
  }));
  if (refusal) return ending('failed', refusal);

  const [check, ...logs] = checks as [CheckResult, ...CheckResult[]];
  const culprits = batch.culprits.map(({ updates }, at) => ({
    steps: stepsOf(updates),
    check: logs[at] as CheckResult,
  }));
  const comments = culprits.map((one) => culpritText(one.steps, one.check));
  const failed = culprits.flatMap(({ steps }) => steps);
  const told = culprits.map((one) => ({ label: labelOf(one.steps), check: one.check }));
  const labels = labelsOf(change.labels);
  if (!batch.commit) {
    if (culprits.length === 0) return ending('skipped', 'The commands changed nothing.');
    const title = defusePlain(oneLine(`Cannot be updated: ${labelOf(failed)}`));
    const body = withRecord(comments.slice(0, 8).join('\n\n'), { head: null, made: [], failed });
    const { outcome, writes } = ending('failed', 'Nothing passed, so there is only an issue with the log.', [
      { type: 'issue', title, body, labels },
    ]);
    return { outcome: { ...outcome, culprits: told }, writes };
  }

  const moved = stepsOf(batch.updates.filter((update) => !still.includes(update.package)));
  if (still.length && moved.length + failed.length === 0)
    return ending(
      'failed',
      `The commands did not move ${still.join(', ')} to what the plan says, so nothing was published.`,
    );
  const made = [...target.earlier.filter((old) => !moved.some((step) => step.package === old.package)), ...moved];
  const dropped = (pull?.record?.made ?? []).filter((old) => !made.some((step) => step.package === old.package));
  const isWhole = moved.length === change.updates.length && change.type === 'create_mr';
  const subject = moved.length === 1 ? labelOf(moved) : count(moved.length, 'dependency', 'dependencies');
  const title = defusePlain(
    oneLine(isWhole ? change.title : `Update ${subject}${folderOf(change) && ` in ${folderOf(change)}`}`, 250),
  );
  const message = `${title}\n\n${defusePlain(moved.map((step) => `- ${labelOf([step])}`).join('\n'))}`.slice(0, 19_000);
  const { commit } = await flow.job('commit', 'commit', { projectId, ...target.parents, from: batch.commit, message });
  const record = {
    // Once a person has added to the branch, it never again counts as ours alone.
    head: pull && pull.record?.head !== target.parents.parent ? null : commit,
    made,
    failed: [...(pull?.record?.failed ?? []), ...failed].slice(-100),
  };
  const body = withRecord(pullText({ description: change.description, made, failed, check }), record);
  const isDraft = check.state !== 'passed';
  const notes = [
    isDraft
      ? `${check.command} already fails on the base, so no update is blamed and none is proven.`
      : `${check.command} passes with ${count(moved.length, 'update')}.`,
    ...(failed.length ? [`Left out: ${labelOf(failed)}.`] : []),
    ...(still.length ? [`The commands did not move ${still.join(', ')}.`] : []),
    ...(dropped.length
      ? [
          `It conflicts with ${run.base.branch}, so it starts again from there. Left to the next run: ${labelOf(dropped)}.`,
        ]
      : []),
  ];
  const where = { number: pull?.number ?? null, branch: change.branch, base: run.base, commit };
  const { outcome, writes } = ending('ready', notes.join(' '), [
    { type: 'pull', ...where, title: pull?.title ?? title, body, labels, isDraft, comments },
  ]);
  return { outcome: { ...outcome, culprits: told, ranges: [{ base: start, head: commit }] }, writes, dropped };
}

function together(all: Prepared[]): Prepared {
  const outcomes = all.map(({ outcome }) => outcome);
  const state = (['ready', 'failed'] as const).find((one) => outcomes.some((outcome) => outcome.state === one));
  return {
    outcome: {
      state: state ?? 'skipped',
      note: outcomes.map(({ note }) => note).join(' '),
      links: [],
      culprits: outcomes.flatMap(({ culprits }) => culprits),
      ranges: outcomes.flatMap(({ ranges }) => ranges),
    },
    writes: all.flatMap(({ writes }) => writes),
    dropped: all.flatMap(({ dropped = [] }) => dropped),
  };
}

/** A closed pull request's branch may still be there, and is never written over. */
function freeBranch(wanted: string, existing: Known[]): string {
  const taken = new Set(existing.map(({ branch }) => branch?.name));
  let name = wanted;
  for (let nth = 2; taken.has(name); nth++) name = `${wanted.slice(0, 100)}-${nth}`;
  return name;
}

export async function prepareChange(
  run: Run,
  flow: FlowContext,
  change: Change,
  existing: Known[],
  pull?: Known,
): Promise<Prepared> {
  const { base } = run;
  const others = existing.filter((topic) => topic !== pull);
  // The pull request that is being updated has its updates by right, but a hold on it counts.
  const held = pull ? [{ ...pull, state: 'merged' as const }] : [];
  for (const name of unlistedPackages(change.commands.map(wordsOf), change.updates)) {
    const hold = whyHeld(existing, name, false);
    if (hold) return ending('skipped', `Its commands also move ${name}. ${hold}`);
  }
  const sweeping = change.commands.find((command) => movesEverything(wordsOf(command)));
  const anyHold = sweeping && whyAnyHeld(existing);
  if (anyHold) return ending('skipped', `"${sweeping}" could move any package: name those that it is for. ${anyHold}`);
  const reasons = change.updates.map((update) =>
    whyLeft([...others, ...held], { ...update, folder: folderOf(change) }, update.update_type === 'major'),
  );
  const updates = change.updates.filter((_, at) => !reasons[at]);
  const left = change.updates.flatMap((update, at) => (reasons[at] ? `${update.package}: ${reasons[at]}` : []));
  const open = others.find(({ branch, state }) => state === 'open' && branch?.name === change.branch);
  if (updates.length === 0 && (left.length || open))
    return ending('skipped', left.join(' ') || `Pull request #${open?.number} is open from that branch.`);

  const target = pull
    ? await targetOf(run, flow, pull, change.type === 'update_mr' && change.rebase_first)
    : { start: base.commit, parents: { parent: base.commit }, earlier: [] };
  if (typeof target === 'string') return ending('failed', target);
  const trials = await openTrials(run, flow, change, target.start);
  if (left.length && !trials.canSplit) return ending('skipped', left.join(' '));

  const strategy = change.type === 'create_mr' ? change.fallback_strategy : 'individual_on_failure';
  const isApart = strategy === 'individual' && trials.canSplit && change.updates.length > 1;
  const all = left.map((note) => ending('skipped', note));
  for (const [index, group] of (isApart ? updates.map((update) => [update]) : [updates]).entries()) {
    const wanted = isApart ? `${change.branch.slice(0, 60)}-${slug(group[0]?.package ?? '')}` : change.branch;
    const branch = pull ? wanted : freeBranch(wanted, existing);
    const batch = await trials.settle(group, strategy === 'individual_on_failure');
    all.push(await prepareBatch(run, flow.within(`batch-${index}`), { ...change, branch }, target, batch));
  }
  return together(all);
}
