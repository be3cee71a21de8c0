// Runs generated modules. Only its text is used: it becomes part of a script that has the modules in base64.
'use strict';

const ARGUMENTS = [
  [0, 0n, 0],
  [1, -1n, 0.5],
  [-7, 2n ** 40n, -1e9],
  [0x7fffffff, 12345n, NaN],
];

/** Where an access is both unaligned and out of bounds, either may be named. */
const outcomeOf = (error) => (error instanceof WebAssembly.Exception ? 'thrown' : error.message.replace(/.*unaligned.*/, 'memory access out of bounds'));

function digestOf({ buffer }) {
  return new Int32Array(buffer).reduce((digest, word) => (Math.imul(digest, 31) + word) | 0, 0);
}

function call(exports, args) {
  let outcome;
  try {
    outcome = exports.run(...args);
  } catch (error) {
    outcome = outcomeOf(error);
  }
  return `${outcome} ${digestOf(exports.first)} ${digestOf(exports.second ?? exports.first)}`;
}

/** Every other instance is made, and has run, before the first look, so a snapshot has it. */
function drive(modules) {
  const start = ([seed, text]) => {
    const { exports } = new WebAssembly.Instance(new WebAssembly.Module(Buffer.from(text, 'base64')));
    return { exports, line: `${seed}: ${call(exports, ARGUMENTS[0])}` };
  };
  const early = modules.map((module, i) => (i % 2 === 0 ? start(module) : undefined));
  console.log(`${modules.length} modules`);
  modules.forEach((module, i) => {
    const { exports, line } = early[i] ?? start(module);
    console.log([line, ...ARGUMENTS.slice(1).map((args) => call(exports, args))].join('; '));
  });
}

module.exports = { drive };
