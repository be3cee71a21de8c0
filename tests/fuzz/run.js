// Differential fuzzing: each generated program must give in every mode of jsrun what it gives in Node.
'use strict';

const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { parseArgs } = require('node:util');
const { MODES, runInMode, runInNode } = require('./engines.js');
const { BATCH_SIZE, generateProgram, scriptOf } = require('./generator.js');
const { reduce } = require('./reducer.js');

const USAGE = `Usage: node tests/fuzz/run.js [--bin FOLDER] [--first SEED] [--count N] [--jobs N] [--mode MODE]...
  [--reduce] [--bail]
The modes are ${Object.keys(MODES).join(', ')}.`;
const PROGRESS_INTERVAL = 1000;
/** With fewer of its calls in machine code than this, a mode does not test what it is meant to. */
const MIN_MACHINE_SHARE = 0.2;
/** A program can nest arrays without bound and then print them. Node then gives no answer to compare with. */
const MAX_ENDLESS_SHARE = 0.001;

const { values: options } = parseArgs({
  options: {
    bin: { type: 'string', default: 'build/bin' },
    first: { type: 'string', default: '0' },
    count: { type: 'string', default: '500' },
    jobs: { type: 'string', default: '1' },
    mode: { type: 'string', multiple: true, default: Object.keys(MODES) },
    reduce: { type: 'boolean' },
    bail: { type: 'boolean' },
  },
});
const [first, count, jobs] = [options.first, options.count, options.jobs].map(Number);
const areCounts = [first + 1, count, jobs].every((number) => Number.isInteger(number) && number > 0);
if (!areCounts || !options.mode.every((mode) => mode in MODES)) {
  console.error(USAGE);
  process.exit(2);
}

const scratch = fs.mkdtempSync(path.join(os.tmpdir(), 'jsnap-fuzz-'));
const totals = { agree: 0, fail: 0, endless: 0 };
const tallies = Object.fromEntries(options.mode.map((mode) => [mode, { calls: 0, inMachineCode: 0 }]));

/** Gives the first mode that disagrees with Node on these programs, and how; or the mode `node`, if Node fails. */
async function check(programs, modes, script, tallied) {
  fs.writeFileSync(script, scriptOf(programs));
  const expected = await runInNode(script);
  if (expected.failure) return { mode: 'node', fault: expected.failure, isEndless: expected.timedOut };
  for (const mode of modes) {
    const { stdout, failure, calls, inMachineCode } = await runInMode(options.bin, mode, script);
    if (failure) return { mode, fault: failure };
    if (stdout !== expected.stdout) return { mode, fault: 'another result' };
    if (!tallied) continue;
    tallied[mode].calls += calls;
    tallied[mode].inMachineCode += inMachineCode;
  }
  return undefined;
}

/** Leaves out ever smaller runs of programs while the rest still fail. Some faults need the feedback of several. */
async function narrow(programs, stillFail) {
  for (let size = Math.ceil(programs.length / 2); size >= 1; size = size === 1 ? 0 : Math.ceil(size / 2)) {
    for (let start = 0; start < programs.length && programs.length > size; ) {
      const rest = programs.toSpliced(start, size);
      if (await stillFail(rest)) programs = rest;
      else start += size;
    }
  }
  return programs;
}

/** Gives the programs that are to blame. */
async function report(batch, { mode, fault, isEndless }, script) {
  const stillFail = async (programs) => (await check(programs, mode === 'node' ? [] : [mode], script))?.mode === mode;
  const culprits = await narrow(batch, stillFail);
  let programs = culprits;
  const reduces = options.reduce && mode !== 'node';
  for (const [i, { seed, functions }] of reduces ? culprits.entries() : []) {
    const withText = (text) => programs.with(i, { seed, functions: text });
    programs = withText(await reduce(functions, (text) => stillFail(withText(text))));
  }
  const kept = path.join(scratch, `seed-${programs[0].seed}.js`);
  fs.writeFileSync(kept, scriptOf(programs));
  console.log(`${isEndless ? 'SKIP' : 'FAIL'} seed ${programs.map(({ seed }) => seed).join(' with ')}, ${mode}, ${kept}: ${fault}`);
  if (reduces) console.log(programs.map(({ functions }) => functions).join('\n'));
  return culprits;
}

async function runBatch(start, end, script) {
  let programs = Array.from({ length: end - start }, (_, i) => generateProgram(start + i));
  while (programs.length > 0) {
    const failure = await check(programs, options.mode, script, tallies);
    if (!failure) break;
    const culprits = await report(programs, failure, script);
    totals[failure.isEndless ? 'endless' : 'fail'] += culprits.length;
    programs = options.bail && totals.fail > 0 ? [] : programs.filter((program) => !culprits.includes(program));
  }
  totals.agree += programs.length;
}

let next = first;
const unfinished = new Set();

async function work(job) {
  while (next < first + count && !(options.bail && totals.fail > 0)) {
    const start = next;
    const end = (next = Math.min(start - (start % BATCH_SIZE) + BATCH_SIZE, first + count));
    unfinished.add(start);
    await runBatch(start, end, path.join(scratch, `job-${job}.js`));
    unfinished.delete(start);
    if (end % PROGRESS_INTERVAL === 0 && end < first + count)
      console.log(`${totals.agree} agree, ${totals.fail} fail; resume with --first ${Math.min(next, ...unfinished)}`);
  }
}

async function main() {
  await Promise.all(Array.from({ length: jobs }, (_, job) => work(job)));
  let isMeaningful = true;
  for (const [mode, { calls, inMachineCode }] of Object.entries(tallies)) {
    if (!MODES[mode].args.includes('natives') || totals.agree === 0) continue;
    const share = inMachineCode / calls;
    isMeaningful &&= share >= MIN_MACHINE_SHARE;
    console.log(`${mode}: ${Math.round(100 * share)}% of ${calls} calls began in machine code`);
  }
  console.log(`fuzz: ${totals.agree} programs agree, ${totals.fail} fail, ${totals.endless} do not end in Node`);
  const areMostAnswered = totals.endless <= count * MAX_ENDLESS_SHARE;
  if (!isMeaningful) console.log('FAIL: too few calls ran as machine code');
  if (totals.fail === 0) fs.rmSync(scratch, { recursive: true });
  process.exitCode = totals.fail === 0 && isMeaningful && areMostAnswered ? 0 : 1;
}

main();
