// The errors of system calls. Natives report one as its negative number.
'use strict';

const { mapOf } = require('internal/base/collections');

/** @type {Map<number, [string, string]>} */
const errors = new Map();
const table = $system.errorTable();
for (let i = 0; i < table.length; i += 3) errors.set(table[i], [table[i + 1], table[i + 2]]);

const errorMap = () => mapOf(errors);

/** The code and the description. @param {number} errno @returns {[string, string]} */
const describeErrno = (errno) =>
  errors.get(errno) ?? [`Unknown system error ${errno}`, `Unknown system error ${errno}`];

/** @param {string} code @returns {number} */
const errnoOf = (code) => table[table.indexOf(code) - 1];

/**
 * As fs words them: "ENOENT: no such file or directory, open 'x'".
 * @param {number} errno
 * @param {string} syscall
 * @param {string | Uint8Array} [path]
 * @param {string | Uint8Array} [dest]
 * @returns {Error & Record<string, any>}
 */
function fileError(errno, syscall, path, dest) {
  const { 0: code, 1: description } = describeErrno(errno);
  let message = `${code}: ${description}, ${syscall}`;
  if (path !== undefined) message += ` '${path}'`;
  if (dest !== undefined) message += ` -> '${dest}'`;
  const error = /** @type {any} */ (new $Error(message));
  error.errno = errno;
  error.code = code;
  error.syscall = syscall;
  if (path !== undefined) error.path = `${path}`;
  if (dest !== undefined) error.dest = `${dest}`;
  return error;
}

/**
 * Passes a native's result on, or throws its error.
 * @template T
 * @param {T | number} result
 * @param {string} syscall
 * @param {string | Uint8Array} [path]
 * @param {string | Uint8Array} [dest]
 * @returns {T}
 */
function checked(result, syscall, path, dest) {
  if (typeof result === 'number' && result < 0) throw fileError(result, syscall, path, dest);
  return /** @type {T} */ (result);
}

/** As streams and processes word them: "write EPIPE". @param {number} errno @param {string} syscall */
function errnoError(errno, syscall) {
  const code = describeErrno(errno)[0];
  return /** @type {Error & Record<string, any>} */ (
    Object.assign(new $Error(`${syscall} ${code}`), { errno, code, syscall })
  );
}

/**
 * Node's SystemError, which has a code of its own and the system's in `info`.
 * @param {string} code @param {string} prefix
 * @param {{code: string, message: string, errno: number, syscall: string, path?: string}} info
 */
function systemError(code, prefix, info) {
  const { errno, syscall, path } = info;
  const message = `${prefix}: ${syscall} returned ${info.code} (${info.message})${path === undefined ? '' : ` ${path}`}`;
  const error = require('internal/base/errors').codedError(Error, code, message, { info, errno, syscall });
  if (path !== undefined) error.path = path;
  return Object.defineProperty(error, 'name', { value: 'SystemError', writable: true, configurable: true });
}

module.exports = { checked, describeErrno, errnoError, errnoOf, errorMap, fileError, systemError };
