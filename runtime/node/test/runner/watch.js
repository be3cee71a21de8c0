// Watch mode. A change to a test file runs that file again; a change to any other module in the folder runs them all.
'use strict';

const fs = require('fs');
const { findFiles } = require('internal/test/runner/files');
const { AbortController } = require('internal/web/abort');
const { globals: timers } = require('internal/timers/timers');
const { dirname, join, resolve } = require('path');

const QUIET_MILLISECONDS = 200;

/**
 * Gives the modules that have changed, in batches, until the signal.
 * @param {string[]} folders
 * @param {AbortSignal} signal
 * @returns {() => Promise<string[]>}
 */
function watchFolders(folders, signal) {
  /** @type {Set<string>} */
  const changed = new Set();
  let wake = () => {};
  /** @type {unknown} */
  let timer;
  for (const folder of folders) {
    fs.watch(folder, { recursive: true, signal }, (/** @type {string} */ _, /** @type {string} */ name) => {
      if (!/\.([cm]?[jt]s|json)$/.test(name)) return;
      changed.add(join(folder, name));
      timers.clearTimeout(timer);
      timer = timers.setTimeout(() => wake(), QUIET_MILLISECONDS);
    });
  }
  signal.addEventListener('abort', () => wake());
  return async () => {
    if (changed.size === 0 && !signal.aborted) await new Promise((done) => (wake = () => done(undefined)));
    const paths = [...changed];
    changed.clear();
    return paths;
  };
}

/**
 * @param {import('./options').Run} job
 * @param {import('../events-stream').TestsStream} stream
 * @param {(files: string[], signal: AbortSignal) => Promise<unknown>} runFiles
 */
async function watchAndRun({ choice, settings: { cwd }, signal = new AbortController().signal }, stream, runFiles) {
  let files = findFiles(choice, cwd);
  const outside = files.map((file) => dirname(resolve(cwd, file))).filter((folder) => !`${folder}/`.startsWith(`${cwd}/`));
  const nextChanges = watchFolders([cwd, ...outside], signal);
  for (;;) {
    await runFiles(files, signal);
    stream.send('test:watch:drained', undefined);
    const changed = await nextChanges();
    if (signal.aborted) return;
    const all = findFiles(choice, cwd);
    const edited = all.filter((file) => changed.includes(resolve(cwd, file)));
    files = edited.length === changed.length ? edited : all;
    stream.send('test:watch:restarted', undefined);
  }
}

module.exports = { watchAndRun };
