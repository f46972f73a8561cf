import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { jsonIn } from '../../../workers/text/json.ts';
import type { Machine } from '../../machine.ts';
import type { Tally } from '../history/tally.ts';
import { claudeSkimmer } from './claude-skimmer.ts';
import { findFile, openLines } from './logs.ts';
import type { About, Found, Happening, Reader } from './reader.ts';
import { contentText, countOf, listOf, textOf, timeOf, type Content } from './values.ts';

type Usage = Record<string, unknown> & { cache_creation?: Record<string, unknown> };
type Block = Record<string, unknown> & { content?: Content };
type Line = Record<string, unknown> & {
  message?: { id?: unknown; model?: unknown; stop_reason?: unknown; content?: Content<Block>; usage?: Usage };
  attachment?: { sent?: { model?: unknown }; came?: { requestId?: unknown; usage?: Usage } };
  forkedFrom?: { sessionId?: unknown };
};

export const claudeFolder = (machine: Machine): string =>
  resolve(machine.env.CLAUDE_CONFIG_DIR || join(machine.home, '.claude'));

/** Text in a `user` line that the harness wrote. */
const FROM_HARNESS = /^\s*<(?:local-command-|system-reminder|task-notification|bash-std)/;

function interpretUser(line: Line, id: string, at: number | null): Happening[] {
  const results = listOf(line.message?.content).filter((block) => block.type === 'tool_result');
  if (results.length) {
    return results.map(({ tool_use_id, content, is_error }) => ({
      kind: 'result',
      at,
      id: textOf(tool_use_id),
      text: contentText(content),
      failed: is_error === true,
    }));
  }
  const text = contentText(line.message?.content);
  if (text.startsWith('[Request interrupted')) {
    return [
      { kind: 'notice', id, at, text: 'Interrupted' },
      { kind: 'turn', at, turn: 'finished' },
    ];
  }
  if (text.startsWith('<task-notification>')) return [{ kind: 'turn', at, turn: 'open' }];
  if (line.isMeta || line.isCompactSummary || line.promptSource === 'system' || FROM_HARNESS.test(text)) return [];
  // A slash command may never reach the model, so it opens no turn.
  if (/^<(?:command-|bash-input)/.test(text)) {
    const typed = text.replace(/<command-message>[^<]*|<[^<>]*>/g, ' ');
    return [{ kind: 'notice', id, at, text: typed.replace(/\s+/g, ' ').trim() }];
  }
  return [{ kind: 'person', id, at, text: text || '(an attachment)' }];
}

function interpretAssistant(line: Line, id: string, at: number | null): Happening[] {
  const { content, model, stop_reason } = line.message ?? {};
  const text = contentText(content);
  const isFromModel = model !== '<synthetic>';
  const happenings: Happening[] = isFromModel ? [{ kind: 'about', at, model: textOf(model) }] : [];
  if (text) happenings.push({ kind: isFromModel || line.isApiErrorMessage ? 'agent' : 'notice', id, at, text });
  for (const block of listOf(content)) {
    if (block.type !== 'tool_use') continue;
    happenings.push({ kind: 'call', id: textOf(block.id), at, tool: textOf(block.name), input: block.input });
  }
  if (!stop_reason && happenings.at(-1)?.kind === 'agent')
    return [...happenings, { kind: 'turn', at, turn: 'unmarked' }];
  const goesOn = !stop_reason || stop_reason === 'tool_use' || stop_reason === 'pause_turn';
  return [...happenings, { kind: 'turn', at, turn: goesOn ? 'open' : 'finished' }];
}

function interpret(record: unknown): Happening[] {
  const line = record as Line;
  const [id, at] = [textOf(line.uuid), timeOf(line.timestamp)];
  if (line.type === 'user' || line.type === 'assistant') {
    const about: Happening = {
      kind: 'about',
      at,
      cwd: textOf(line.cwd),
      branch: line.gitBranch === 'HEAD' ? '' : textOf(line.gitBranch),
      origin: id && `${id} ${at}`,
      parentId: textOf(line.requestSessionId ?? line.forkedFrom?.sessionId),
      leadId: line.isSidechain && line.agentId ? textOf(line.sessionId) : '',
    };
    return [about, ...(line.type === 'user' ? interpretUser : interpretAssistant)(line, id, at)];
  }
  if (line.subtype === 'compact_boundary') return [{ kind: 'notice', id, at, text: 'Conversation compacted' }];
  if (line.subtype === 'turn_duration') return [{ kind: 'turn', at: null, turn: 'finished' }];
  return [{ kind: 'about', at, title: textOf(line.aiTitle), givenTitle: textOf(line.customTitle) }];
}

function count(record: unknown, tally: Tally): void {
  const line = record as Line;
  const { memory } = tally;
  if (line.type === 'custom-title') memory.givenTitle = textOf(line.customTitle);
  if (line.type === 'ai-title') memory.title = textOf(line.aiTitle);
  // A call made beside the conversation, such as compaction, is two attachments: what was sent and what came.
  const { sent, came } = line.attachment ?? {};
  if (sent) memory.model = textOf(sent.model);
  const message = line.type === 'assistant' ? line.message : undefined;
  const usage = message?.usage ?? came?.usage;
  if (!usage) return;
  tally.add({
    id: textOf(message?.id ?? came?.requestId ?? line.requestId ?? line.uuid),
    at: timeOf(line.timestamp),
    model: textOf(message ? message.model : memory.model),
    cwd: textOf(line.cwd),
    tool: textOf(listOf(message?.content).find((block) => block.type === 'tool_use')?.name),
    input: countOf(usage.input_tokens),
    output: countOf(usage.output_tokens),
    cacheWrite: countOf(usage.cache_creation_input_tokens),
    cacheWriteHour: countOf(usage.cache_creation?.ephemeral_1h_input_tokens),
    cacheRead: countOf(usage.cache_read_input_tokens),
  });
}

function describe({ path }: Found): About {
  const leadId = /\/(?<![^/])([^/]+)\/subagents\/(?:[^/]+\/){0,2}[^/]+$/.exec(path)?.[1];
  if (!leadId) return {};
  try {
    const meta = jsonIn(readFileSync(path.replace(/\.jsonl$/, '.meta.json'), 'utf8').slice(0, 2 ** 16));
    return { leadId, title: textOf((meta as Line | undefined)?.description) };
  } catch {
    return { leadId };
  }
}

export const claude: Reader = {
  runtime: 'claude',
  verified: true,
  roots: (machine) => [join(claudeFolder(machine), 'projects')],
  depth: 5,
  watchedDepth: 1,
  files: /\.jsonl(?:\.record)?$/,
  find: (path) => findFile('claude', path, path.slice(path.lastIndexOf('/') + 1).replace(/\.jsonl$/, '')),
  open: (found) => openLines(found, '{"parentUuid":'),
  describe,
  interpret,
  count,
  noise: /^\{(?:"type":"(?:api-request|file-history|last-prompt|cost-state)|[^{]*"attachment":\{)/,
  toolOutput: /^\{[^{]*"type":"user","message":\{"role":"user","content":\[\{"(?:tool_use_id|type":"tool_result)"/,
  skimmer: claudeSkimmer,
};
