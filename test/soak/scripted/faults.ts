import type { FaultKind } from '../tally.ts';
import { fillDisk } from './full-disk.ts';

const anywhere: FaultKind[] = [
  ...(['killed relay', 'killed relay', 'killed tab', 'frozen tab', 'two browsers'] as const),
  ...(['full disk', 'clock forward', 'clock back'] as const),
];
const often = (...kinds: FaultKind[]) => kinds.flatMap((kind) => Array<FaultKind>(10).fill(kind));

/** By the place of a boundary. Those that fit few places are drawn more often there. */
const fitting: Record<string, FaultKind[]> = {
  'before write': ['torn write', 'torn write'],
  'after write': ['reply lost'],
  'before model': often('5xx', 'rate limit'),
  'before forge': often('5xx', 'rate limit'),
  'before tool': often('rate limit'),
  'in transit': often('killed relay'),
  'after forge': often('reply lost'),
  'after tool': often('reply lost'),
  'after command': often('reply lost'),
};

export const kindsAt = (boundary: string) => [...anywhere, ...(fitting[boundary.split(':')[0]] ?? [])];

const hour = 3_600_000;

/** `count` is told of each fault that has taken effect. */
export function createFaults({ stage, clock, random, onKill }) {
  /** Frozen tabs, each with how many boundaries it has yet to miss. */
  const frozen = new Map<{ thaw(): void }, number>();
  let makeRoom: (() => void) | undefined;

  function freeDisk() {
    makeRoom?.();
    makeRoom = undefined;
  }

  function freeze(tab, boundaries: number) {
    tab.freeze();
    frozen.set(tab, boundaries);
  }

  const onTab = {
    'killed tab'(tab) {
      tab.kill();
      clock.after(random.int(0, 30) * 1000, () => stage.openTab(tab.database));
    },
    // It wakes while its successor is at work, or not before the end.
    'frozen tab': (tab) => freeze(tab, random.chance(0.3) ? Infinity : random.int(2, 8)),
    'two browsers'(tab) {
      stage.openTab(stage.browsers.find((database) => database !== tab.database));
      freeze(tab, random.int(1, 3));
    },
  };

  function strike(kind: FaultKind, place: string, entry, count: (kind: FaultKind) => void) {
    const holder = stage.holder();
    if (kind in onTab) {
      if (!holder) return;
      if (holder.kind === 'keeper') return (stage.openTab(), count('keeper replaced'));
      onTab[kind](holder);
    } else if (kind === 'killed relay' || kind === 'torn write') {
      const line = kind === 'torn write' ? JSON.stringify(entry) : '';
      onKill();
      const torn = line.slice(0, random.chance(0.3) ? undefined : random.int(1, line.length));
      // A power cut can leave zeros in place of the rest.
      stage.killRelay(torn.length % 2 ? torn.padEnd(line.length, '\0') : torn);
    } else if (kind === 'full disk') {
      let hasRefused = false;
      makeRoom ??= fillDisk(() => {
        if (hasRefused) return;
        hasRefused = true;
        clock.after(random.int(1, 20) * 1000, freeDisk);
        count(kind);
      });
      return;
    } else if (kind.startsWith('clock')) {
      clock.jump(random.pick([1, 9, 30, 24 * 400]) * (kind === 'clock back' ? -hour : hour));
    } else if (place === 'after write') {
      if (holder?.kind !== 'window') return;
      holder.close();
    }
    count(kind);
  }

  return {
    strike,
    noteBoundary() {
      for (const [tab, left] of frozen) if (frozen.set(tab, left - 1) && left === 1) tab.thaw();
    },
    end() {
      freeDisk();
      for (const tab of frozen.keys()) tab.thaw();
    },
  };
}
