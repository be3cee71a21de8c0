// process.emitWarning, and the listener that prints warnings.
'use strict';

const { invalidArgType } = require('internal/errors');
const { process } = require('internal/process/object');
const { validateString } = require('internal/validators');

/** @param {any} warning @param {any} [type] @param {any} [code] @param {any} [origin] */
process.emitWarning = function emitWarning(warning, type, code, origin) {
  /** @type {Record<string, any>} */
  let options = { type, code, ctor: origin };
  if (typeof type === 'object' && type !== null) options = type;
  else if (typeof type === 'function') options = { ...options, type: undefined, code: undefined, ctor: type };
  else if (typeof code === 'function') options = { ...options, code: undefined, ctor: code };
  if (options.type !== undefined) validateString(options.type, 'type');
  if (options.code !== undefined) validateString(options.code, 'code');

  let error = warning;
  if (typeof warning === 'string') {
    error = new Error(warning);
    error.name = options.type || 'Warning';
    if (options.code !== undefined) error.code = options.code;
    if (typeof options.detail === 'string') error.detail = options.detail;
    Error.captureStackTrace(error, options.ctor ?? emitWarning);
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

process.on('warning', (/** @type {any} */ warning) => {
  if (!(warning instanceof Error) || process.env.NODE_NO_WARNINGS === '1') return;
  const { code, detail } = /** @type {any} */ (warning);
  const traced = process.traceProcessWarnings || (process.traceDeprecation && warning.name === 'DeprecationWarning');
  const text = traced ? warning.stack : `${warning.name}: ${warning.message}`;
  const lines = `(node:${process.pid}) ${code ? `[${code}] ` : ''}${text}${typeof detail === 'string' ? `\n${detail}` : ''}`;
  require('internal/stdio').write(2, `${lines}\n`);
});
