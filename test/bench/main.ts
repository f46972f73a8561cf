// npm run bench -- [--json FILE] [--seed N] [--only NAME | --sweep [PART...]]
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { Command, InvalidArgumentError, Option } from 'commander';
import { formatTable, measureRow, type Row } from './frame.ts';
import { targets } from './targets.ts';

const sweepParts = ['commands', 'tools', 'pages'];

function parseSeed(text: string) {
  if (!/^\d{1,9}$/.test(text)) throw new InvalidArgumentError('Give a whole number of up to nine digits.');
  return Number(text);
}

const { json, seed, only, sweep } = new Command('npm run bench --')
  .option('--json <file>', 'also write the rows to a file')
  .option('--seed <n>', 'what the inputs are made from', parseSeed, 1)
  .addOption(new Option('--only <name>', 'one measurement').choices(targets.map(({ name }) => name)))
  .addOption(
    new Option('--sweep [parts...]', 'instead, time all that reads, on a small and a large store')
      .choices(sweepParts)
      .conflicts('only'),
  )
  .exitOverride(({ exitCode }) => process.exit(exitCode && 2))
  .parse()
  .opts();

async function measureTargets() {
  const rows: Row[] = [];
  for (const target of targets.filter(({ name }) => !only || name === only)) {
    const row = await measureRow(target, join(import.meta.dirname, 'measurements'), seed);
    if (row.error) console.error(`${row.name} could not be measured: ${row.error}`);
    else if (!only) console.error(formatTable([row]).split('\n').at(-1));
    rows.push(row);
  }
  console.log(formatTable(rows));
  for (const { name, detail } of rows) if (detail) console.log(`\n${name}\n${detail}`);
  return rows;
}

async function sweepSizes() {
  const { formatSweep, timeEverything } = await import('./sweep/sweep.ts');
  const rows = await timeEverything(seed, sweep === true ? sweepParts : sweep);
  console.log(formatSweep(rows));
  return rows;
}

const rows = await (sweep ? sweepSizes() : measureTargets());
// npm runs a script in the package's folder, and notes where the person was.
if (json) writeFileSync(resolve(process.env.INIT_CWD ?? '.', json), `${JSON.stringify(rows, null, 2)}\n`);
if (rows.some(({ error }) => error)) process.exitCode = 1;
