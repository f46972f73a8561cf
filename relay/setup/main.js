// Behind `npm start`, `npm test` and the other scripts: sets a clone up, then does what was asked.
// It is plain JavaScript on Node's own modules, because it runs before anything is installed.
import { existsSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { cloneRoot } from './build-id.js';
import { runChecks } from './checks.js';
import { condaFolder, provideCondaPrograms } from './conda-programs.js';
import { runProgram, say, Stop } from './run-program.js';
import { build, packages, program, testClaude, testTools, tool } from './steps.js';
import { systemHere, toRun, toTest, toTestAll } from './system-needs.js';
import { listNames, provideSystemPackages } from './system-packages.js';
import { takeTurn } from './take-turn.js';

/** npm moves to the clone's root before it runs a script. */
const typedIn = process.env.INIT_CWD ?? process.cwd();

/** @param {() => Promise<void>} work */
const inTurn = (work) => takeTurn(join(cloneRoot, 'dist/.setup'), work);
/** @type {typeof inTurn} */
const inSystemTurn = (work) => takeTurn(join(cloneRoot, 'dist/.setup-system'), work);

/**
 * Throws the first failure only once all have ended, so that no program is left running.
 * @param {Promise<unknown>[]} works
 */
async function allEnded(works) {
  for (const ending of await Promise.allSettled(works)) if (ending.status === 'rejected') throw ending.reason;
}

/**
 * The steps of a chain run in turn, and the chains side by side.
 * @param {import('./steps.js').Step[][]} chains
 */
async function provide(...chains) {
  if (chains.flat().every((step) => step.isDone())) return;
  await inTurn(() =>
    allEnded(
      chains.map(async (steps) => {
        for (const step of steps) if (!step.isDone()) await step.run();
      }),
    ),
  );
}

const lackOfPrograms = 'The tests need those programs: install them, then try again.';

async function requireSystemPackages() {
  if (await provideSystemPackages(toTest, inSystemTurn)) return;
  throw new Stop(lackOfPrograms);
}

/** Resolves to those that are still missing. */
async function provideRarePrograms() {
  const here = systemHere();
  const system = { ...here, path: [here.path, join(condaFolder, 'bin')].join(delimiter) };
  await provideCondaPrograms(toTestAll, inSystemTurn, system);
  await provideSystemPackages(toTestAll, inSystemTurn, system);
  return toTestAll.filter(({ isMet }) => !isMet(system));
}

/**
 * Resolves to the rare ones that are still missing.
 * @param {boolean} isWholeSuite
 */
async function provideTestPrograms(isWholeSuite) {
  // The few tests that were named may need none of what is missing.
  await (isWholeSuite ? requireSystemPackages() : provideSystemPackages(toTest, inSystemTurn));
  const lacking = await provideRarePrograms();
  // Nobody would read there that tests were skipped.
  if (lacking.length > 0 && isWholeSuite && process.env.CI) throw new Stop(lackOfPrograms);
  return lacking;
}

/**
 * @param {string} path
 * @param {string[]} args
 */
async function runWithTestTools(path, args) {
  await provideSystemPackages(toTest, inSystemTurn);
  await provideRarePrograms();
  await provide([packages, build], [testTools, testClaude]);
  const tsx = pathToFileURL(createRequire(import.meta.url).resolve('tsx')).href;
  const main = join(cloneRoot, path);
  await runProgram([process.execPath, '--import', tsx, main, ...args], { cwd: typedIn });
}

async function check() {
  await provide([packages]);
  await runChecks();
}

/** @type {Record<string, (args: string[]) => Promise<unknown>>} */
const tasks = {
  async start(args) {
    // Goes on without them: doctor explains what is missing, and the rest of Wheelhouse works.
    await provideSystemPackages(toRun, inSystemTurn);
    await provide([packages, build]);
    process.chdir(typedIn);
    process.argv = [process.execPath, program, ...args];
    await import(pathToFileURL(program).href);
  },
  async test(args) {
    const isWholeSuite = args.length === 0;
    const programs = provideTestPrograms(isWholeSuite);
    // The clone's own set-up needs none of those. It waits only where its output would bury a question.
    if (process.getuid?.() !== 0) await programs;
    const clone = provide([packages, build], [testTools, testClaude]);
    await allEnded([programs, isWholeSuite ? clone.then(runChecks) : clone]);
    const lacking = await programs;
    const filters = args.map((arg) => (existsSync(resolve(typedIn, arg)) ? resolve(typedIn, arg) : arg));
    const env = { WHEELHOUSE_TESTS_LACK: lacking.map(({ name }) => name).join() };
    await runProgram([tool('vitest'), 'run', ...filters], { cwd: cloneRoot, env });
    if (lacking.length === 0) return;
    say(`Tests that need ${listNames(lacking)} were skipped. With micromamba on PATH, set-up fetches what is missing.`);
  },
  bench: (args) => runWithTestTools('test/bench/main.ts', args),
  soak: (args) => runWithTestTools('test/soak/main.ts', args),
  async dev(args) {
    await provideSystemPackages(toRun, inSystemTurn);
    await provide([packages]);
    await (await import('./dev.js')).develop(args);
  },
  check,
  async build() {
    await provide([packages]);
    await inTurn(build.run);
  },
  /** npm runs this after an install, before a pack and for a git address. */
  prepare: () => provide([packages, build]),
  /** For CI, which installs these as root and then tests as an ordinary user. */
  system: requireSystemPackages,
};

function requireNewEnoughNode() {
  const least = createRequire(import.meta.url)('../../package.json').engines.node.replace('>=', '');
  if (process.versions.node.localeCompare(least, 'en', { numeric: true }) >= 0) return;
  throw new Stop(`Wheelhouse needs Node.js ${least} or newer, and this is ${process.versions.node}: upgrade it.`);
}

try {
  const [name = '', ...args] = process.argv.slice(2);
  const task = tasks[name];
  if (!task) throw new Stop(`Name one of: ${Object.keys(tasks).join(', ')}.`, 2);
  requireNewEnoughNode();
  await task(args);
} catch (error) {
  if (!(error instanceof Stop)) throw error;
  if (error.message) say(error.message);
  if (typeof error.ending === 'number') process.exitCode = error.ending;
  else process.kill(process.pid, error.ending);
}
