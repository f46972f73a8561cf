// One connection to one MCP server, for the length of one job.
import { UnauthorizedError } from '@modelcontextprotocol/sdk/client/auth.js';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StreamableHTTPError } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { RequestOptions } from '@modelcontextprotocol/sdk/shared/protocol.js';
import { CallToolResultSchema, ErrorCode, ListToolsResultSchema, McpError } from '@modelcontextprotocol/sdk/types.js';
import type { CallToolResult } from '@modelcontextprotocol/sdk/types.js';
import { Failure, toProblem } from '../../../workers/ports/problem.ts';
import type { ToolCall, ToolResult } from '../../../workers/ports/tools.ts';
import { count, cut, oneLine } from '../../../workers/text/words.ts';
import { whileLocked } from '../../files/lock.ts';
import type { Machine } from '../../machine.ts';
import { hideCredentials, readSignIn, writeSignIn } from '../../secrets/servers.ts';
import { noSuchTool, toResult, type Source, type Tool } from '../source.ts';
import { httpTransport, storedProvider } from './oauth.ts';
import { readServer } from './registry.ts';
import { stdioTransport } from './stdio.ts';

const mostTools = 500;
const mostPages = 50;

export const newClient = (): Client => new Client({ name: 'wheelhouse', version: '1' });

function textOf({ content, structuredContent }: CallToolResult): string {
  const parts = content.map((part) => {
    if (part.type === 'text') return part.text;
    if (part.type === 'resource' && 'text' in part.resource) return part.resource.text;
    return part.type === 'resource_link' ? part.uri : `[Left out: ${part.type}]`;
  });
  return parts.join('\n') || (structuredContent ? JSON.stringify(structuredContent) : '');
}

async function listTools(client: Client, options: () => RequestOptions): Promise<Tool[]> {
  if (!client.getServerCapabilities()?.tools) return [];
  const tools = new Map<string, Tool>();
  let cursor: string | undefined;
  for (let page = 0; page < mostPages && tools.size <= mostTools; page++) {
    const reply = await client.request({ method: 'tools/list', params: { cursor } }, ListToolsResultSchema, options());
    for (const { name, description = '', inputSchema, annotations } of reply.tools) {
      const { readOnlyHint, destructiveHint, openWorldHint } = annotations ?? {};
      const hints = { readOnlyHint, destructiveHint, openWorldHint };
      tools.set(name, { name, description: cut(description, 2000, '…'), inputSchema, annotations: hints });
    }
    cursor = reply.nextCursor;
    if (!cursor && tools.size <= mostTools) return [...tools.values()];
  }
  throw new Error(`it lists more than ${mostTools} tools or ${mostPages} pages`);
}

/** The SDK's code for it is one that servers use for their own errors too. */
const isTimeout = (error: unknown): boolean =>
  error instanceof McpError && error.code === ErrorCode.RequestTimeout && 'timeout' in Object(error.data);

export async function openMcpServer(
  machine: Machine,
  id: string,
  signal: AbortSignal,
  mayRenew = true,
): Promise<Source> {
  const server = await readServer(machine, id);
  const provider = await storedProvider(machine, id);
  const transport = server.transport === 'stdio' ? stdioTransport(machine, server) : httpTransport(server, provider);
  const client = newClient();
  const ending = (): string | null => ('ending' in transport ? transport.ending() : null);
  // The SDK never takes its listener off a signal, so each request gets its own.
  const options = (): RequestOptions => ({ signal: AbortSignal.any([signal]), timeout: server.timeoutSeconds * 1000 });
  let renewed: Promise<Source> | undefined;

  async function explain(error: unknown): Promise<unknown> {
    if (signal.aborted) return signal.reason;
    if (error instanceof UnauthorizedError || (error instanceof StreamableHTTPError && error.code === 401)) {
      if (!(await readSignIn(machine, id))) await writeSignIn(machine, id, {});
      const command = `wheelhouse servers sign-in ${id}`;
      return new Failure('signed-out', `The MCP server ${id} wants a sign-in: sign in, then try again.`, { command });
    }
    const reason = isTimeout(error)
      ? `it did not answer in ${count(server.timeoutSeconds, 'second')}`
      : (ending() ?? toProblem((error as Error).cause ?? error).message);
    const cause = oneLine(await hideCredentials(machine, server, reason), 4200).replace(
      /^(.{100}).+(.{300})$/,
      '$1…$2',
    );
    const message = `The MCP server ${id} failed (${cause}): check that it works, then try again.`;
    return new Failure(isTimeout(error) ? 'timed-out' : 'failed', message, {
      command: `wheelhouse servers tools ${id}`,
    });
  }

  /** A server may end a session while the model thinks. It has then not made the call, and wants a new session. */
  const hasSessionEnded = (error: unknown): boolean =>
    error instanceof StreamableHTTPError && error.code === 404 && transport.sessionId !== undefined;

  async function perform(call: ToolCall): Promise<ToolResult> {
    const { tool: name, arguments: given } = call;
    try {
      const request = { method: 'tools/call', params: { name, arguments: given } } as const;
      const result = await client.request(request, CallToolResultSchema, options());
      return toResult(await hideCredentials(machine, server, textOf(result)), result.isError);
    } catch (error) {
      if (mayRenew && hasSessionEnded(error)) {
        const source = await (renewed ??= openMcpServer(machine, id, signal, false));
        return (await source.prepare(call))();
      }
      const isAnswer = error instanceof McpError && !isTimeout(error) && !signal.aborted && client.transport;
      if (isAnswer) return toResult(await hideCredentials(machine, server, error.message), true);
      throw await explain(error);
    }
  }

  async function close(): Promise<void> {
    // Ending the session is a courtesy, and the server may be the one that hangs.
    const late = setTimeout(() => void transport.close(), 1000);
    if ('terminateSession' in transport) await transport.terminateSession().catch(() => null);
    clearTimeout(late);
    await transport.close();
    await (await renewed?.catch(() => null))?.close();
  }

  try {
    const connect = (): Promise<void> => client.connect(transport, options());
    // Runs that start together would each renew an expired token, and a refresh token is often good only once.
    await (provider ? whileLocked(machine.data, `sign-in-${id}`, connect) : connect());
    const tools = await listTools(client, options);
    return {
      tools,
      async prepare(call) {
        if (!tools.some(({ name }) => name === call.tool)) throw noSuchTool(call);
        if (ending()) throw await explain(null);
        return () => perform(call);
      },
      close,
    };
  } catch (error) {
    const failure = await explain(error);
    await close();
    throw failure;
  }
}
