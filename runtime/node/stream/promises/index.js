// node:stream/promises.
'use strict';

const { validateBoolean } = require('internal/base/validators');
const watch = require('internal/stream/finished').finished;
const { isIterable, runPipeline } = require('internal/stream/pipeline');
const { isNodeStream, isWebStream } = require('internal/stream/status');

/** @param {any} value */
const isOptions = (value) =>
  typeof value === 'object' &&
  !isNodeStream(value) &&
  !isIterable(value) &&
  !isWebStream(value) &&
  !isWebStream(value?.writable);

/** @param {...any} stages */
function pipeline(...stages) {
  return new Promise((resolve, reject) => {
    const options = isOptions(stages.at(-1)) ? stages.pop() : undefined;
    runPipeline(
      stages,
      (/** @type {unknown} */ error, /** @type {unknown} */ value) => (error ? reject(error) : resolve(value)),
      options,
    );
  });
}

/** @param {unknown} stream @param {any} [options] @returns {Promise<void>} */
function finished(stream, options) {
  if (options?.cleanup) validateBoolean(options.cleanup, 'cleanup');
  return new Promise((resolve, reject) => {
    const unwatch = watch(stream, options, (/** @type {unknown} */ error) => {
      if (options?.cleanup) unwatch();
      if (error) reject(error);
      else resolve();
    });
  });
}

module.exports = { finished, pipeline };
