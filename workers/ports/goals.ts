// The commands for goals, their items, to-dos and memory. The engine loads them on first use.
import * as z from 'zod/mini';
import { autonomy } from './commands.ts';
import { listOf, text, wholeNumber } from './parse.ts';
import { projectId, shellCommand } from './project.ts';
import {
  builtInServer,
  builtInServers,
  grantedAccounts,
  mostWebhookBytes,
  serverId,
  skillName,
  toolCall,
  toolGlob,
} from './tools.ts';

const id = text(100);
const inGoal = z.object({ goalId: id });

/** A kind of action, such as `email.archive`. That of a tool which no rule maps is `server/tool`. */
const kind = text(240).check(z.regex(/.[./]./, 'Name a kind in two parts, such as email.archive'));
/** As `previewSchedule` reads it. */
const scheduleText = text(200);

/** The first rule that matches a tool holds. */
const goalRule = z.strictObject({
  server: toolGlob,
  tool: toolGlob,
  /** Null marks the tool as reading: its calls pass through. */
  kind: z.nullable(kind),
  /** It sends, publishes, or deletes for good. Left out, it is taken to. */
  isFinal: z.optional(z.boolean()),
  /** A call that has been made may be proposed again, as a restart may. A rejected one never is. */
  repeats: z.optional(z.boolean()),
});
export type GoalRule = z.infer<typeof goalRule>;

/** A sandboxed command or a reading tool call, and how often it is made. It costs no model call. */
const goalProbe = z.object({ every: scheduleText, check: z.union([shellCommand, toolCall]) });
export type GoalProbe = z.infer<typeof goalProbe>;

/** What each run does. The last two give triggers to a duty and to the review sweep, and need a project. */
const goalWork = z.discriminatedUnion('kind', [
  z.object({ kind: z.literal('objective') }),
  z.object({ kind: z.literal('duty'), duty: text(40), request: z.optional(text(20_000)), publish: z.boolean() }),
  z.object({ kind: z.literal('sweep'), publish: z.boolean(), everyone: z.optional(z.boolean()) }),
]);

export const goalSettings = z.object({
  /** Unique, so that the command line can name it. */
  name: text(80),
  objective: text(2000),
  instructions: z.string().check(z.trim(), z.maxLength(8000)),
  work: goalWork,
  /** It runs once, and is done when nothing is left open. */
  isOneOff: z.boolean(),
  /** As the person typed it; the goal keeps the real path. The `files` tools work there. */
  folder: z.nullable(text(4000)),

  schedule: z.nullable(scheduleText),
  /** An IANA name. */
  zone: text(100),
  /** Its last number is charted, and its turn to failing starts a run. */
  health: z.nullable(goalProbe),
  /** Starts a run when its result has changed. */
  watch: z.nullable(goalProbe),

  servers: listOf(serverId, 20),
  builtIns: listOf(builtInServer, builtInServers.length),
  accounts: grantedAccounts,
  skills: listOf(skillName, 20),
  rules: listOf(goalRule, 100),
  /** Lets a goal that reads private data fetch web pages. */
  allowsFetch: z.boolean(),

  minutesPerRun: wholeNumber(1, 240),
  /** Holds for a run's items, and for its proposed calls. */
  itemsPerRun: wholeNumber(1, 200),
  runsPerDay: wholeNumber(1, 1440),
});
export type GoalSettings = z.infer<typeof goalSettings>;

export const memoryKind = z.enum(['rule', 'fact', 'preference']);
export const memoryText = text(2000);
/** The id of a goal or of a project. */
const ownerId = id;
const newMemory = z.object({ ownerId, kind: memoryKind, text: memoryText });

export const outsideReference = text(300);
export const cardNote = text(2000);
const mostCriteria = 12;
/** One for each of the card's criteria, in their order. */
export const evidence = listOf(text(1000), mostCriteria);

const cardText = { title: text(200), body: z.optional(z.string().check(z.trim(), z.maxLength(20_000))) };
const cardChecks = {
  /** Criteria, each of which needs evidence. */
  checks: z.optional(listOf(text(500), mostCriteria)),
  /** Must exit with 0, in the sandbox. */
  command: z.optional(z.nullable(shellCommand)),
  needsApproval: z.optional(z.boolean()),
};
const newCard = z.object({
  ...cardText,
  ...cardChecks,
  /** What it is called outside, such as a message's id. An owner takes each one once. */
  ref: z.optional(outsideReference),
  /** The position of an earlier card of the same list, to make this its sub-card. */
  under: z.optional(wholeNumber(0, 199)),
});
export type NewCard = z.infer<typeof newCard>;

