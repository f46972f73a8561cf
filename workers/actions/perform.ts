// The fifth move. An effect on the forge carries a marker and looks for it first, so a lost reply repeats nothing.
import { issueText } from '../cards/ticket-text.ts';
import { writer } from '../forge/api.ts';
import { forgeOf } from '../forge/forge.ts';
import { moveItems } from '../forge/github-project.ts';
import { hasMarker, withMarker } from '../forge/markdown.ts';
import { findOwnReview } from '../forge/own-review.ts';
import { isPullOpen } from '../forge/pulls.ts';
import { reviewMarker } from '../forge/review-text.ts';
import * as shapes from '../forge/shapes.ts';
import { reviewText } from '../forge/whole-review.ts';
import { Failure } from '../ports/problem.ts';
import type { Remote } from '../ports/project.ts';
import type { ToolResult } from '../ports/tools.ts';
import { projectIdOf, sideBySide, type FlowContext } from '../steps/context.ts';
import type { Action, Effects, PostedReview, Publication } from '../store/action-rows.ts';
import type { Link } from '../store/rows.ts';
import type { Written } from '../store/upkeep-rows.ts';

export interface Performed {
  'file-issues': Link[];
  'open-pull-request': Link;
  'push-fix': null;
  'post-review': null;
  'local-branch': null;
  'apply-plan': Written[];
  'move-board-items': null;
  'tool-call': ToolResult;
}

/** The pull request was merged or closed while a push to it waited. */
export class PullIsOver extends Failure {}

export const imageBranch = 'wheelhouse/screenshots';

/** This machine's clock and the forge's may disagree. */
const clockSlackMs = 24 * 3_600_000;

async function fileIssues(
  flow: FlowContext,
  { remote, tickets }: Effects['file-issues'],
  action: Action,
): Promise<Link[]> {
  const forge = forgeOf(flow.call, remote);
  const since = new Date(action.createdAt - clockSlackMs).toISOString().replace(/\.\d+/, '');
  const links: Link[] = [];
  for (const [index, ticket] of tickets.entries()) {
    const marker = `${action.id}:${index}`;
    const link = await flow.unit(`issue-${index}`, async (unit) => {
      const { issues } = await forge.issues({ state: 'all', since });
      const filed = issues.find((issue) => hasMarker(issue.body, marker));
      const body = withMarker(issueText(ticket), marker);
      return filed ? shapes.linkTo(filed) : forge.openIssue(writer(unit, 'create'), { title: ticket.title, body });
    });
    links.push(link);
  }
  return links;
}

/** Always a comment: approving is the person's, and GitHub refuses a request for changes from a pull request's author. */
function postReview(
  outer: FlowContext,
  remote: Remote,
  number: number,
  review: PostedReview,
  isNewPull = false,
): Promise<null> {
  return outer.unit('review', async (flow) => {
    const forge = forgeOf(flow.call, remote);
    const body = withMarker(review.body, reviewMarker(review.duty));
    const earlier = isNewPull ? null : await findOwnReview(forge, number, review.duty);
    const comments = review.comments.map((comment) => ({ ...comment, body: withMarker(comment.body, 'finding') }));
    // A lost reply leaves this very review. Any other cannot gain comments, so they join its text.
    if (earlier?.body === body) return null;
    const whole = withMarker(reviewText(review), reviewMarker(review.duty));
    await (earlier === null
      ? forge.postReview(writer(flow, 'post'), number, { ...review, body, comments })
      : forge.rewriteReview(writer(flow, 'rewrite'), number, earlier.id, whole));
    return null;
  });
}

/** Nothing else may be written unless the commit passes the push's scan, so until `pushed`, `describe` only reads. */
async function publish<T>(
  flow: FlowContext,
  publication: Publication,
  describe: (pushed: Promise<null>) => Promise<T>,
): Promise<T> {
  const { remote, base, commit, branch, images } = publication;
  const projectId = projectIdOf(flow);
  const { missionId } = flow.row;
  // Whatever becomes of the rest of the action, a commit that has been pushed is never rewritten.
  const pushed = flow.job(
    'push',
    'push',
    { projectId, remote, base: base.commit, commit, branch },
    (tx) => missionId && tx.update('missions', missionId, { anchor: commit, merging: null }),
  );
  const [, described] = await sideBySide([
    pushed,
    describe(pushed),
    images.length > 0 &&
      pushed.then(() => flow.job('images', 'push-images', { projectId, remote, branch: imageBranch, images })),
  ]);
  return described;
}

const rewritePull = (flow: FlowContext, remote: Remote, number: number, body: string): Promise<void> =>
  forgeOf(flow.call, remote).edit(writer(flow, 'rewrite'), 'pull', number, { body });

async function openPull(
  flow: FlowContext,
  effect: Effects['open-pull-request'],
  action: Action,
  pushed: Promise<null>,
): Promise<Link> {
  const { remote, branch, title, base, isDraft } = effect;
  const forge = forgeOf(flow.call, remote);
  // Not recorded: on any later pass, the review may have been posted already.
  let isNew = false;
  const link = await flow.unit('pull', async (unit) => {
    const [, [opened]] = await sideBySide([pushed, forge.pulls({ state: 'all', branch })]);
    isNew = !opened;
    const body = withMarker(effect.body, action.id);
    if (!opened) return forge.openPull(writer(unit, 'create'), { title, body, branch, base: base.branch, isDraft });
    // An earlier action that stopped halfway opened it, with the proof of an older commit.
    if (!hasMarker(opened.body, action.id)) await rewritePull(unit, remote, opened.number, body);
    return shapes.linkTo(opened);
  });
  await postReview(flow, remote, link.number, effect.review, isNew);
  return link;
}

async function pushFix(flow: FlowContext, effect: Effects['push-fix'], action: Action): Promise<null> {
  const { remote, number } = effect;
  if (!(await isPullOpen(flow.call, remote, number)))
    throw new PullIsOver('refused', `Pull request #${number} is no longer open.`);
  await publish(flow, effect, async (pushed) => {
    await pushed;
    await flow.unit('text', (unit) =>
      rewritePull(unit, remote, number, withMarker(effect.body, action.id)).then(() => null),
    );
    return postReview(flow, remote, number, effect.review);
  });
  if (effect.marksReady)
    await flow.unit('ready', (unit) => forgeOf(unit.call, remote).markReady(writer(unit, 'mark'), number));
  return null;
}

const performers: {
  [K in keyof Effects]: (flow: FlowContext, effect: Effects[K], action: Action) => Promise<Performed[K]>;
} = {
  'file-issues': fileIssues,
  'open-pull-request': (flow, effect, action) =>
    publish(flow, effect, (pushed) => openPull(flow, effect, action, pushed)),
  'push-fix': pushFix,
  'apply-plan': async (flow, effect) => (await import('./perform-plan.ts')).performPlan(flow, effect),
  'move-board-items': moveItems,
  'tool-call': (flow, { call, folder }) => flow.job('call', 'tool-call', { call, folder }),
  'post-review': (flow, { remote, number, review }) => postReview(flow, remote, number, review),
  'local-branch': (flow, { commit, branch }) =>
    flow.job('branch', 'local-branch', { projectId: projectIdOf(flow), commit, branch }),
};

export const perform = (flow: FlowContext, action: Action): Promise<unknown> =>
  performers[action.effect.kind](flow, action.effect as never, action);
