// All that Wheelhouse keeps, as one file, without secrets.
import { libraryPath, type Call } from '../ports/calls.ts';
import { Failure } from '../ports/problem.ts';
import { tableNames, type TableName } from '../store/database.ts';
import { digestOfBytes } from '../store/ids.ts';
import { credentialName, isDistinctive } from '../text/credentials.ts';

export const exportFormat = { format: 'wheelhouse-export', version: 1 } as const;
const removedMark = '[removed]';

/** Caches, and what holds only while a relay's jobs do. */
const leftOut: TableName[] = [
  'receipts',
  'reservations',
  'answers',
  'forgeReplies',
  'pauses',
  'helmTurns',
  'snapshots',
];
export const exportedTables = tableNames.filter((name) => !leftOut.includes(name));

/** No shorter text is known for a secret by its shape or its value. */
const shortestSecret = 8;
const charactersPerScan = 500_000;
const rowsPerPiece = 200;

export interface Export {
  /** The file. It can be longer than a string may be. */
  parts: Uint8Array<ArrayBuffer>[];
  rows: number;
  /** How many different texts had a secret taken out. */
  redacted: number;
}

/** Passes each value through `change`, and copies only what differs. A replacer would make `JSON.stringify` slow. */
function rewrite(given: unknown, change: (value: unknown) => unknown): unknown {
  const value = change(given) as Record<string, unknown> | null;
  if (typeof value !== 'object' || !value) return value;
  let copy: Record<string, unknown> | undefined;
  for (const key of Object.keys(value)) {
    const inner = rewrite(value[key], change);
    if (inner !== value[key]) (copy ??= Array.isArray(value) ? ([...value] as never) : { ...value })[key] = inner;
  }
  return copy ?? value;
}

interface Data {
  tables: Record<string, unknown[]>;
  library: unknown;
}

const encode = (text: string): Uint8Array<ArrayBuffer> => new TextEncoder().encode(text);

/** Together they are exactly what `JSON.stringify` would give, which is what an import checks the digest against. */
function jsonPieces({ tables, library }: Data): Uint8Array<ArrayBuffer>[] {
  const pieces = [encode('{"tables":{')];
  for (const [index, [name, rows]] of Object.entries(tables).entries()) {
    pieces.push(encode(`${index ? ',' : ''}"${name}":[`));
    for (let start = 0; start < rows.length; start += rowsPerPiece)
      pieces.push(encode((start ? ',' : '') + JSON.stringify(rows.slice(start, start + rowsPerPiece)).slice(1, -1)));
    pieces.push(encode(']'));
  }
  return [...pieces, encode(`},"library":${JSON.stringify(library)}}`)];
}

/** A Blob would copy them twice more. */
function joined(pieces: Uint8Array[]): Uint8Array<ArrayBuffer> {
  const whole = new Uint8Array(pieces.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const piece of pieces) {
    whole.set(piece, at);
    at += piece.length;
  }
  return whole;
}

/** Gives each text that holds a secret, and the text without it. */
async function scanTexts(call: Call, texts: Iterable<string>): Promise<Map<string, string>> {
  const batches: string[][] = [];
  let size = Infinity;
  for (const text of texts) {
    if (size > charactersPerScan) {
      batches.push([]);
      size = 0;
    }
    batches.at(-1)?.push(text);
    size += text.length;
  }
  const changed = new Map<string, string>();
  for (const batch of batches) {
    for (const [index, cleaned] of await call('secret.redact', { texts: batch, mark: removedMark }))
      changed.set(batch[index] as string, cleaned);
  }
  return changed;
}

export async function exportData(
  rowsOf: (table: TableName) => Promise<{ id: string }[]> | { id: string }[],
  call: Call,
  isDemo = false,
): Promise<Export> {
  const tables = await Promise.all(exportedTables.map(async (name) => [name, await rowsOf(name)] as const));
  const own = (await call('library.read', {})).filter(({ source }) => source === 'yours');
  const unread = own.find(({ fault }) => fault)?.fault;
  if (unread) throw new Failure('bad-input', `Nothing was exported. ${unread}`);
  // A file with a name that is not allowed is no agent or duty, and would have the import refused.
  const library = own
    .map(({ path, text }) => ({ path: path.toLowerCase(), text }))
    .filter(({ path }) => libraryPath.safeParse(path).success);

  // A test variable may be a password of any shape, and flows keep copies of the test environment.
  const [texts, passwords] = [new Set<string>(), new Set<string>()];
  const plain = rewrite({ tables: Object.fromEntries(tables), library }, (value) => {
    if (typeof value === 'string' && value.length >= shortestSecret) texts.add(value);
    if (typeof value !== 'object' || !value || !('grants' in value) || !('variables' in value)) return value;
    const variables = Object.entries(value.variables as Record<string, string>);
    for (const [name, held] of variables) if (credentialName.test(name) && isDistinctive(held)) passwords.add(held);
    return { ...value, variables: Object.fromEntries(variables.map(([name]) => [name, ''])) };
  });
  const changed = await scanTexts(call, texts);
  // A check may have printed one, and the end of its output is kept.
  for (const password of passwords)
    for (const text of texts)
      if (text.includes(password)) changed.set(text, (changed.get(text) ?? text).replaceAll(password, removedMark));
  const clean = (value: unknown): unknown => (typeof value === 'string' ? (changed.get(value) ?? value) : value);
  const cleaned = (changed.size ? rewrite(plain, clean) : plain) as Data;
  const data = joined(jsonPieces(cleaned));

  const about = { ...exportFormat, isDemo, exportedAt: new Date().toISOString(), digest: await digestOfBytes(data) };
  const parts = [encode(`${JSON.stringify(about).slice(0, -1)},"data":`), data, encode('}\n')];
  const rows = tables.reduce((sum, [, found]) => sum + found.length, 0);
  return { parts, rows, redacted: changed.size };
}
