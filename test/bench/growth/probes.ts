// The rows that have a size, briefly and with no peer. Rows that share an input are measured on one copy of it.
import { execFileSync, spawnSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { programPath } from '../../../relay/program.ts';
import { launchBrowser } from '../../support/browser.ts';
import { createWorld } from '../../support/world.ts';
import { workClock } from '../frame-times.ts';
import { scaled } from '../large/invent-rows.ts';
import { statedHistory, withRelay, withSessions, withWindow } from '../many-sessions.ts';
import { floorRobots, walkRobots } from '../measurements/floor-frames.ts';
import { timeHooksToPhone } from '../measurements/hook-to-phone.ts';
import { timeHooksToScreen } from '../measurements/hook-to-screen.ts';
import { timeReloads } from '../measurements/open-at-scale.ts';
import { residentBytes, SETTLE_SECONDS } from '../measurements/relay-idle.ts';
import { timeFirstStart } from '../measurements/sessions-first.ts';
import { timeStatusLine } from '../measurements/statusline.ts';
import { boardCards, dragOnBoard } from '../scenes/board.ts';
import { brainDots, roamBrain } from '../scenes/brain.ts';
import { diffLines, scrollDiff } from '../scenes/diff.ts';
import { median, timeJson } from '../usage-rounds.ts';

export interface Probed {
  /** Milliseconds, by row. */
  times: Record<string, number>;
  /** Bytes, by row: what the process holds, and what its data folder does. */
  memory?: Record<string, { resident: number; kept: number }>;
}

export interface Probe {
  name: string;
  run(seed: number, scale: number): Promise<Probed>;
}

const program = programPath('dist/relay/wheelhouse.js');
const thrice = (round: () => number) => median([round(), round(), round()]);
const keptBytes = ({ data }) => parseInt(execFileSync('du', ['-sk', data], { encoding: 'utf8' })) * 1024;

function peakBytesOfUsage(machine) {
  const report = 'data:text/javascript,process.on("exit",()=>console.error(process.resourceUsage().maxRSS))';
  const { status, stderr } = spawnSync(process.execPath, ['--import', report, program, 'usage'], { env: machine.env });
  if (status !== 0) throw new Error(`usage failed: ${stderr}`);
  return Number(String(stderr).trim().split('\n').at(-1)) * 1024;
}

const history: Probe = {
  name: 'usage and sessions-first',
  run: (seed, scale) =>
    withSessions(seed, scaled(statedHistory, scale), async (machine, { grow }) => {
      const forget = () => rmSync(machine.data, { recursive: true, force: true });
      const usageAfter = (prepare) =>
        thrice(() => (prepare(), timeJson(machine, program, 'usage', '--json').milliseconds));
      // Both sizes are timed in the page cache, and part of a large history has left it before the rest is written.
      execFileSync('sync');
      usageAfter(forget);
      const times = { 'usage-first': usageAfter(forget), 'usage-again': usageAfter(grow) };
      forget();
      const memory = { 'usage-first': { resident: peakBytesOfUsage(machine), kept: keptBytes(machine) } };
      const browser = await launchBrowser();
      const started = await timeFirstStart(machine, browser).finally(() => browser.close());
      return { times: { ...times, 'sessions-first': started }, memory };
    }),
};

const sessions: Probe = {
  name: 'relay-idle, statusline and hooks',
  run: (seed, scale) =>
    withRelay(
      seed,
      (machine, { link, pid, call }) =>
        withWindow(link, async (page) => {
          await sleep(SETTLE_SECONDS * 1000);
          const memory = { 'relay-idle': { resident: residentBytes(pid), kept: keptBytes(machine) } };
          const times = {
            statusline: timeStatusLine(machine, 9).ours,
            'hook-to-screen': median(await timeHooksToScreen(machine, page, 15)),
            'hook-to-phone': median(await timeHooksToPhone(machine, call, 5)),
          };
          return { times, memory };
        }),
      statedHistory.sessions * scale,
    ),
};

/** A frame that is on time lasts as long at any size, so these give the page's work for each. */
const frames = (name: string, workOfFrame): Probe => ({
  name,
  async run(seed, scale) {
    const [world, browser] = await Promise.all([createWorld({ hasRemote: false }), launchBrowser()]);
    try {
      const page = await browser.newPage({ serviceWorkers: 'block', viewport: { width: 1280, height: 800 } });
      return { times: { [name]: await workOfFrame(page, world, seed, scale) } };
    } finally {
      await Promise.all([browser.close(), world.close()]);
    }
  },
});

const scene = (name: string, setUp, size: number) =>
  frames(`page-frames, ${name}`, async (page, world, seed, scale) => {
    const play = await setUp(page, world, seed, size * scale);
    const workedMs = await workClock(page);
    const before = await workedMs();
    const { length } = await play(1);
    return ((await workedMs()) - before) / length;
  });

export const probes: Probe[] = [
  history,
  sessions,
  frames('floor-frames', async (page, world, seed, scale) => {
    const { gaps, spentMs } = await walkRobots(page, world, seed, floorRobots * scale, 1);
    return spentMs / gaps.length;
  }),
  scene('board', dragOnBoard, boardCards),
  scene('brain', roamBrain, brainDots),
  scene('diff', scrollDiff, diffLines),
  {
    name: 'open-at-scale',
    async run(seed, scale) {
      const [ms] = await timeReloads(seed, [scale], 5);
      return { times: { 'open-at-scale': ms } };
    },
  },
];
