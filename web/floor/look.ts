import type { Size } from '../../workers/floor/building.ts';
import { jsonIn } from '../../workers/text/json.ts';
import { styles, type StyleName } from '../art/styles.ts';
import { findFaintestLabel } from './palette.ts';

export const choices = {
  style: Object.keys(styles) as StyleName[],
  theme: ['System', 'Light', 'Dark'],
  light: ['Morning', 'Noon', 'Dusk', 'Dim'],
  colours: ['Off', 'Soft', 'Vivid'],
  size: ['Small', 'Medium', 'Large'],
  density: ['Compact', 'Cosy', 'Roomy'],
} as const;

export type Look = { [Part in keyof typeof choices]: (typeof choices)[Part][number] };

export const defaultLook: Look = {
  style: 'Wheelhouse',
  theme: 'System',
  light: 'Noon',
  colours: 'Soft',
  size: 'Medium',
  density: 'Cosy',
};

/** WCAG's least contrast for small text. */
const READABLE = 4.5;

/** Why a look cannot be read, or null where it can. `System` has to work both by day and by night. */
export function findFault(look: Look): string | null {
  const nights = { System: [false, true], Light: [false], Dark: [true] }[look.theme];
  const faintest = nights.map((isNight) => ({ isNight, contrast: findFaintestLabel(look, isNight) }));
  const fault = faintest.find(({ contrast }) => contrast < READABLE);
  if (!fault) return null;
  const measured = (Math.floor(fault.contrast * 10) / 10).toFixed(1);
  return (
    `Names would have a contrast of ${measured} to 1 on the ${look.style} floor in the ${fault.isNight ? 'dark' : 'light'} ` +
    `theme, and need ${READABLE}. Change the light or the room colours first.`
  );
}

/** A part that is missing or unknown takes its default, and an unreadable whole is dropped. */
export function readLook(saved: string | null): Look {
  const parts = jsonIn<Record<string, unknown> | null>(saved ?? '');
  if (!parts) return defaultLook;
  const chosen = Object.entries(choices).filter(([part, values]) => values.some((value) => value === parts[part]));
  const look = { ...defaultLook, ...Object.fromEntries(chosen.map(([part]) => [part, parts[part]])) };
  return findFault(look) ? defaultLook : look;
}

/** How much larger than drawn the robots and their furniture are. */
export const figureScaleOf = ({ size }: Look): number => ({ Small: 0.95, Medium: 1.15, Large: 1.32 })[size];

export function cellOf(look: Look): Size {
  const spare = { Compact: 0, Cosy: 8, Roomy: 28 }[look.density];
  const figure = figureScaleOf(look);
  return { width: Math.round(54 + 40 * figure + spare), height: Math.round(56 + 64 * figure + spare) };
}
