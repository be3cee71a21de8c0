// Differential fuzzing: each generated program must print in every mode of jsrun what it prints in Node.
'use strict';

const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { generateFunctions, wrapAsProgram } = require('./generator.js');
const { reduce } = require('./reducer.js');

const USAGE = 'Usage: node tests/fuzz/run.js [--bin FOLDER] [--first SEED] [--count N] [--mode MODE]... [--reduce]';
// A program that takes Node longer than this has grown some value without bound, and is skipped.
const REFERENCE_TIMEOUT_MS = 20_000;
const TIMEOUT_MS = 60_000;
const FLAGS = {
  'no-opt': ['--no-opt'],
  default: [],
  'stress-opt': ['--stress=opt'],
  'stress-deopt': ['--stress=deopt'],
  'stress-gc': ['--stress=gc'],
  snapshot: [],
};

const { values: options } = parseArgs({
  options: {
    bin: { type: 'string', default: 'build/bin' },
    first: { type: 'string', default: '0' },
    count: { type: 'string', default: '100' },
    mode: { type: 'string', multiple: true, default: Object.keys(FLAGS) },
    reduce: { type: 'boolean' },
  },
});
const first = Number(options.first);
const count = Number(options.count);
if (!Number.isInteger(first) || !(count > 0) || !options.mode.every((mode) => mode in FLAGS)) {
  console.error(`${USAGE}\nThe modes are ${Object.keys(FLAGS).join(', ')}.`);
  process.exit(2);
}
const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'jsnap-fuzz-'));
const program = path.join(scratch, 'program.js');

function execute(command, args, timeout) {
  const { status, signal, stdout, stderr, error } = spawnSync(command, args, { encoding: 'utf8', timeout });
  if (error?.code === 'ENOENT') throw error;
  return { stdout, failure: status === 0 ? undefined : `${signal ?? `status ${status}`}: ${stderr.slice(0, 300)}` };
}

function runInMode(mode) {
  let file = program;
  if (mode === 'snapshot') {
    file = path.join(scratch, 'program.jsnap');
    const args = ['build', program, '-o', file, '--train', 'train', '--compress', 'none'];
    const { failure } = execute(path.join(options.bin, 'jsc-aot'), args, TIMEOUT_MS);
    if (failure) return { failure: `jsc-aot: ${failure}` };
  }
  return execute(path.join(options.bin, 'jsrun'), [...FLAGS[mode], file], TIMEOUT_MS);
}

/** Gives the first disagreement, if any, or `isSkipped` if Node cannot run the program. */
function check(functions, modes) {
  fs.writeFileSync(program, wrapAsProgram(functions));
  // Node's interpreter is the reference, as its optimizer has faults too.
  const expected = execute(process.execPath, ['--no-opt', program], REFERENCE_TIMEOUT_MS);
  if (expected.failure) return { isSkipped: true };
  for (const mode of modes) {
    const { stdout, failure } = runInMode(mode);
    if (failure) return { mode, fault: failure };
    const printed = stdout.split('\n');
    const missing = expected.stdout.split('\n').find((line, i) => line !== printed[i]);
    if (missing !== undefined) return { mode, fault: `differs at "${missing}"` };
  }
  return {};
}

const totals = { agree: 0, fail: 0, skipped: 0 };
for (let seed = first; seed < first + count; seed++) {
  let functions = generateFunctions(seed);
  const { isSkipped, mode, fault } = check(functions, options.mode);
  totals[isSkipped ? 'skipped' : fault ? 'fail' : 'agree']++;
  if (!fault) continue;
  if (options.reduce) functions = reduce(functions, (text) => check(text, [mode]).fault !== undefined);
  const kept = path.join(scratch, `seed-${seed}.js`);
  fs.writeFileSync(kept, wrapAsProgram(functions));
  console.log(`FAIL seed ${seed}, ${mode}, ${kept}: ${fault}${options.reduce ? `\n${functions}` : ''}`);
}
console.log(`fuzz: ${totals.agree} programs agree, ${totals.fail} fail, ${totals.skipped} skipped`);
if (totals.fail === 0) fs.rmSync(scratch, { recursive: true });
process.exitCode = totals.fail > 0 || totals.skipped > count / 10 ? 1 : 0;
