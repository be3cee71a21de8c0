// Runs a script of generated programs in Node, and in each mode of jsrun.
'use strict';

const { execFile } = require('node:child_process');
const path = require('node:path');

/** The options of jsrun, and the arguments of fixtures/driver.js. */
const MODES = {
  'no-opt': { flags: ['--no-opt'], args: [] },
  optimized: { flags: ['--verify'], args: ['natives', 'optimize'] },
  'stress-opt': { flags: ['--stress=opt'], args: ['natives'] },
  'stress-deopt': { flags: ['--stress=deopt'], args: ['natives'] },
  'stress-gc': { flags: ['--stress=gc'], args: ['natives', 'optimize'] },
  snapshot: { flags: ['--require-snapshot'], args: ['natives'] },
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

async function runInMode(bin, mode, script) {
  let file = script;
  if (mode === 'snapshot') {
    file = `${script}.jsnap`;
    const args = ['build', script, '-o', file, '--train', 'train', '--compress', 'none'];
    const { failure } = await execute(path.join(bin, 'jsc-aot'), args);
    if (failure) return { failure: `jsc-aot: ${failure}` };
  }
  const { flags, args } = MODES[mode];
  const result = await execute(path.join(bin, 'jsrun'), ['--allow-natives-syntax', ...flags, file, ...args]);
  const [, inMachineCode = 0, calls = 0] = /(\d+) of (\d+) calls in machine code/.exec(result.stderr) ?? [];
  return { ...result, inMachineCode: Number(inMachineCode), calls: Number(calls) };
}

module.exports = { MODES, runInNode, runInMode };
