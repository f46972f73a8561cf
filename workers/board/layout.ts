// A board as the page and the command line show it.
import { placeOf, rankOf } from '../cards/columns.ts';
import { columns, type Column } from '../ports/board-terms.ts';
import type { Card } from '../store/rows.ts';

export type Layout = Record<Column, Card[]>;

export const byRank = (a: Card, b: Card): number => rankOf(a) - rankOf(b) || a.number - b.number;

/** Each column in its order. Done has the newest first. */
export function layOutBoard(cards: Iterable<Card>, columnFor: (card: Card) => Column): Layout {
  const layout = Object.fromEntries(columns.map((column) => [column, [] as Card[]])) as Layout;
  for (const card of cards) if (card.work?.status !== 'dropped') layout[columnFor(card)].push(card);
  for (const column of columns) layout[column].sort(column === 'done' ? (a, b) => b.number - a.number : byRank);
  return layout;
}

/** Every word must hold: `@name` for an assignee, `is:blocked`, `is:unassigned`, `#12` for an issue, or any text. */
export function cardFilter(typed: string): (card: Card) => boolean {
  const words = typed.toLowerCase().split(/\s+/).filter(Boolean);
  function holds(card: Card, word: string): boolean {
    const { assignee, blocked } = placeOf(card);
    if (word.startsWith('@')) return assignee?.toLowerCase().startsWith(word.slice(1)) ?? false;
    if (word === 'is:blocked') return blocked !== null;
    if (word === 'is:unassigned') return assignee === null;
    if (word === String(card.number) || word === `#${card.issue?.number ?? card.number}`) return true;
    return card.title.toLowerCase().includes(word) || card.body.toLowerCase().includes(word);
  }
  return (card) => words.every((word) => holds(card, word));
}

/** The rank that puts a card between two others, either of which may be missing. */
export function rankBetween(above: Card | undefined, below: Card | undefined): number | undefined {
  if (above && below) return (rankOf(above) + rankOf(below)) / 2;
  return above ? rankOf(above) + 0.5 : below && rankOf(below) - 0.5;
}
