'use strict';

const { invalidArgType } = require('internal/base/errors');
const { validateFunction, validateObject } = require('internal/base/validators');
const { isObserved, recordEntry } = require('internal/perf_hooks/timeline');

/** @param {Function} timed @param {{histogram?: any}} options */
function timerify(timed, options = {}) {
  validateFunction(timed, 'fn');
  validateObject(options, 'options');
  const { histogram } = options;
  if (histogram !== undefined && (histogram?.$counts === undefined || typeof histogram.record !== 'function')) {
    throw invalidArgType('options.histogram', 'RecordableHistogram', histogram);
  }
  /** @this {unknown} @param {...unknown} args */
  function timerified(...args) {
    const start = $system.now();
    const finish = () => {
      const duration = $system.now() - start;
      histogram?.record(Math.ceil(duration * 1e6));
      if (isObserved('function')) Object.assign(recordEntry(timed.name, 'function', start, duration, args), args);
    };
    const result = new.target ? $construct(timed, args, timed) : $apply(timed, this, args);
    if (!new.target && typeof result?.finally === 'function') return result.finally(finish);
    finish();
    return result;
  }
  Object.defineProperty(timerified, 'length', { value: timed.length, enumerable: true });
  return Object.defineProperty(timerified, 'name', { value: `timerified ${timed.name}`, enumerable: true });
}

module.exports = { timerify };
