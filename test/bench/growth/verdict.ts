import { formatColumns, type Measured } from '../frame.ts';
import type { Probed } from './probes.ts';

export interface Pair {
  smaller: Probed;
  larger: Probed;
}

const mostTimes = 11;
/** As objects, rows take several times the room that they do packed in a file. */
const mostBytesForEachKept = 8;

export function judgeGrowth(pairs: Pair[]): Measured {
  const ms = (time: number) => `${time.toLocaleString('en', { maximumFractionDigits: 1 })} ms`;
  const mib = (bytes: number) => `${(bytes / 2 ** 20).toFixed(1)} MiB`;
  const rows = pairs.flatMap(({ smaller, larger }) => {
    const times = Object.entries(smaller.times).map(([name, time]) => {
      const ratio = larger.times[name]! / time;
      const cells = [name, ms(time), ms(larger.times[name]!), `${ratio.toFixed(1)} times`];
      return { ratio, met: ratio <= mostTimes, cells };
    });
    const memory = Object.entries(smaller.memory ?? {}).map(([name, before]) => {
      const after = larger.memory![name]!;
      // If no more is kept, any growth is too much.
      const each = (after.resident - before.resident) / Math.max(1, after.kept - before.kept);
      const growth = `${each.toFixed(1)} bytes for each that is kept`;
      const cells = [`${name}, memory`, mib(before.resident), mib(after.resident), growth];
      return { ratio: 0, met: each <= mostBytesForEachKept, cells };
    });
    return [...times, ...memory];
  });
  const detail = formatColumns([
    ['row', 'stated size', 'ten times it', 'growth', 'met'],
    ...rows.map(({ cells, met }) => [...cells, met ? 'yes' : 'no']),
  ]);
  const ours = Math.max(...rows.map(({ ratio }) => ratio));
  return { ours, peer: null, unit: 'times at worst', met: rows.every(({ met }) => met), detail };
}
