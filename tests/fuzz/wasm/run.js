// Differential fuzzing of WebAssembly: each generated module must give Node's results and traps, from source and from a
// snapshot. Node is the program that runs this.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { runInMode, runInNode } = require('../engines.js');
const { generateModule } = require('./generator.js');

const BATCH_SIZE = 250;
/** With fewer calls than this that return, too little of each module runs. */
const MIN_RETURNING_SHARE = 0.3;

const { values: options } = parseArgs({
  options: {
    bin: { type: 'string', default: 'build/bin' },
    first: { type: 'string', default: '0' },
    count: { type: 'string', default: '500' },
  },
});
const [first, count] = [options.first, options.count].map(Number);
const driver = fs.readFileSync(path.join(__dirname, 'driver.js'), 'utf8');
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'jsnap-fuzz-'));
const totals = { failures: 0, calls: 0, returned: 0 };

async function runBatch(start, end) {
  const modules = Array.from({ length: end - start }, (_, i) => [start + i, Buffer.from(generateModule(start + i)).toString('base64')]);
  const script = path.join(scratch, `seeds-${start}.js`);
  fs.writeFileSync(script, `${driver}\ndrive(${JSON.stringify(modules)});\n`);
  const expected = await runInNode(script);
  if (expected.failure) throw new Error(`Node fails on ${script}: ${expected.failure}`);
  const lines = expected.stdout.split('\n');
  totals.calls += expected.stdout.match(/[:;] /g).length;
  totals.returned += expected.stdout.match(/[:;] -?\d/g).length;
  const before = totals.failures;
  for (const mode of ['no-opt', 'snapshot']) {
    const { stdout = '', failure } = await runInMode(options.bin, mode, script);
    const found = stdout.split('\n');
    const faults = failure ? [failure] : lines.flatMap((line, i) => (line === found[i] ? [] : `\n  Node  ${line}\n  jsrun ${found[i]}`));
    for (const fault of faults) console.log(`FAIL ${mode}, ${script}: ${fault}`);
    totals.failures += faults.length;
  }
  fs.rmSync(`${script}.jsnap`, { force: true });
  if (totals.failures === before) fs.rmSync(script);
}

async function main() {
  for (let start = first; start < first + count; start += BATCH_SIZE) await runBatch(start, Math.min(start + BATCH_SIZE, first + count));
  const share = totals.returned / totals.calls;
  console.log(`fuzz: ${count} modules, ${totals.failures} failures; ${Math.round(100 * share)}% of ${totals.calls} calls returned`);
  if (totals.failures === 0) fs.rmSync(scratch, { recursive: true });
  process.exitCode = totals.failures === 0 && share >= MIN_RETURNING_SHARE ? 0 : 1;
}

main();
