import { styleText } from 'node:util';
import stringWidth from 'string-width';
import { oneLine } from '../../workers/text/words.ts';
import type { Machine } from '../machine.ts';
import type { Line, Style } from '../views/output.ts';

/** Plain where the output is not a terminal, or NO_COLOR is set. */
export const styled = (style: Style, text: string): string => styleText(style, text, { stream: process.stdout });

export interface Column<Row> {
  heading: string;
  text(row: Row): string;
  style?(row: Row): Style | undefined;
  right?: boolean;
  /** Characters, beyond which a cell is cut. */
  most?: number;
}

/** With the character before, which they may join, as an accent or a keycap does. */
const beyondAscii = /[ -~]?[^ -~]+/g;

/** Measuring anything but ASCII is slow, and most of it is marks, bars and ellipses that repeat. */
function createRuler(): (text: string) => number {
  const widths = new Map<string, number>();
  return (text) => {
    let width = text.length;
    for (const piece of text.match(beyondAscii) ?? []) {
      if (!widths.has(piece)) widths.set(piece, stringWidth(piece));
      width += (widths.get(piece) as number) - piece.length;
    }
    return width;
  };
}

/** A heading and a line for each row. Text from outside can neither break a line nor send an escape. */
export function layOut<Row>(columns: Column<Row>[], rows: Row[]): string[] {
  const widthOf = createRuler();
  const cells = columns.map((column, index) => {
    const texts = [column.heading, ...rows.map((row) => oneLine(column.text(row), column.most ?? 60))];
    const widths = texts.map(widthOf);
    const width = widths.reduce((most, each) => Math.max(most, each));
    return texts.map((text, line) => {
      const padding = ' '.repeat(width - (widths[line] as number));
      const style = line ? column.style?.(rows[line - 1] as Row) : 'dim';
      const shown = style && text ? styled(style, text) : text;
      return column.right ? padding + shown : shown + (index < columns.length - 1 ? padding : '');
    });
  });
  return Array.from({ length: rows.length + 1 }, (_, line) =>
    cells
      .map((column) => column[line])
      .join('  ')
      .trimEnd(),
  );
}

export const table = <Row>(columns: Column<Row>[], rows: Row[]): Line => ({
  laidOut: layOut(columns, rows).join('\n'),
});

export const fromHome = ({ home }: Machine, path: string): string =>
  path === home || path.startsWith(`${home}/`) ? `~${path.slice(home.length)}` : path;
