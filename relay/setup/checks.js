// Format, lint and types, side by side.
import { availableParallelism } from 'node:os';
import { cloneRoot } from './build-id.js';
import { flagsForBusyCores } from './busy-cores.js';
import { runProgram, say, Stop } from './run-program.js';
import { tool } from './steps.js';

/** The slowest first. The caches go by each file's content, and are lost whenever the packages are installed again. */
const checks = [
  ['eslint', '.', '--cache', '--cache-strategy', 'content', '--cache-location', 'node_modules/.cache/eslint'],
  ['svelte-check', '--tsconfig', 'web/tsconfig.json', '--fail-on-warnings'],
  ['prettier', '--check', '.', '--cache', '--cache-strategy', 'content'],
  ['tsc', '-p', 'relay'],
  ['tsc', '-p', 'workers'],
];

/**
 * Prints one line, and what the program said only if it failed.
 * @param {string[]} command
 * @returns {Promise<Stop | undefined>}
 */
async function runCheck([name = '', ...args]) {
  const label = [name, ...args].join(' ').replace(/ --cache.*/, '');
  const started = Date.now();
  /** @type {Buffer[]} */
  const said = [];
  try {
    const command = [process.execPath, ...flagsForBusyCores, tool(name), ...args];
    await runProgram(command, { cwd: cloneRoot, onOutput: (bytes) => said.push(bytes) });
    say(`✓ ${label} (${Math.round((Date.now() - started) / 1000)} s)`);
  } catch (error) {
    if (!(error instanceof Stop) || typeof error.ending === 'string') throw error;
    say(`✗ ${label}\n${Buffer.concat(said)}`);
    return error;
  }
}

/** Runs them all, so that one go shows every fault, and then throws the first failure. */
export async function runChecks() {
  say('Checking format, lint and types…');
  const waiting = [...checks];
  /** @type {(Stop | undefined)[]} */
  const endings = [];
  async function takeChecks() {
    for (let next; (next = waiting.shift());) endings.push(await runCheck(next));
  }
  // One more than the cores, so that none is idle while the last long check runs.
  await Promise.all(Array.from({ length: availableParallelism() + 1 }, takeChecks));
  const failure = endings.find(Boolean);
  if (failure) throw failure;
}
