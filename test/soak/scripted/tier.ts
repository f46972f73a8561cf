// Deals faults over every boundary of each kind of work, until enough have struck.
import { createHash } from 'node:crypto';
import { setTimeout as sleep } from 'node:timers/promises';
import { readLibrary } from '../../../relay/library/files.ts';
import { seeded } from '../../support/seeded.ts';
import { workKinds, type Fault, type TierResult, type WorkKind } from '../tally.ts';
import { kindsAt } from './faults.ts';
import { playRound } from './round.ts';

/** In proportion to their boundaries, so that a full run comes to each about once. */
const perRound = { mission: 26, goal: 8, upkeep: 11 };
const mostFailures = 3;
const mostRoundMs = 110_000;
const order: WorkKind[] = ['mission', 'goal', 'upkeep', 'mission'];

/** Drawn by name: timing can add a boundary to a round, and that must not change what a replay deals to the others. */
const draw = (...names: unknown[]) => createHash('sha256').update(names.join(' ')).digest().readUInt32BE();

function shuffled(boundaries: string[], seed: number): string[] {
  const keyed = boundaries.map((boundary) => ({ boundary, key: draw(seed, boundary) }));
  return keyed.sort((a, b) => a.key - b.key).map(({ boundary }) => boundary);
}

/** `round` plays that round alone. */
export async function runScripted({ seed, faults: wanted, round: only = 0 }): Promise<TierResult> {
  const startedAt = Date.now();
  const library = await readLibrary({ data: '/nonexistent' });
  const random = seeded(seed);
  const calm = {};
  for (const kind of workKinds) {
    const round = await playRound({ kind, library, random, struck: [] });
    calm[kind] = { ...round, deck: shuffled(round.boundaries, seed) };
  }

  const result: TierResult = { faults: [], failures: [], seconds: 0, notes: [] };
  let played = 0;
  for (let round = 1; round <= (only || wanted) && result.failures.length < mostFailures; round++) {
    const kind = order[(round - 1) % order.length];
    const size = Math.min(perRound[kind], wanted - result.faults.length);
    if (size === 0) break;
    const { deck } = calm[kind];
    const dealt = deck.splice(0, perRound[kind]);
    deck.push(...dealt);
    if (round < only) continue;

    const own = seeded(seed * 100_003 + round);
    const faultAt = (boundary: string) => kindsAt(boundary)[draw(seed, round, boundary) % kindsAt(boundary).length];
    const plan = new Map(dealt.slice(0, size).map((boundary) => [boundary, faultAt(boundary)]));
    const struck: Fault[] = [];
    const playing = playRound({ kind, library, random: own, plan, calm: calm[kind], struck });
    const late = sleep(mostRoundMs, null, { ref: false }).then(() => Promise.reject(new Error('The round hangs.')));
    await Promise.race([playing, late]).catch(({ message }) => {
      const replay = `npm run soak -- --seed ${seed} --round ${round} --faults ${size}`;
      result.failures.push({ message, faults: struck, replay });
    });
    result.faults.push(...struck);
    played++;
  }

  const covered = workKinds.map((kind) => {
    const hit = new Set(result.faults.flatMap(({ work, at }) => (work === kind ? at : [])));
    return `${kind} ${hit.size} of ${calm[kind].deck.length}`;
  });
  result.notes.push(`Rounds: ${played}. Boundaries struck: ${covered.join(', ')}.`);
  return { ...result, seconds: Math.round((Date.now() - startedAt) / 1000) };
}
