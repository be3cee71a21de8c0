// All that needs no input comes first, so that the checkpoint holds it: the imports and the parser's set-up.
import { readFileSync } from 'node:fs';
import Table from 'cli-table3';
import { Command } from 'commander';
import { parse } from 'csv-parse/sync';
import { totalsBy } from './totals.mjs';

const program = new Command('tally')
  .description('Sums a column of a CSV file for each value of another.')
  .argument('[file]', 'by default, the standard input')
  .requiredOption('--by <column>', 'the column to group by')
  .requiredOption('--sum <column>', 'the column to add up')
  .option('--json', 'print JSON in place of a table');

/** @param {import('./totals.mjs').Total[]} totals @param {string[]} head */
function formatTable(totals, head) {
  const table = new Table({ head, colAligns: ['left', 'right', 'right'], style: { head: [], border: [], compact: true } });
  for (const { group, rows, sum } of totals) table.push([group, rows, sum.toFixed(2)]);
  return table.toString();
}

const { by, sum, json } = program.parse().opts();
try {
  const records = parse(readFileSync(program.args[0] ?? 0), { bom: true, skip_empty_lines: true });
  const totals = totalsBy(records, by, sum);
  console.log(json ? JSON.stringify(totals) : formatTable(totals, [by, 'rows', sum]));
} catch (error) {
  program.error(`tally: ${error.message}`);
}
