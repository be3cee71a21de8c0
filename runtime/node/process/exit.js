// How the process ends: by request, for want of work, or by an uncaught error.
'use strict';

const { codedError, invalidArgType } = require('internal/base/errors');
const { process } = require('internal/process/object');
const { validateFunction, validateInteger } = require('internal/base/validators');
const { thisThread } = require('internal/worker_threads/this-thread');

const NO_HANDLER = 6;
const HANDLER_FAILED = 7;

/** @type {number | undefined} */
let exitCode;
/** @type {Function | null} */
let captureCallback = null;
/** Newest first. @type {Function[]} */
let addedCaptures = [];

Object.defineProperty(process, 'exitCode', {
  get: () => exitCode,
  set(value) {
    if (value === undefined || value === null) {
      exitCode = undefined;
      return;
    }
    const code = typeof value === 'string' && value !== '' && !Number.isNaN(+value) ? +value : value;
    if (typeof code !== 'number' || (code | 0) !== code) validateInteger(code, 'code');
    exitCode = code | 0;
  },
  enumerable: true,
});

function announceExit() {
  if (process._exiting) return;
  process._exiting = true;
  process.emit('exit', exitCode ?? 0);
}

/** @param {number} [code] */
process.reallyExit = (code) => $system.exit(code ?? 0);

/** @param {number | string} [code] */
process.exit = (code) => {
  if (code !== undefined) process.exitCode = code;
  announceExit();
  process.reallyExit(exitCode ?? 0);
};

/** @param {Function | null} callback */
process.setUncaughtExceptionCaptureCallback = (callback) => {
  if (callback !== null && typeof callback !== 'function') throw invalidArgType('fn', ['Function', 'null'], callback);
  if (callback !== null && captureCallback !== null) {
    const message = '`process.setupUncaughtExceptionCapture()` was called while a capture callback was already active';
    throw codedError(Error, 'ERR_UNCAUGHT_EXCEPTION_CAPTURE_ALREADY_SET', message);
  }
  captureCallback = callback;
};
process.hasUncaughtExceptionCaptureCallback = () => captureCallback !== null;

/** @param {Function} callback */
process.addUncaughtExceptionCaptureCallback = (callback) => {
  validateFunction(callback, 'fn');
  addedCaptures = [callback, ...addedCaptures];
};

/** Tells whether the program takes the error. Test runners replace it. @param {unknown} error @param {boolean} fromPromise */
process._fatalException = (error, fromPromise) => {
  const origin = fromPromise ? 'unhandledRejection' : 'uncaughtException';
  process.emit('uncaughtExceptionMonitor', error, origin);
  if (captureCallback !== null) {
    captureCallback(error);
    return true;
  }
  if (addedCaptures.some((capture) => capture(error) === true)) return true;
  return Boolean(process.domain?._errorHandler(error) || process.emit('uncaughtException', error, origin));
};

$shared.quoteSyntaxError = (/** @type {import('internal/process/error-report').SyntaxLocation} */ location) =>
  require('internal/process/error-report').quoteSyntaxError(location);

/** @param {unknown} error */
const printError = (error) => $system.writeAll(2, require('internal/process/error-report').describeUncaught(error));

/** @param {unknown} error */
const report = (error) => (thisThread.reportUncaught ?? printError)(error);

/** Returns only if the program takes the error. @param {unknown} error @param {string} origin @returns {void} */
function handleUncaught(error, origin) {
  if (typeof process._fatalException !== 'function') {
    report(error);
    $system.exit(NO_HANDLER);
  }
  try {
    if (process._fatalException(error, origin === 'unhandledRejection')) return undefined;
  } catch (secondError) {
    report(secondError);
    $system.exit(thisThread.id === 0 ? HANDLER_FAILED : 1);
  }
  return exitBecauseOf(error);
}

/** @param {unknown} error @returns {never} */
function exitBecauseOf(error) {
  if (!process._exiting) exitCode = 1;
  try {
    announceExit();
  } catch {
    // The first error is the one to report.
  }
  report(error);
  require('internal/process/missing-parts').noteFatalError(error);
  return $system.exit(exitCode ?? 1);
}

const exitNow = () => $system.exit(exitCode ?? 0);

module.exports = { announceExit, exitBecauseOf, exitNow, handleUncaught };
