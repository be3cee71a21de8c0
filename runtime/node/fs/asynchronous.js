// The callback and promise forms of the operations. What was done at once is reported in the next turn.
'use strict';

const { Buffer } = require('buffer');
const { validateBuffer, validateFunction, validateObject } = require('internal/base/validators');
const { ASYNCHRONOUS, Pending } = require('internal/fs/waiting');
const { completeAs } = require('internal/loop/event-loop');

/** @typedef {(...args: any[]) => unknown} Operation It gives its result, or a Pending. */

const DEFAULT_READ_BYTES = 16384;

/** A wrong argument is thrown to the caller; anything else goes to the callback. @param {unknown} thrown */
function isMisuse(thrown) {
  const error = /** @type {{syscall?: string, code: string} | undefined} */ (thrown);
  return error?.syscall === undefined && /^ERR_(INVALID_|OUT_OF_RANGE|INCOMPATIBLE)/.test(`${error?.code}`);
}

/** @param {unknown} error @param {unknown} result @param {unknown} data Follows the result, if there is any. */
function callbackArguments(error, result, data) {
  if (data !== undefined) return [error, error ? 0 : result, data];
  return error || result === undefined ? [error] : [null, result];
}

/** @param {Operation} operation @param {unknown[]} args @param {Function} callback @param {unknown} [data] */
function callBack(operation, args, callback, data) {
  let error = null;
  let outcome;
  try {
    outcome = $apply(operation, undefined, args);
  } catch (thrown) {
    if (isMisuse(thrown)) throw thrown;
    error = thrown;
  }
  if (!(outcome instanceof Pending)) completeAs('FSREQCALLBACK', callback, callbackArguments(error, outcome, data));
  else outcome.run((failure, result) => $apply(callback, undefined, callbackArguments(failure, result, data)));
}

/** Removes it from the arguments. @param {unknown[]} args @returns {Function} */
function takeCallback(args, name = 'cb') {
  while (args.length > 1 && args[args.length - 1] === undefined) args.length--;
  const callback = args[args.length - 1];
  validateFunction(callback, name);
  args.length--;
  return /** @type {Function} */ (callback);
}

/** @param {Operation} operation @param {unknown[]} args @returns {Promise<any>} */
function promiseOf(operation, args) {
  const promise = $newPromise();
  try {
    const outcome = $apply(operation, undefined, args);
    if (!(outcome instanceof Pending)) completeAs('FSREQPROMISE', $resolvePromise, [promise, outcome]);
    else outcome.run((error, result) => (error ? $rejectPromise(promise, error) : $resolvePromise(promise, result)));
  } catch (error) {
    completeAs('FSREQPROMISE', $rejectPromise, [promise, error]);
  }
  return promise;
}

/**
 * The operations of a module, with the slow ones fixed to a form.
 * @param {{briefOperations?: object, slowOperations?: Record<string, Function>}[]} modules
 * @param {import('internal/fs/waiting').Form} form
 * @returns {Record<string, Operation>}
 */
function operationsOf(modules, form) {
  /** @type {Record<string, Operation>} */
  const operations = $create(null);
  for (const { briefOperations, slowOperations = {} } of modules) {
    Object.assign(operations, briefOperations);
    for (const [name, slow] of Object.entries(slowOperations)) {
      operations[name] = (first, second, third, fourth, fifth) => slow(form, first, second, third, fourth, fifth);
    }
  }
  return operations;
}

const modules = [require('internal/fs/contents'), require('internal/fs/metadata'), require('internal/fs/folders')];

/** The buffer, then the rest of what readSync takes. @param {any[]} args @returns {unknown[]} */
function readArguments(args) {
  if (ArrayBuffer.isView(args[0])) return args;
  if (args.length > 1) validateBuffer(args[0]);
  const options = args[0] ?? {};
  validateObject(options, 'options');
  return [options.buffer === undefined ? Buffer.alloc(DEFAULT_READ_BYTES) : options.buffer, options];
}

module.exports = {
  asynchronous: operationsOf(modules, ASYNCHRONOUS),
  blocking: operationsOf(modules, undefined),
  callBack,
  promiseOf,
  readArguments,
  takeCallback,
};
