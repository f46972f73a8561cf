// The SDK does discovery, registration, PKCE and refresh. This tells it where a sign-in is kept.
import type { OAuthClientProvider } from '@modelcontextprotocol/sdk/client/auth.js';
import { StreamableHTTPClientTransport } from '@modelcontextprotocol/sdk/client/streamableHttp.js';
import type { Machine } from '../../machine.ts';
import { readSignIn, writeSignIn, type SignIn } from '../../secrets/servers.ts';
import type { HttpServer } from './registry.ts';

export const httpTransport = (server: HttpServer, authProvider?: OAuthClientProvider): StreamableHTTPClientTransport =>
  new StreamableHTTPClientTransport(new URL(server.url), { authProvider, requestInit: { headers: server.headers } });

/** Keeps what the SDK gives it in `signIn`, and stores that once it has tokens. */
export function providerFor(machine: Machine, id: string, signIn: SignIn): OAuthClientProvider {
  const { redirectUrl = '' } = signIn;
  let verifier = '';
  return {
    redirectUrl,
    clientMetadata: {
      client_name: 'Wheelhouse',
      redirect_uris: [redirectUrl],
      grant_types: ['authorization_code', 'refresh_token'],
      response_types: ['code'],
      token_endpoint_auth_method: 'none',
      // Left out, an OpenID provider takes it for a website, and may refuse a redirect to loopback. The SDK's type lacks it.
      ...{ application_type: 'native' },
    },
    clientInformation: () => signIn.client,
    saveClientInformation: (client) => void (signIn.client = client),
    tokens: () => signIn.tokens,
    saveTokens: (tokens) => writeSignIn(machine, id, Object.assign(signIn, { tokens })),
    saveCodeVerifier: (given) => void (verifier = given),
    codeVerifier: () => verifier,
    // With nobody there to open the address, the call fails as signed out.
    redirectToAuthorization() {},
  };
}

/** For a run. Undefined with no sign-in, so that a run never registers Wheelhouse with anyone. */
export async function storedProvider(machine: Machine, id: string): Promise<OAuthClientProvider | undefined> {
  const signIn = await readSignIn(machine, id);
  if (!signIn?.tokens) return undefined;
  const storedTokens = async (): Promise<SignIn['tokens']> => (await readSignIn(machine, id))?.tokens;
  return {
    ...providerFor(machine, id, signIn),
    // Another run may have renewed them.
    tokens: async () => (signIn.tokens = await storedTokens()),
    async invalidateCredentials() {
      if ((await storedTokens())?.refresh_token === signIn.tokens?.refresh_token) await writeSignIn(machine, id, {});
    },
  };
}
