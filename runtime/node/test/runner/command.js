// `jsrun --test`.
'use strict';

const { invalidArgValue } = require('internal/base/errors');
const { program } = require('internal/module/program');
const { setScriptArgument } = require('internal/process/arguments');
const { ENTRY_KINDS } = require('internal/process/options');
const { importFromFolder } = require('internal/test/global-setup');
const { concludeProcess, interruptRun } = require('internal/test/harness');
const { connectReporters } = require('internal/test/reporters/connect');
const { findFiles } = require('internal/test/runner/files');
const { readRunOptions } = require('internal/test/runner/options');
const { startRun } = require('internal/test/runner/run');
const { commandLineSettings, isGiven, numberOf, valuesOf } = require('internal/test/settings');

function shardOption() {
  const text = valuesOf('--test-shard').at(-1);
  if (text === undefined) return undefined;
  const parts = /^(\d+)\/(\d+)$/.exec(text);
  if (parts === null) throw invalidArgValue('--test-shard', text, 'must be in the form of <index>/<total>');
  return { index: Number(parts[1]), total: Number(parts[2]) };
}

/** @param {string} message @param {number} status */
function refuse(message, status) {
  $system.writeAll(2, `${message}\n`);
  process.exit(status);
}

/** @param {number} kind Of the entry, which is the first pattern. @param {string} entry @param {() => void} runPreloads */
function runTestCommand(kind, entry, runPreloads) {
  if (kind > ENTRY_KINDS.standardInput) refuse('jsrun: either --test or --eval can be used, not both', 9);
  setScriptArgument(() => (kind === ENTRY_KINDS.file ? entry : undefined));
  /** @type {string[]} */
  const globPatterns = process.argv.slice(1);
  const job = readRunOptions({
    globPatterns,
    shard: shardOption(),
    concurrency: numberOf('--test-concurrency') || true,
    isolation: [...valuesOf('--experimental-test-isolation'), ...valuesOf('--test-isolation')].at(-1),
    globalSetupPath: valuesOf('--test-global-setup').at(-1),
    watch: isGiven('--watch'),
  });
  job.settings = { ...commandLineSettings(), isIsolated: false };
  const isLiteral = globPatterns.length > 0 && !globPatterns.some((pattern) => /[*?[{(]/.test(pattern));
  if (isLiteral && findFiles({ globPatterns }, job.settings.cwd).length === 0) {
    refuse(`Could not find '${globPatterns.join(', ')}'`, 1);
  }
  job.ownsProcess = true;
  job.setup = async () => {
    // Preloads belong to the processes in which the program's code runs.
    if (job.isolation === 'process' && !job.globalSetupPath) return;
    runPreloads();
    for (const preload of program.importPreloads) await importFromFolder(preload);
  };
  const { stream, written } = connectReporters();
  const { root, finished } = startRun(job, stream);
  const conclude = () => concludeProcess(root, written);
  for (const signal of ['SIGINT', 'SIGTERM']) process.once(signal, () => interruptRun(root, () => job.watch && conclude()));
  finished.then(conclude);
}

module.exports = { runTestCommand };
