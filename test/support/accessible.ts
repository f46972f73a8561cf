import axe from 'axe-core';
import { expect } from 'vitest';

/**
 * Runs in the page. Measuring contrast is most of axe's work, and most text looks like some that has passed already:
 * the same type and colour, inside the same parts, on the same backgrounds. Only a pass is remembered.
 */
function measureEachLookOnce() {
  const { axe } = globalThis;
  const measure = axe._audit.checks['color-contrast'].evaluate;
  const { matches: hasText } = axe._audit.rules.find(({ id }) => id === 'color-contrast');
  const passed = new Set();
  // By axe's own nodes, which it makes anew for each run.
  const looks = new WeakMap();
  function lookOf(node) {
    if (!node) return '';
    if (!looks.has(node)) {
      const { tagName, classList } = node.actualNode;
      const { color, fontSize, fontWeight, textShadow, background, opacity } = getComputedStyle(node.actualNode);
      const own = [tagName, classList, color, fontSize, fontWeight, textShadow, background, opacity];
      looks.set(node, `${own} in ${lookOf(node.parent)}`);
    }
    return looks.get(node);
  }
  function evaluate(element, options, node) {
    if (passed.has(lookOf(node))) return true;
    const result = measure.call(this, element, options, node);
    if (result === true && axe.commons.dom.isVisibleOnScreen(element)) passed.add(lookOf(node));
    return result;
  }
  // Axe too leaves out all but fields and elements with words of their own, but only after asking where each one is.
  const mayHaveText = ({ props, children }) =>
    ['input', 'select', 'textarea'].includes(props.nodeName) ||
    children.some(({ actualNode }) => actualNode.nodeType === Node.TEXT_NODE && actualNode.nodeValue.trim());
  const matches = (element, node, context) =>
    mayHaveText(node) && !passed.has(lookOf(node)) && hasText(element, node, context);
  axe.configure({ checks: [{ id: 'color-contrast', evaluate }], rules: [{ id: 'color-contrast', matches }] });
}

/** Axe's violations, and whatever is wider than the window. With `rules`, only those. */
export async function findFaults(page, rules?: string[]) {
  // Once for each document: sending axe costs more than running it.
  if (!(await page.evaluate(() => 'axe' in globalThis))) {
    await page.evaluate(axe.source);
    await page.evaluate(measureEachLookOnce);
  }
  return page.evaluate(async (runOnly) => {
    const { violations } = await globalThis.axe.run({
      runOnly,
      resultTypes: ['violations'],
      preload: { assets: ['media'] },
    });
    const overflow = document.documentElement.scrollWidth - innerWidth;
    const found = violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`));
    return overflow > 0 ? [...found, `${overflow} px wider than the window`] : found;
  }, rules);
}

export async function expectAccessible(page, name: string, rules?: string[]) {
  expect.soft(await findFaults(page, rules), name).toEqual([]);
}

/** The scheme changes only colours, so every rule runs once at each width, and those on colour in both schemes. */
export async function expectAccessibleEveryWay(page, name: string) {
  const onColour = ['color-contrast', 'link-in-text-block'];
  for (const [width, schemes] of [
    [390, ['light', 'dark']],
    [1280, ['dark', 'light']],
  ] as const) {
    await page.setViewportSize({ width, height: 900 });
    for (const [index, colorScheme] of schemes.entries()) {
      await page.emulateMedia({ colorScheme });
      await expectAccessible(page, `${name}: ${colorScheme}, ${width} px`, index ? onColour : undefined);
    }
  }
}
