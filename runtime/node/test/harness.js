// The tree that `test()` adds to in this process, and its ties to the process: stray errors, signals, and the end.
'use strict';

const { bareFailure, inspectAnyway } = require('internal/test/failure');
const { commandLineSettings } = require('internal/test/settings');
const { readArguments } = require('internal/test/tree/options');
const { identityOf } = require('internal/test/tree/report');
const { Root } = require('internal/test/tree/root');
const { locationOfCall, running } = require('internal/test/tree/runnable');
const { Suite, Test } = require('internal/test/tree/test');
const { globals: timers, timeToNextTimer } = require('internal/timers/timers');
const { relative } = require('path');

const NOTHING_LEFT = 'Promise resolution is still pending but the event loop has already resolved';

/** @type {Root | undefined} */
let processRoot;

/** @param {Root} root @param {any} error @param {string} event */
function blame(root, error, event) {
  const culprit = running.getStore();
  if (culprit && !culprit.isFinished) return culprit.interrupt(bareFailure(error, event));
  const text = error instanceof Error ? `${error}` : inspectAnyway(error);
  const start = 'generated asynchronous activity after the test ended. This activity created the error';
  if (culprit) {
    const { file = '', line, column } = culprit.location;
    const place = `${culprit.label} at ${relative(root.settings.cwd, file)}:${line}:${column}`;
    const end = `and would have caused the test to fail, but instead triggered an ${event} event.`;
    root.diagnostics.push(`Error: ${place} ${start} "${text}" ${end}`);
  } else {
    root.diagnostics.push(`Error: A resource ${start} "${text}" which triggered an ${event} event, caught by the test runner.`);
  }
  root.isSuccess = false;
  return undefined;
}

/** Ends the run at a signal. @param {Root} root @param {() => unknown} end */
function interruptRun(root, end) {
  /** @param {Test} test @returns {Test[]} */
  const innermost = (test) => (test.active.size > 0 ? [...test.active].flatMap(innermost) : [test]);
  if (root.active.size > 0) root.emit('test:interrupted', { tests: innermost(root).map(identityOf) });
  root.isHalted = true;
  root.isSuccess = false;
  root.settings.forceExit = true;
  root.cancelSubtests(NOTHING_LEFT).then(end);
}

/**
 * Makes it the tree that tests are declared in, until it has ended.
 * @param {Root} root
 * @param {() => Promise<unknown> | void} conclude Called after the summary.
 */
function adopt(root, conclude) {
  processRoot = root;
  let isEnding = false;
  const end = async () => {
    if (isEnding) return;
    isEnding = true;
    await root.runAfterHooks();
    for (const [event, listener] of Object.entries(listeners)) process.off(event, listener);
    root.close();
    await conclude();
  };
  /** @returns {void} */
  const onIdleLoop = () => {
    // A subtest may wait for a timer that does not hold the process.
    const wait = [...root.active].some((test) => test.active.size > 0) ? timeToNextTimer() : -1;
    if (wait >= 0 && wait < Infinity) return void timers.setTimeout(() => {}, wait + 1);
    // What is cancelled here may leave something else hanging, so the loop gets another turn.
    timers.setImmediate(() => {});
    for (const hook of root.activeHooks) hook.interrupt(bareFailure(NOTHING_LEFT, 'cancelledByParent'));
    return void root.cancelSubtests(NOTHING_LEFT).then(end);
  };
  const listeners = {
    uncaughtException: (/** @type {unknown} */ error) => blame(root, error, 'uncaughtException'),
    unhandledRejection: (/** @type {unknown} */ error) => blame(root, error, 'unhandledRejection'),
    beforeExit: onIdleLoop,
  };
  for (const [event, listener] of Object.entries(listeners)) process.on(event, listener);
  // `after` hooks may be what lets the process end, so they do not wait for that.
  root.onIdle = () => {
    if (root.hooks.after.length === 0 && !root.settings.forceExit) return;
    timers.setImmediate(() => root.active.size === 0 && (root.settings.forceExit ? end() : root.runAfterHooks()));
  };
  return end;
}

/** Sets the exit status, and with `--test-force-exit` exits. @param {Root} root @param {Promise<unknown>} [written] */
async function concludeProcess(root, written) {
  if (!root.isSuccess) process.exitCode = 1;
  await root.tearDown?.();
  root.sink.finish();
  await written;
  if (root.settings.forceExit) process.exit();
}

/** For a file that is run as a program, by the user or by a runner. */
function startForEntry() {
  const settings = commandLineSettings();
  const file = process.argv[1];
  const { stream, written } = settings.isIsolated
    ? { stream: require('internal/test/runner/wire').sinkToParent, written: undefined }
    : require('internal/test/reporters/connect').connectReporters();
  const root = new Root(settings, stream, file);
  adopt(root, () => concludeProcess(root, written));
  const setUp = settings.isIsolated ? undefined : require('internal/test/global-setup').startGlobalSetup(root);
  Promise.resolve(setUp).then(() => root.open());
  return root;
}

/** @returns {Test} */
function currentParent() {
  const culprit = running.getStore();
  return culprit?.owner ?? processRoot ?? startForEntry();
}

/** @param {'test' | 'suite'} type @param {unknown[]} args @param {object} overrides @param {Function} callee */
function declare(type, args, overrides, callee) {
  const options = readArguments(args, overrides, locationOfCall(callee));
  const parent = currentParent();
  const test = parent.add(type === 'suite' ? Suite : Test, options);
  // To await these would keep the suite, or the file, from being loaded to its end.
  return parent.isSuite && (parent.parent || parent.root.isLoadingFiles) ? Promise.resolve() : test.done.promise;
}

module.exports = { adopt, concludeProcess, currentParent, declare, interruptRun };
