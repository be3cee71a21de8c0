// Runs a script of generated programs in Node, and in each mode of jsrun.
'use strict';

const { execFile } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');

/** The options of jsrun, and the arguments of fixtures/driver.js. */
const MODES = {
  'no-opt': { flags: ['--no-opt'], args: [] },
  optimized: { flags: ['--verify'], args: ['natives', 'optimize'] },
  'stress-opt': { flags: ['--stress=opt'], args: ['natives'] },
  'stress-deopt': { flags: ['--stress=deopt'], args: ['natives'] },
  'stress-gc': { flags: ['--stress=gc'], args: ['natives', 'optimize'] },
  snapshot: { flags: ['--require-snapshot'], args: ['natives'] },
  promoted: { flags: ['--require-snapshot', '--stress=opt'], args: ['natives'] },
};
const TIMEOUT_MS = 60_000;

function execute(command, args) {
  return new Promise((resolve, reject) => {
    execFile(command, args, { timeout: TIMEOUT_MS }, (error, stdout, stderr) => {
      if (error?.code === 'ENOENT') reject(error);
      const failure = error && `${error.signal ?? `status ${error.code}`}: ${stderr.slice(0, 300)}`;
      resolve({ stdout, stderr, failure, timedOut: error?.killed === true && error.code === null });
    });
  });
}

/** Node's interpreter is the reference, as its optimizers have faults too. */
function runInNode(script) {
  return execute(process.execPath, ['--max-opt=0', script]);
}

/** Two modes share a snapshot. */
const isNewer = (file, other) => fs.statSync(file, { throwIfNoEntry: false })?.mtimeMs > fs.statSync(other).mtimeMs;

async function runInMode(bin, mode, script) {
  const { flags, args } = MODES[mode];
  const file = flags.includes('--require-snapshot') ? `${script}.jsnap` : script;
  if (file !== script && !isNewer(file, script)) {
    const build = ['build', script, '-o', file, '--train', 'train', '--compress', 'none'];
    const { failure } = await execute(path.join(bin, 'jsc-aot'), build);
    if (failure) return { failure: `jsc-aot: ${failure}` };
  }
  const result = await execute(path.join(bin, 'jsrun'), ['--allow-natives-syntax', ...flags, file, ...args]);
  const [, inMachineCode = 0, calls = 0] = /(\d+) of (\d+) calls in machine code/.exec(result.stderr) ?? [];
  return { ...result, inMachineCode: Number(inMachineCode), calls: Number(calls) };
}

module.exports = { MODES, runInNode, runInMode };
