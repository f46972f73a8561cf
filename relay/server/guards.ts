import type { Context, MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { secureHeaders } from 'hono/secure-headers';
import { clientCommands } from '../../workers/ports/client-commands.ts';
import type { Problem } from '../../workers/ports/problem.ts';
import { isNestedOver, mostNesting } from '../../workers/text/json.ts';
import type { Holder, Scope, Tokens } from './tokens.ts';

export interface RelayEnv {
  Variables: { holder: Holder };
}

export const refuse = (c: Context, status: 400 | 401 | 403 | 404 | 413 | 429, message: string): Response =>
  c.json({ problem: { code: 'refused', message } satisfies Problem }, status);

export const limitedTo = (maxSize: number): MiddlewareHandler =>
  bodyLimit({ maxSize, onError: (c) => refuse(c, 413, `That request is larger than ${maxSize} bytes.`) });

/** For a JSON body, after `limitedTo`. */
export const shallowOnly: MiddlewareHandler = async (c, next) =>
  isNestedOver(mostNesting, await c.req.text())
    ? refuse(c, 400, `That request is nested more than ${mostNesting} levels deep.`)
    : next();

/** A page on another site can reach loopback, by name or by rebinding its own. Neither gets past this. */
export function ownOriginOnly(port: () => number): MiddlewareHandler {
  return async function ownOriginOnly(c, next) {
    const { host, origin } = c.req.header();
    const own = `127.0.0.1:${port()}`;
    if (host !== own && host !== `localhost:${port()}`) return refuse(c, 403, `Open Wheelhouse at http://${own}.`);
    if (origin !== undefined && origin !== `http://${own}`)
      return refuse(c, 403, 'Requests from other sites are refused.');
    // A browser's database belongs to one origin, so the app has one address.
    if (host !== own && !c.req.path.startsWith('/api/')) return c.redirect(`http://${own}/`);
    return next();
  };
}

export function tokenOf(c: Context): string | undefined {
  return (
    /^Bearer (\S+)$/i.exec(c.req.header('authorization') ?? '')?.[1] ??
    c.req.header('sec-websocket-protocol')?.split(',')[1]?.trim()
  );
}

const notPaired = 'This browser is not paired: run "wheelhouse link" and open the link.';
const noSecret = 'A webhook needs the secret of its goal: send it as "Authorization: Bearer SECRET".';

export function tokenRequired(tokens: Tokens): MiddlewareHandler<RelayEnv> {
  return async function tokenRequired(c, next) {
    const holder = tokens.holderOf(tokenOf(c) ?? '');
    if (!holder) return refuse(c, 401, c.req.path.startsWith('/api/webhook/') ? noSecret : notPaired);
    c.set('holder', holder);
    return next();
  };
}

export function scopeRequired(...scopes: Scope[]): MiddlewareHandler<RelayEnv> {
  return async function scopeRequired(c, next) {
    return scopes.includes(c.get('holder').scope) ? next() : refuse(c, 403, 'That token is not for this.');
  };
}

/** An MCP client's token sends the commands for MCP clients, and makes no other call. */
export function clientCommandsOnly(): MiddlewareHandler<RelayEnv> {
  return async function clientCommandsOnly(c, next) {
    if (c.get('holder').scope !== 'client') return next();
    const sent = await c.req.json<{ name?: unknown } | null>().catch(() => null);
    const isOffered = c.req.param('name') === 'command.send' && clientCommands.some((name) => name === sent?.name);
    return isOffered ? next() : refuse(c, 403, 'That is for the person to do, in the app or with the command.');
  };
}

/** Script in the page would hold the desktop token, so none may come from anywhere but the app's own files. */
export const pageHeaders = (): MiddlewareHandler =>
  secureHeaders({
    strictTransportSecurity: false,
    xFrameOptions: 'DENY',
    contentSecurityPolicy: {
      defaultSrc: ["'self'"],
      styleSrcAttr: ["'unsafe-inline'"],
      imgSrc: ["'self'", 'data:'],
      objectSrc: ["'none'"],
      baseUri: ["'none'"],
      formAction: ["'none'"],
      frameAncestors: ["'none'"],
    },
  });
