// An HTTP MCP server behind OAuth on loopback, both built with the SDK, which checks PKCE. Its person always agrees.
import { randomUUID } from 'node:crypto';
import { InvalidGrantError, InvalidTokenError } from '@modelcontextprotocol/sdk/server/auth/errors.js';
import { requireBearerAuth } from '@modelcontextprotocol/sdk/server/auth/middleware/bearerAuth.js';
import { mcpAuthRouter } from '@modelcontextprotocol/sdk/server/auth/router.js';
import { createMcpExpressApp } from '@modelcontextprotocol/sdk/server/express.js';
import { McpServer } from '@modelcontextprotocol/sdk/server/mcp.js';
import { StreamableHTTPServerTransport } from '@modelcontextprotocol/sdk/server/streamableHttp.js';
import { listen } from '../support/listener.ts';

export async function startOAuthServer() {
  const app = createMcpExpressApp();
  const { url, server: listener } = await listen(app);
  const [clients, challenges] = [new Map(), new Map()];
  const [accessTokens, refreshTokens] = [new Set<string>(), new Set<string>()];

  function issue() {
    const [access_token, refresh_token] = [`access-${randomUUID()}`, `refresh-${randomUUID()}`];
    accessTokens.add(access_token);
    refreshTokens.add(refresh_token);
    return { access_token, refresh_token, token_type: 'Bearer' };
  }

  const provider = {
    clientsStore: {
      getClient: (id) => clients.get(id),
      registerClient: (client) => (clients.set(client.client_id, client), client),
    },
    async authorize(_, { redirectUri, state, codeChallenge }, response) {
      const code = randomUUID();
      challenges.set(code, codeChallenge);
      response.redirect(`${redirectUri}?${new URLSearchParams({ code, state, iss: `${url}/` })}`);
    },
    challengeForAuthorizationCode: async (_, code) => challenges.get(code),
    exchangeAuthorizationCode: async () => issue(),
    async exchangeRefreshToken(_, token) {
      if (!refreshTokens.delete(token)) throw new InvalidGrantError('Used or revoked');
      return issue();
    },
    async verifyAccessToken(token) {
      if (!accessTokens.has(token)) throw new InvalidTokenError('Expired');
      return { token, clientId: '', scopes: [], expiresAt: Date.now() / 1000 + 3600 };
    },
  };

  const registrations: object[] = [];
  app.post('/register', ({ body }, _, next) => (registrations.push(body), next()));
  app.use(mcpAuthRouter({ provider, issuerUrl: new URL(url), resourceServerUrl: new URL(`${url}/mcp`) }));
  const resourceMetadataUrl = `${url}/.well-known/oauth-protected-resource/mcp`;
  app.post('/mcp', requireBearerAuth({ verifier: provider, resourceMetadataUrl }), async (request, response) => {
    const server = new McpServer({ name: 'stand-in', version: '1' });
    server.registerTool('whoami', { annotations: { readOnlyHint: true } }, ({ authInfo }) => ({
      content: [{ type: 'text', text: `You hold ${authInfo!.token}` }],
    }));
    const transport = new StreamableHTTPServerTransport({ sessionIdGenerator: undefined });
    await server.connect(transport);
    await transport.handleRequest(request, response, request.body);
  });
  app.get('/mcp', (_, response) => void response.sendStatus(405));

  return { url: `${url}/mcp`, listener, clients, registrations, accessTokens, refreshTokens };
}
