// Runs the benchmarks on jsrun and on a peer, one after the other, and prints their times side by side.
'use strict';

const { execFileSync } = require('node:child_process');
const { readdirSync } = require('node:fs');
const path = require('node:path');
const { parseArgs } = require('node:util');

const USAGE = `Usage: bench/run [--engine COMMAND] [--peer COMMAND] [PREFIX...]
Runs the benchmarks whose path, such as for-in/one-shape.js, starts with a prefix. Fails if the answers differ.`;

/** @typedef {{name: string, size: number, ms: number, answer?: string}} Result */

/**
 * @param {string} command
 * @param {string} file
 * @returns {Result[]}
 */
function run(command, file) {
  const [program, ...options] = command.split(' ');
  const output = execFileSync(program, [...options, path.join(__dirname, file)], { encoding: 'utf8' });
  return output.trim().split('\n').map((line) => JSON.parse(line));
}

/** @param {string} name @param {...string | number} figures */
function printRow(name, ...figures) {
  console.log(name.padEnd(56) + figures.map((figure) => String(figure).padStart(12)).join(''));
}

/** @param {string} engine @param {string} peer @param {string[]} files */
function compare(engine, peer, files) {
  printRow('benchmark', 'size', 'jsrun ms', 'peer ms', 'speed-up');
  const logRatios = [];
  for (const file of files) {
    const peerResults = run(peer, file);
    for (const [i, ours] of run(engine, file).entries()) {
      const theirs = peerResults[i];
      const ratio = theirs.ms / ours.ms;
      logRatios.push(Math.log(ratio));
      const name = `${path.dirname(file)}: ${ours.name}`;
      printRow(name, ours.size, ours.ms.toFixed(3), theirs.ms.toFixed(3), ratio.toFixed(2));
      if (ours.answer === theirs.answer) continue;
      console.error(`${name}: jsrun answers ${ours.answer}, the peer ${theirs.answer}`);
      process.exitCode = 1;
    }
  }
  printRow('geometric mean', '', '', '', Math.exp(logRatios.reduce((a, b) => a + b) / logRatios.length).toFixed(2));
}

const { values, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    engine: { type: 'string', default: path.relative('.', path.join(__dirname, '../build/bin/jsrun')) },
    peer: { type: 'string', default: 'node' },
    help: { type: 'boolean' },
  },
});
const files = readdirSync(__dirname, { recursive: true, encoding: 'utf8' })
  .filter((file) => /^[^/]+\/[^/]+\.js$/.test(file))
  .filter((file) => positionals.length === 0 || positionals.some((prefix) => file.startsWith(prefix)))
  .sort();
if (values.help || files.length === 0) {
  console.log(USAGE);
  process.exitCode = values.help ? 0 : 2;
} else {
  compare(values.engine, values.peer, files);
}
