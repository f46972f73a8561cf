// An MCP server on stdio that misbehaves on request. Each call, and each process id, is added to the file it is given.
import { spawn } from 'node:child_process';
import { appendFileSync } from 'node:fs';
import { Server } from '@modelcontextprotocol/sdk/server/index.js';
import { StdioServerTransport } from '@modelcontextprotocol/sdk/server/stdio.js';
import { CallToolRequestSchema, ListToolsRequestSchema } from '@modelcontextprotocol/sdk/types.js';

const log = (entry) => appendFileSync(process.argv[2], `${JSON.stringify(entry)}\n`);
const say = (text) => ({ content: [{ type: 'text', text }] });

const tools = {
  echo: (given) => say(JSON.stringify(given)),
  environment: () => say(JSON.stringify(process.env)),
  long: () => say('x'.repeat(1_000_000)),
  'mail.send/with a name that is longer than any API would take': () => say('sent'),
  hang: () => new Promise(() => {}),
  refuse() {
    // A code that is free for servers to use, and that the SDK's client gives to its own timeouts.
    throw Object.assign(new Error('No such mailbox'), { code: -32001 });
  },
  die() {
    console.error(`Out of memory, with ${process.env.MAIL_TOKEN}`);
    process.exit(7);
  },
};

const server = new Server({ name: 'stand-in', version: '1' }, { capabilities: { tools: {} } });
server.setRequestHandler(ListToolsRequestSchema, ({ params }) => {
  const all = Object.keys(tools).map((name) => ({
    name,
    inputSchema: { type: 'object' },
    annotations: { readOnlyHint: true },
  }));
  return params?.cursor ? { tools: all.slice(3) } : { tools: all.slice(0, 3), nextCursor: 'rest' };
});
server.setRequestHandler(CallToolRequestSchema, ({ params }) => {
  log({ call: params.name });
  return tools[params.name](params.arguments);
});

// Like many real ones, it prints a banner, has a child, and stays when its input ends.
console.log('Stand-in is starting');
log({ pid: process.pid });
log({ pid: spawn('sleep', ['600'], { stdio: 'ignore' }).pid });
await server.connect(new StdioServerTransport());
