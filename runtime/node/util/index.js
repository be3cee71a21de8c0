// node:util.
'use strict';

const { defineHidden } = require('internal/base/define');
const { invalidArgType, outOfRange } = require('internal/base/errors');
const { format, formatWithOptions } = require('internal/inspect/format');
const { inspect } = require('internal/inspect/inspect');
const { defineLazy } = require('internal/base/lazy');
const { stripVTControlCharacters } = require('internal/util/text-width');
const debuglog = require('internal/util/debuglog');
const { isDeepStrictEqual, isPartialDeepStrictEqual } = require('internal/util/deep-equal');
const { callbackify, promisify } = require('internal/util/promisify');
const { validateAbortSignal, validateNumber, validateOneOf } = require('internal/base/validators');

/** @param {Function} Derived @param {Function} Base */
function inherits(Derived, Base) {
  if (Derived === undefined || Derived === null) throw invalidArgType('ctor', 'Function', Derived);
  if (Base === undefined || Base === null) throw invalidArgType('superCtor', 'Function', Base);
  if (Base.prototype === undefined) throw invalidArgType('superCtor.prototype', 'Object', Base.prototype);
  defineHidden(Derived, 'super_', Base);
  Object.setPrototypeOf(Derived.prototype, Base.prototype);
}

/** @returns {Map<number, [name: string, message: string]>} */
const getSystemErrorMap = () => require('internal/base/system-errors').errorMap();

/** @param {number} errno @param {number} part */
function describeSystemError(errno, part) {
  validateNumber(errno, 'err');
  if (errno >= 0 || !Number.isSafeInteger(errno)) throw outOfRange('err', 'a negative integer', errno);
  return getSystemErrorMap().get(errno)?.[part] ?? `Unknown system error ${errno}`;
}

/** @param {any} signal @param {unknown} resource @returns {Promise<unknown>} */
async function aborted(signal, resource) {
  validateAbortSignal(signal ?? null, 'signal');
  if (!$isObject(resource)) throw invalidArgType('resource', 'Object', resource);
  if (signal.aborted) return undefined;
  return new Promise((resolve) => signal.addEventListener('abort', resolve, { once: true, $unstoppable: true }));
}

module.exports = {
  _extend: (/** @type {object} */ target, /** @type {unknown} */ source) =>
    Object.assign(target, typeof source === 'object' ? source : undefined),
  aborted,
  callbackify,
  debug: debuglog,
  debuglog,
  deprecate: require('internal/util/deprecate'),
  diff: (/** @type {string | string[]} */ actual, /** @type {string | string[]} */ expected) =>
    require('internal/util/diff').diff(actual, expected),
  format,
  formatWithOptions,
  getCallSites: require('internal/util/call-sites').getCallSites,
  getSystemErrorMap,
  getSystemErrorName: (/** @type {number} */ errno) => describeSystemError(errno, 0),
  getSystemErrorMessage: (/** @type {number} */ errno) => describeSystemError(errno, 1),
  inherits,
  inspect,
  isArray: Array.isArray,
  isDeepStrictEqual,
  isPartialDeepStrictEqual,
  markPromiseAsHandled: (/** @type {Promise<unknown>} */ promise) => {
    promise.catch(() => {});
  },
  parseArgs: require('internal/util/parse-args'),
  parseEnv: require('internal/util/parse-env'),
  promisify,
  stripVTControlCharacters,
  styleText: require('internal/util/style-text'),
  toUSVString: (/** @type {unknown} */ text) => `${text}`.toWellFormed(),
  // With one thread, every signal can be transferred.
  transferableAbortController() {
    const controller = new (require('internal/web/abort').AbortController)();
    require('internal/worker_threads/signal-transfer').markTransferable(controller.signal);
    return controller;
  },
  /** @param {unknown} signal */
  transferableAbortSignal: (signal) => require('internal/worker_threads/signal-transfer').markTransferable(signal),
  types: require('util/types'),
  ...require('internal/web/encoding'),
  /** @param {string} name */
  convertProcessSignalToExitCode(name) {
    const { signals } = require('internal/constants/table');
    validateOneOf(name, 'signalCode', Object.keys(signals));
    return 128 + signals[name];
  },
  /** @param {number} errno @param {string} syscall @param {string} [detail] */
  _errnoException(errno, syscall, detail) {
    const error = require('internal/base/system-errors').errnoError(errno, syscall);
    if (detail) error.message += ` ${detail}`;
    return error;
  },
  /** @param {number} errno @param {string} syscall @param {string} address @param {number} [port] @param {string} [local] */
  _exceptionWithHostPort(errno, syscall, address, port, local) {
    const detail = `${address ?? ''}${port ? `:${port}` : ''}${local ? ` - Local (${local})` : ''}`;
    return Object.assign(module.exports._errnoException(errno, syscall, detail), { address }, port && { port });
  },
  ...require('internal/base/unsupported').missingFunctions('util', 'setTraceSigInt'),
};
defineLazy(module.exports, 'MIMEType', () => require('internal/util/mime').MIMEType);
defineLazy(module.exports, 'MIMEParams', () => require('internal/util/mime').MIMEParams);
defineLazy(module.exports, 'debounce', () => require('internal/util/pacing').debounce);
defineLazy(module.exports, 'throttle', () => require('internal/util/pacing').throttle);
