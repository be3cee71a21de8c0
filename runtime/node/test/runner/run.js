// Runs test files, each in a process of its own or all in this one.
'use strict';

const { bareFailure } = require('internal/test/failure');
const { TestsStream } = require('internal/test/events-stream');
const { importFromFolder, startGlobalSetup } = require('internal/test/global-setup');
const { adopt } = require('internal/test/harness');
const { FileTest } = require('internal/test/runner/file-test');
const { findFiles } = require('internal/test/runner/files');
const { readRunOptions } = require('internal/test/runner/options');
const { toCommandLine } = require('internal/test/settings');
const { Root } = require('internal/test/tree/root');
const { running } = require('internal/test/tree/runnable');
const { Test } = require('internal/test/tree/test');
const { resolve } = require('path');
const { pathToFileURL } = require('url');

/** @typedef {import('./options').Run} Run */

/** The options that are the runner's own, or that it passes on in its own words. The second group takes a value. */
const NOT_FOR_CHILDREN =
  /^--(?:(?:test|watch|watch-preserve-output|test-(?:only|force-exit|randomize))|((?:experimental-)?test-(?:concurrency|global-setup|isolation|name-pattern|random-seed|reporter|reporter-destination|rerun-failures|shard|skip-pattern|tag-filter|timeout)|eval|print)(=.*)?)$|^(-e|-p)$/s;

function inheritedOptions() {
  const kept = [];
  const words = process.execArgv;
  for (let i = 0; i < words.length; i++) {
    const match = NOT_FOR_CHILDREN.exec(words[i]);
    if (match === null) kept.push(words[i]);
    else if ((match[1] && !match[2]) || match[3]) i++;
  }
  return kept;
}

/** @param {Root} root @param {string} file */
const optionsFor = (root, file) => ({ name: file, location: { line: 1, column: 1, file: resolve(root.settings.cwd, file) } });

/** @param {Root} root @param {string[]} files @param {Run} job */
async function runInChildren(root, files, job) {
  const busyWorkers = new Set();
  const common = [...inheritedOptions(), ...toCommandLine(job.settings), ...job.execArgv];
  root.concurrency = job.concurrency;
  for (const file of files) {
    const launch = { args: [...common, file, ...job.argv], env: job.env ?? process.env, busyWorkers };
    root.enqueue(new FileTest(root, { ...optionsFor(root, file), timeout: Infinity, signal: job.signal }, launch));
  }
  root.open();
  await root.subtestsFinished();
}

/** @param {Root} root @param {string[]} files @param {Run} job */
async function runHere(root, files, job) {
  process.env.NODE_TEST_WORKER_ID = '1';
  job.signal?.addEventListener('abort', () => root.cancelSubtests());
  for (const file of files) {
    const options = optionsFor(root, file);
    const { lastId } = root;
    root.entryFile = options.location.file;
    try {
      await running.run(undefined, () => importFromFolder(pathToFileURL(root.entryFile).href));
      if (root.lastId === lastId) root.add(Test, options);
    } catch (error) {
      root.add(Test, { ...options, only: root.runsOnly || undefined }).interrupt(bareFailure(error, 'testCodeFailure', `${error}`));
    }
  }
  root.isLoadingFiles = false;
  root.open();
  await root.subtestsFinished();
}

/**
 * One pass over the files, up to the summary.
 * @param {Root} root
 * @param {string[]} files
 * @param {Run} job
 * @param {() => Promise<unknown>} [prepare]
 */
async function runFiles(root, files, job, prepare) {
  if (job.isolation === 'process') {
    await prepare?.();
    await runInChildren(root, files, job);
    return root.close();
  }
  const { promise, resolve: conclude } = Promise.withResolvers();
  const end = adopt(root, () => conclude(undefined));
  root.isLoadingFiles = true;
  await prepare?.();
  await runHere(root, files, job);
  if (!job.ownsProcess) await end();
  return promise;
}

/**
 * @param {Run} job
 * @param {TestsStream} stream
 * @returns {{root: Root, finished: Promise<unknown>}}
 */
function startRun(job, stream) {
  const root = new Root(job.settings, stream);
  const files = findFiles(job.choice, job.settings.cwd);
  const prepare = async () => {
    await job.setup?.(stream);
    if (job.globalSetupPath) await startGlobalSetup(root, job.globalSetupPath);
  };
  if (!job.watch) return { root, finished: runFiles(root, files, job, prepare) };
  const { watchAndRun } = require('internal/test/runner/watch');
  /** @param {string[]} changed @param {AbortSignal} signal */
  const pass = (changed, signal) => runFiles(new Root(job.settings, stream), changed, { ...job, isolation: 'process', signal });
  return { root, finished: prepare().then(() => watchAndRun(job, stream, pass)) };
}

/** @param {Record<string, any>} options */
function run(options = {}) {
  const job = readRunOptions(options);
  const stream = new TestsStream();
  if (process.env.NODE_TEST_CONTEXT !== undefined && job.isolation === 'process') {
    process.emitWarning('node:test run() is being called recursively within a test file. skipping running files.');
    job.choice = { files: [] };
  }
  const { root, finished } = startRun(job, stream);
  finished.then(() => root.tearDown?.()).then(() => stream.finish(), (error) => stream.destroy(error));
  return stream;
}

module.exports = { run, startRun };
