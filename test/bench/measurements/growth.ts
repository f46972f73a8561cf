// Each row that has a size, at two sizes that are ten times apart.
import { attempt } from '../../../workers/ports/problem.ts';
import type { Measure } from '../frame.ts';
import { probes } from '../growth/probes.ts';
import { judgeGrowth, type Pair } from '../growth/verdict.ts';

export const measure: Measure = async ({ seed }) => {
  const pairs: Pair[] = [];
  const faults: string[] = [];
  for (const { name, run } of probes) {
    const start = performance.now();
    // One that fails must not take the others' minutes with it.
    const found = await attempt(async () => ({ smaller: await run(seed, 1), larger: await run(seed, 10) }));
    if (found.ok) pairs.push(found.value);
    else faults.push(`${name}: no data. ${found.problem.message.split('\n')[0]}`);
    console.error(`growth, ${name}: ${Math.round((performance.now() - start) / 1000)} s`);
  }
  if (!pairs.length) throw new Error(faults.join(' '));
  const judged = judgeGrowth(pairs);
  return { ...judged, met: judged.met && !faults.length, detail: [judged.detail, ...faults].join('\n') };
};
