// A duty that needs no tools, on OpenAI's Chat Completions API: the one that other servers and local models copy.
import type OpenAI from 'openai';
import { overTokenCap, promptTokens } from '../../workers/ledger/token-cap.ts';
import type { JobInput, Thought, Usage } from '../../workers/ports/jobs.ts';
import { Failure, toProblem, type Problem } from '../../workers/ports/problem.ts';
import { jsonIn } from '../../workers/text/json.ts';
import type { JobContext } from '../jobs/context.ts';
import type { Machine } from '../machine.ts';
import { imageBlocks } from './images.ts';
import type { Model } from './job.ts';
import { withOpenAi } from './openai-client.ts';
import { meterFor, overBudget } from './openai-cost.ts';
import { explainOpenAiError } from './openai-problems.ts';
import { timedOut } from './problems.ts';
import { noteSpent } from './spent.ts';

type Think = JobInput<'think'>;

const mostAnswerLength = 2_000_000;
/** Unstreamed reasoning can be stopped only by a cap, and small models refuse one above their own. */
const mostSentTokens = 16_000;

export const listModels = (machine: Machine, address: string): Promise<string[]> =>
  withOpenAi(machine, address, async (client, key) => {
    try {
      return (await client.models.list({ timeout: 15_000 })).data.map(({ id }) => id).sort();
    } catch (error) {
      throw Failure.from(explainOpenAiError(error, address, key));
    }
  });

/** llama.cpp makes a grammar of the schema, and fails at a repetition of 2,000. The text still states the lengths. */
const withoutLengths = (schema: Think['schema']): Think['schema'] =>
  JSON.parse(JSON.stringify(schema), (key, value: unknown) =>
    key === 'maxLength' && typeof value === 'number' ? undefined : value,
  ) as Think['schema'];

async function messagesOf(machine: Machine, input: Think): Promise<OpenAI.ChatCompletionMessageParam[]> {
  // Some servers ignore `response_format`, so the schema is in the text too.
  const form = `There are no tools here. In place of calling StructuredOutput, reply with one JSON object and nothing else. Its schema:\n${JSON.stringify(input.schema)}`;
  const images = (await imageBlocks(machine, input.images)).map(({ source }) => ({
    type: 'image_url' as const,
    image_url: { url: `data:${source.media_type};base64,${source.data}` },
  }));
  return [
    { role: 'system', content: `${input.system}\n\n${form}` },
    { role: 'user', content: images.length ? [{ type: 'text', text: input.prompt }, ...images] : input.prompt },
  ];
}

/** The API counts cached tokens as a part of the prompt's. */
function usageOf({ prompt_tokens, completion_tokens, prompt_tokens_details }: OpenAI.CompletionUsage): Usage {
  const cacheRead = prompt_tokens_details?.cached_tokens ?? 0;
  return { input: prompt_tokens - cacheRead, output: completion_tokens, cacheWrite: 0, cacheRead };
}

/** What is not JSON stays text, which the engine sends back like any other faulty answer. */
function contractIn(answer: string): unknown {
  // Local models put a Markdown fence around it, or their thoughts before it, with or without the opening <think>.
  const afterThoughts = answer.slice(answer.indexOf('</think>') + 1);
  for (const said of answer.trimStart().startsWith('<think>') ? [afterThoughts] : [answer, afterThoughts]) {
    const contract = jsonIn(said.slice(said.indexOf('{'), said.lastIndexOf('}') + 1));
    if (contract) return contract;
  }
  return answer.trim() || null;
}

interface Heard {
  answer: string;
  refusal: string;
  finish: string | null;
  usage: Usage | null;
  model: string | null;
}