/** A goal's cards are its items, and a project's are to-dos. With `parentId` they are sub-cards. */
const newCards = z.object({ ownerId, parentId: z.optional(id), cards: listOf(newCard, 200).check(z.minLength(1)) });

/** `done` runs the card's checks first. */
const cardProgress = z.object({
  cardId: id,
  status: z.optional(z.enum(['open', 'active', 'done', 'dropped'])),
  note: z.optional(cardNote),
  /** What came of it, or why it was dropped. */
  result: z.optional(cardNote),
  evidence: z.optional(evidence),
});
export type CardProgress = z.infer<typeof cardProgress>;

const shown = z.object({ actionId: id, digest: text(100) });

export const goalCommandInputs = {
  /** What is left out comes from the template, then from the defaults. It needs a name and an objective. */
  'goal.create': z.extend(z.partial(goalSettings), {
    template: z.optional(text(40)),
    projectId: z.optional(projectId),
    /** Does not wait for the first trigger. A one-off goal with no trigger never does. */
    runNow: z.optional(z.boolean()),
  }),
  /** Also reschedules. */
  'goal.set': z.extend(z.partial(goalSettings), inGoal.shape),
  'goal.remove': inGoal,
  /** A run that is under way ends first. Resuming makes up no missed slot. */
  'goal.pause': z.object({ goalId: id, paused: z.boolean() }),
  /** Now, or once the run that is under way has ended. It runs a paused goal too, once. */
  'goal.run': inGoal,
  'goal.cancel-run': inGoal,
  'goal.trigger': z.object({
    goalId: id,
    by: z.literal('webhook'),
    body: z.string().check(z.maxLength(mostWebhookBytes)),
  }),
  /** Also answers the offer of `auto` for that kind: any choice starts the count again. */
  'goal.set-autonomy': z.object({ goalId: id, kind, autonomy }),
  /** Starts the next run. */
  'goal.answer': z.object({ goalId: id, answer: text(2000) }),
  /** All of them or none. One action is approved or rejected like any other, with `action.approve` and `action.reject`. */
  'goal.approve-actions': z.object({ actions: listOf(shown, 200).check(z.minLength(1)) }),
  /** The action goes on waiting, under a new digest. */
  'goal.edit-action': z.extend(shown, { arguments: toolCall.shape.arguments }),
  /** What the next run would be told. It changes nothing. */
  'goal.brief': inGoal,

  'memory.add': z.extend(newMemory, { isPinned: z.optional(z.boolean()) }),
  /** Editing its text or kind accepts it. */
  'memory.set': z.object({
    memoryId: id,
    kind: z.optional(memoryKind),
    text: z.optional(memoryText),
    isPinned: z.optional(z.boolean()),
  }),
  'memory.accept': z.object({ memoryId: id }),
  'memory.forget': z.object({ memoryId: id }),

  'item.add': newCards,
  'item.update': cardProgress,
  'item.edit': z.object({ cardId: id, ...cardText, title: z.optional(cardText.title), ...cardChecks }),
  /** For a card that waits in Needs you for the person's approval. */
  'item.decide': z.object({ cardId: id, approved: z.boolean(), feedback: z.optional(cardNote) }),
  /** With its sub-cards. Its outside reference stays handled. */
  'item.remove': z.object({ cardId: id }),
  /** Ask and Plan each make a report. Start is `mission.start`. */
  'to-do.ask': z.object({ cardId: id, question: text(4000) }),
  'to-do.plan': z.object({ cardId: id }),

  // As their namesakes above, but what they write is marked as coming from outside.
  'client.add': newCards,
  'client.update': cardProgress,
  'client.remember': newMemory,
  /** Only what the person has not accepted. */
  'client.forget': z.object({ memoryId: id }),
  /** Within the goal's limits, and never a paused goal. */
  'client.run': inGoal,
};
export type GoalCommand = keyof typeof goalCommandInputs;

export interface GoalResults {
  'goal.create': { goalId: string };
  'goal.edit-action': { digest: string };
  'goal.brief': { text: string };
  'memory.add': { memoryId: string };
  /** In the order given. Null where the outside reference had been taken already. */
  'item.add': { cardIds: (string | null)[] };
  'to-do.ask': { reportId: string };
  'to-do.plan': { reportId: string };
  'client.add': GoalResults['item.add'];
  'client.remember': GoalResults['memory.add'];
}
