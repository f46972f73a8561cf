// The MCP server's line to the engine, under the client token. It is a relay only while a call, or its work, lasts.
import type { CommandInput, CommandResult } from '../../../workers/ports/commands.ts';
import type { clientCommands } from '../../../workers/ports/client-commands.ts';
import type { Cli } from '../command.ts';

export type ClientSend = <N extends (typeof clientCommands)[number]>(
  name: N,
  input: CommandInput<N>,
) => Promise<CommandResult<N>>;

/** `ending` stops a relay of its own at once. Work that is under way then waits for the next start. */
export const createSender =
  (cli: Cli, ending: AbortSignal): ClientSend =>
  async (name, input) => {
    const { linkEngine } = await import('../engine-link.ts');
    const link = linkEngine(cli, { port: 0, resume: false }, 'clientCall');
    return link.send(name, input).finally(() => {
      link.leave(ending).catch((error: unknown) => cli.say(String(error)));
    });
  };
