import type { GoalCommand } from './goals.ts';

/** All that an MCP client may send. None of them makes a decision of the person's or changes a setting. */
export const clientCommands = [
  'goal.brief',
  'client.add',
  'client.update',
  'client.remember',
  'client.forget',
  'client.run',
] as const satisfies readonly GoalCommand[];
