// process.emitWarning, and the listener that prints warnings.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { process } = require('internal/process/object');
const { options } = require('internal/process/options');
const { validateString } = require('internal/base/validators');

/** @param {any} warning @param {any} [type] @param {any} [code] @param {any} [origin] */
process.emitWarning = function emitWarning(warning, type, code, origin) {
  /** @type {Record<string, any>} */
  let given = { type, code, ctor: origin };
  if (typeof type === 'object' && type !== null) given = type;
  else if (typeof type === 'function') given = { ...given, type: undefined, code: undefined, ctor: type };
  else if (typeof code === 'function') given = { ...given, code: undefined, ctor: code };
  if (given.type !== undefined) validateString(given.type, 'type');
  if (given.code !== undefined) validateString(given.code, 'code');

  let error = warning;
  if (typeof warning === 'string') {
    error = new Error(warning);
    error.name = given.type || 'Warning';
    if (given.code !== undefined) error.code = given.code;
    if (typeof given.detail === 'string') error.detail = given.detail;
    Error.captureStackTrace(error, given.ctor ?? emitWarning);
  } else if (!(warning instanceof Error)) {
    throw invalidArgType('warning', ['Error', 'string'], warning);
  }
  const isDeprecation = error.name === 'DeprecationWarning';
  if (isDeprecation && process.noDeprecation) return;
  process.nextTick(() => {
    if (isDeprecation && process.throwDeprecation) throw error;
    process.emit('warning', error);
  });
};

/** Tells whether that worked. @param {string} file @param {string} text */
function appendTo(file, text) {
  try {
    require('fs').appendFileSync(file, text);
    return true;
  } catch {
    return false;
  }
}

process.on('warning', (/** @type {any} */ warning) => {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === '1') return;
  const { code, detail } = /** @type {any} */ (warning);
  if (process.noProcessWarnings || options.disabledWarnings.some((name) => name === code || name === warning.name))
    return;
  const traced = process.traceProcessWarnings || (process.traceDeprecation && warning.name === 'DeprecationWarning');
  const text = traced ? warning.stack : `${warning.name}: ${warning.message}`;
  const more = typeof detail === 'string' ? `${detail}\n` : '';
  const report = `(node:${process.pid}) ${code ? `[${code}] ` : ''}${text}\n${more}`;
  const file = options.warningsFile ?? process.env.NODE_REDIRECT_WARNINGS;
  if (!file || !appendTo(file, report)) require('internal/process/stdio').write(2, report);
});
