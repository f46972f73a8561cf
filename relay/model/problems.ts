// Every way in which a call can end badly, as one sentence with the cause and the remedy.
import type { JobInput } from '../../workers/ports/jobs.ts';
import { toProblem, type Problem } from '../../workers/ports/problem.ts';
import type { Machine } from '../machine.ts';
import type { ResultEvent } from './events.ts';
import { toOneLine, type Progress } from './progress.ts';

const signIn = 'claude auth login';

/** Its install script puts the program in place, and from npm 12 runs only if it is named. */
export const allowClaudeScript = '--allow-scripts=@anthropic-ai/claude-code';

export const claudeMissing: Problem = {
  code: 'missing-tool',
  message: 'Claude Code is not installed, or is not on the PATH: install it, then try again.',
  command: `npm install -g @anthropic-ai/claude-code ${allowClaudeScript}`,
};

const claudeHalfInstalled: Problem = {
  ...claudeMissing,
  message: 'Claude Code was installed without its program, as npm 12 does by default: install it again as shown.',
};

const claudeTooOld: Problem = {
  code: 'missing-tool',
  message: 'This version of Claude Code is too old to be run safely: update it, then try again.',
  command: 'claude update',
};

export const signedOut: Problem = {
  code: 'signed-out',
  message: 'Claude Code is not signed in: sign in, then try again.',
  command: signIn,
};

export const signInRefused: Problem = {
  code: 'signed-out',
  message: "The API refused Claude Code's sign-in (401): sign in again, then try again.",
  command: signIn,
};

const storeKey = 'wheelhouse key set';

export const noStoredKey: Problem = {
  code: 'signed-out',
  message:
    'This call is billed to an API key, but no API key is stored: store one, or choose "wheelhouse billing plan".',
  command: storeKey,
};

/** Words a missing or refused credential for whoever was to pay. */
export function forBilling(problem: Problem, billing: JobInput<'think'>['billing'], { env }: Machine): Problem {
  if (problem.code !== 'signed-out') return problem;
  if (billing === 'key') {
    const message = 'The API refused the stored API key (401): store a valid one, then try again.';
    return { ...problem, message, command: storeKey };
  }
  const stray = ['ANTHROPIC_API_KEY', 'ANTHROPIC_AUTH_TOKEN'].find((name) => env[name]);
  if (problem !== signedOut || !stray) return problem;
  const message = `Claude Code is not signed in, and ${stray} is never used: sign in, or store the key with "${storeKey}" and choose "wheelhouse billing key".`;
  return { ...problem, message };
}

export const stalled: Problem = {
  code: 'stalled',
  message: 'Claude Code went silent and was stopped: try again.',
};

export const timedOut = (minutes: number): Problem => ({
  code: 'timed-out',
  message: `The call reached its time limit of ${minutes} min: raise the limit or split the work, then try again.`,
});

const quote = (text: string): string => `"${toOneLine(text, 300).replace(/\.$/, '')}"`;

/** The CLI ended with no result. */
export function explainExit(exitCode: number | null, stderr: string): Problem {
  if (/unknown option/i.test(stderr)) return claudeTooOld;
  if (stderr.includes('claude native binary not installed')) return claudeHalfInstalled;
  const known = toProblem(stderr);
  if (known.code !== 'failed') return known;
  const how = exitCode === null ? 'was killed' : `ended with status ${exitCode}`;
  const said = stderr.trim() ? `saying ${quote(stderr.trim().slice(-300))}` : 'with no message';
  return {
    code: 'failed',
    message: `Claude Code ${how}, ${said}: check that it works in a terminal, then try again.`,
    command: 'claude doctor',
  };
}

function explainApiError(result: ResultEvent, { apiError, planLimit }: Progress): Problem {
  const status = result.api_error_status ?? null;
  const said = quote(result.result ?? 'no message');
  if (status === 401) return signInRefused;
  if (status === null && apiError === 'authentication_failed') return signedOut;
  if (status === 429 && planLimit?.status === 'rejected') {
    return {
      code: 'usage-limit',
      message: 'Your Claude plan has reached its usage limit: wait for it to reset.',
      ...(planLimit.resetsAt !== null && { resumeAt: planLimit.resetsAt }),
    };
  }
  if (status === 429) {
    return { code: 'rate-limit', message: 'The API is limiting requests (429): wait a few minutes, then try again.' };
  }
  if (apiError === 'billing_error') {
    return { code: 'refused', message: `The API said ${said}: add credit to the account, then try again.` };
  }
  if (apiError === 'model_not_found') {
    return { code: 'bad-input', message: 'This account has no such model: choose another in Settings.' };
  }
  if (status === null) {
    return {
      code: 'unavailable',
      message: "The model's API could not be reached: check the network and any proxy or gateway, then try again.",
    };
  }
  if (status >= 500) {
    return {
      code: 'unavailable',
      message: `The API is overloaded or out of reach (${status}): check the network, or try again in a few minutes.`,
    };
  }
  return { code: 'refused', message: `The API refused the request, saying ${said}: put that right, then try again.` };
}

/** Null for a call that ended with a contract. Neither `subtype` nor the exit status can tell. */
export function judgeResult(result: ResultEvent, progress: Progress, input: JobInput<'think'>): Problem | null {
  if (!result.is_error) {
    if ((result.structured_output ?? null) !== null) return null;
    const denied = result.permission_denials?.length;
    const cause = denied ? `, after ${denied} of its tool calls ${denied === 1 ? 'was' : 'were'} refused` : '';
    return { code: 'no-contract', message: `The model ended with no contract${cause}: try again.` };
  }
  switch (result.terminal_reason) {
    case 'api_error':
      return explainApiError(result, progress);
    case 'budget_exhausted':
      return {
        code: 'budget',
        message: `The call spent its budget of $${input.budgetUsd.toFixed(2)}: raise the limit in Settings, then try again.`,
      };
    case 'max_turns':
      return {
        code: 'budget',
        message: `The model used all ${input.maxTurns} of its turns: raise the duty's limit or split the work, then try again.`,
      };
    case 'structured_output_retry_exhausted':
      return {
        code: 'no-contract',
        message: "The model's answer did not fit the contract in three tries: try again, or choose a stronger model.",
      };
    default: {
      const said = result.errors?.join('; ') || result.result || result.terminal_reason || 'no message';
      return { code: 'failed', message: `Claude Code stopped, saying ${quote(said)}: put that right, then try again.` };
    }
  }
}
