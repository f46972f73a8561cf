// Signs in to an MCP server, by OAuth with PKCE.
import { attempt, Failure, toProblem } from '../../../workers/ports/problem.ts';
import { oneLine } from '../../../workers/text/words.ts';
import type { Machine } from '../../machine.ts';
import { listenForSignIn, type PendingSignIn } from '../../network/sign-in-listener.ts';
import { newClient, openMcpServer } from './client.ts';
import { httpTransport, providerFor } from './oauth.ts';
import { isSafeAddress, readServer } from './registry.ts';

/** Null where the server works as it is. */
export async function startSignIn(machine: Machine, id: string): Promise<PendingSignIn | null> {
  const server = await readServer(machine, id);
  if (server.transport === 'stdio') {
    throw new Failure('bad-input', `${id} is a command, which has no sign-in: give it its key with --env.`);
  }
  const tried = await attempt(async () => (await openMcpServer(machine, id, new AbortController().signal)).close());
  if (tried.ok) return null;
  if (tried.problem.code !== 'signed-out') throw Failure.from(tried.problem);

  const failed = (cause: unknown): Failure =>
    new Failure(
      'signed-out',
      `The sign-in to ${id} failed (${oneLine(toProblem(cause).message)}): start it again, or add the server with --token.`,
    );
  const listener = await listenForSignIn({ name: id, finish, failed });
  const { redirectUrl, state } = listener;
  let url = '';
  let issuer: string | undefined;
  const transport = httpTransport(server, {
    ...providerFor(machine, id, { redirectUrl }),
    state: () => state,
    saveDiscoveryState: ({ authorizationServerMetadata }) => void (issuer ??= authorizationServerMetadata?.issuer),
    redirectToAuthorization: (address) => void (url = address.href),
  });
  const timeout = server.timeoutSeconds * 1000;
  const refusal: unknown = await newClient()
    .connect(transport, { timeout })
    .catch((error: unknown) => error);
  await transport.close();
  // The address comes from the server, and is opened by a browser or by the system.
  if (!isSafeAddress(url)) {
    listener.cancel();
    throw failed(url ? 'its sign-in page is not on https' : refusal);
  }

  async function finish(query: URLSearchParams): Promise<void> {
    const code = query.get('code');
    if (!code) throw failed(query.get('error') ?? 'no code came back');
    // By RFC 9207: otherwise a server could send the person to another service's sign-in, and be handed its code.
    if (issuer && (query.get('iss') ?? issuer) !== issuer) throw failed('the answer came from another service');
    await transport.finishAuth(code).catch((error: unknown) => Promise.reject(failed(error)));
  }

  return { ...listener, url };
}
