import parseDiff from 'parse-diff';
import type { Finding } from '../../workers/store/mission-rows.ts';

export interface Line {
  kind: 'added' | 'removed' | 'same' | 'hunk';
  before: number | null;
  after: number | null;
  text: string;
}

/** A run of lines with nothing between them. Its findings are about its last line. */
export interface Block {
  lines: Line[];
  findings: Finding[];
}

export interface DiffFile {
  path: string;
  status: 'added' | 'deleted' | 'changed';
  added: number;
  removed: number;
  /** Of the longest line, so that the file scrolls sideways by the same amount whichever blocks are drawn. */
  columns: number;
  blocks: Block[];
}

const [fewestLines, mostParts] = [8, 16];
export const tabColumns = 4;

/** A change that reads one way and compiles another must not pass unseen. */
const showHidden = (text: string): string =>
  text.replace(/[\u202a-\u202e\u2066-\u2069]/g, (mark) => `<U+${mark.charCodeAt(0).toString(16).toUpperCase()}>`);

function toLine(change: parseDiff.Change): Line {
  if (change.content.startsWith('\\')) return { kind: 'hunk', before: null, after: null, text: change.content };
  const text = showHidden(change.content.slice(1).replace(/\r$/, ''));
  if (change.type === 'add') return { kind: 'added', before: null, after: change.ln, text };
  if (change.type === 'del') return { kind: 'removed', before: change.ln, after: null, text };
  return { kind: 'same', before: change.ln1, after: change.ln2, text };
}

function toBlocks(lines: Line[], findings: Finding[]): Block[] {
  const blocks: Block[] = [];
  let start = 0;
  for (const [index, { after }] of lines.entries()) {
    const here = after === null ? [] : findings.filter(({ line }) => line === after);
    if (here.length || index + 1 === lines.length) {
      blocks.push({ lines: lines.slice(start, index + 1), findings: here });
      start = index + 1;
    }
  }
  return blocks;
}

/** Ends a block at each of these lines too, so that a comment can stand under it. */
export const splitAt = (blocks: Block[], wanted: (number | null)[]): Block[] =>
  blocks.flatMap(({ lines, findings }) => {
    const ends = lines.flatMap(({ after }, index) =>
      (after !== null && wanted.includes(after)) || index === lines.length - 1 ? index + 1 : [],
    );
    return ends.map((end, index) => ({
      lines: lines.slice(ends[index - 1], end),
      findings: end === lines.length ? findings : [],
    }));
  });

/** The next level of a tree whose leaves are a few lines each. A leaf is its own only part. */
export function partsOf(lines: Line[]): Line[][] {
  let size = fewestLines;
  while (size * mostParts < lines.length) size *= mostParts;
  return Array.from({ length: Math.ceil(lines.length / size) }, (_, at) => lines.slice(at * size, (at + 1) * size));
}

const widthOf = ({ text }: Line): number => text.replaceAll('\t', ' '.repeat(tabColumns)).length;

export function readDiff(patch: string, findings: Finding[]): DiffFile[] {
  return parseDiff(patch).map((file) => {
    const path = (file.deleted ? file.from : file.to) ?? '';
    const lines = file.chunks.flatMap(({ content, changes }): Line[] => [
      { kind: 'hunk', before: null, after: null, text: content },
      ...changes.map(toLine),
    ]);
    const inFile = findings.filter((finding) => finding.file === path);
    return {
      path,
      status: file.new ? 'added' : file.deleted ? 'deleted' : 'changed',
      added: file.additions,
      removed: file.deletions,
      columns: lines.reduce((most, line) => Math.max(most, widthOf(line)), 0),
      blocks: toBlocks(lines, inFile),
    };
  });
}