function judge({ refusal, finish, answer }: Heard, { budgetUsd }: Think, isCapped: boolean): Problem | null {
  if (refusal || finish === 'content_filter') {
    const why = refusal ? `, saying "${refusal.slice(0, 300)}"` : '';
    return { code: 'refused', message: `The model declined to answer${why}: reword the request, then try again.` };
  }
  if (finish === 'length' && isCapped) return overBudget(budgetUsd);
  if (finish === 'length' || answer.length > mostAnswerLength) {
    return { code: 'no-contract', message: 'The model ran out of room to answer: choose one with a longer context.' };
  }
  return finish ? null : { code: 'unavailable', message: "The model's answer broke off: try again." };
}

async function ask(
  { client, key, address }: { client: OpenAI; key: string | null; address: string },
  input: Think & { model: string },
  context: JobContext,
): Promise<Omit<Thought, 'commit'>> {
  const { machine, signal, output } = context;
  const { model, timeoutMinutes } = input;
  // A server that is sent no key has nobody to charge.
  const { cap: paidFor, costOf } = await meterFor(machine, input, key !== null);
  const left = (input.mostTokens ?? Infinity) - promptTokens(input);
  const cap = left === Infinity ? paidFor : Math.min(left, mostSentTokens, paidFor ?? Infinity);
  const request = {
    model,
    messages: await messagesOf(machine, input),
    // Not strict, which allows only a part of JSON Schema. The engine checks the answer.
    response_format: { type: 'json_schema', json_schema: { name: 'contract', schema: withoutLengths(input.schema) } },
    max_completion_tokens: cap,
    // A proxy may drop a connection that stays silent for a whole answer.
    stream: true,
    stream_options: { include_usage: true },
  } satisfies OpenAI.ChatCompletionCreateParamsStreaming;

  const heard: Heard = { answer: '', refusal: '', finish: null, usage: null, model };
  const timeout = timeoutMinutes * 60_000;
  const late = AbortSignal.timeout(timeout);
  let problem: Problem | null;
  let hasBegun = false;
  let pieces = 0;
  output(`Asking ${model} at ${new URL(address).host}.\n`);
  await noteSpent(context, { usage: null, model, costUsd: costOf(null, ''), costBasis: 'tokens-so-far' });
  try {
    const options = { signal: AbortSignal.any([signal, late]), timeout };
    for await (const { choices, usage, model: named } of await client.chat.completions.create(request, options)) {
      hasBegun = true;
      const [choice] = choices ?? [];
      heard.answer += choice?.delta?.content ?? '';
      heard.refusal += choice?.delta?.refusal ?? '';
      heard.finish = choice?.finish_reason ?? heard.finish;
      heard.model = named || heard.model;
      if (usage) heard.usage = usageOf(usage);
      // Each piece but the first holds a token at least, whether of the answer or of a local model's thoughts.
      if (choice && !choice.finish_reason && ++pieces > left + 1) break;
      if (heard.answer.length > mostAnswerLength) break;
    }
    const isSpent = pieces > left + 1 || (heard.finish === 'length' && cap === left);
    problem = isSpent ? overTokenCap : judge(heard, input, cap !== undefined && cap === paidFor);
  } catch (error) {
    problem = explainOpenAiError(error, address, key);
  }
  if (!hasBegun) signal.throwIfAborted();
  if (signal.aborted) problem = toProblem(signal.reason);
  if (problem && late.aborted) problem = timedOut(timeoutMinutes);
  return {
    contract: problem ? null : contractIn(heard.answer),
    problem,
    usage: heard.usage,
    costUsd: hasBegun ? costOf(heard.usage, heard.answer + heard.refusal) : null,
    turns: 1,
    model: heard.model,
    denials: [],
    planLimit: null,
  };
}

export const openAiAt = (address: string): Model => ({
  async think(input, _copy, context) {
    const { model } = input;
    if (input.access !== 'none' || !model)
      throw new Failure('bad-input', 'Only a duty with no file tools and a named model can run at that address.');
    return withOpenAi(context.machine, address, (client, key) =>
      ask({ client, key, address }, { ...input, model }, context),
    );
  },
});
