import { setImmediate as nextTurn, setTimeout as sleep } from 'node:timers/promises';

/** Time that passes only when the round says so. */
export function virtualClock() {
  const timers = new Set<{ at: number; everyMs?: number; work(): void }>();
  let [elapsed, slept, offset] = [0, 0, Date.parse('2027-03-01T12:00:00Z')];
  function add(timer) {
    timers.add(timer);
    return () => void timers.delete(timer);
  }
  return {
    now: () => offset + elapsed,
    elapsed: () => elapsed,
    /** For the world outside, where time never goes back. A jump forward counts as sleep. */
    passed: () => elapsed + slept,
    every: (ms: number, work: () => void) => add({ at: elapsed + ms, everyMs: ms, work }),
    after: (ms: number, work: () => void) => add({ at: elapsed + ms, work }),
    /** As when the clock is set, or the machine sleeps: no timer notices. */
    jump(ms: number) {
      offset += ms;
      slept += Math.max(ms, 0);
    },
    passSecond() {
      elapsed += 1000;
      for (const timer of [...timers]) {
        if (timer.at > elapsed || !timers.has(timer)) continue;
        if (timer.everyMs) timer.at += timer.everyMs;
        else timers.delete(timer);
        timer.work();
      }
    },
  };
}

/** Resolves once this process has no database turn and no file operation under way. */
export async function quiet() {
  const isBusy = () => process.getActiveResourcesInfo().some((name) => /Immediate|FSReq|CloseReq/.test(name));
  await nextTurn();
  while (isBusy()) await sleep(2);
}
