// A histogram of how long the event loop takes to come round.
'use strict';

const { validateBoolean, validateInteger } = require('internal/base/validators');
const { loopMetrics } = require('internal/loop/event-loop');
const { Counts } = require('internal/perf_hooks/histogram/counts');
const { Histogram, shapeOf, wrapCounts } = require('internal/perf_hooks/histogram/histogram');
const { globals: timers } = require('internal/timers/timers');

class ELDHistogram extends Histogram {
  /** @this {any} */
  enable() {
    if (this.$stopSampling !== undefined) return false;
    this.$stopSampling = this.$startSampling();
    return true;
  }

  /** @this {any} */
  disable() {
    if (this.$stopSampling === undefined) return false;
    this.$stopSampling();
    this.$stopSampling = undefined;
    return true;
  }

  [Symbol.dispose]() {
    this.disable();
  }
}

/** Gives a function that records the time since it was last called. @param {Counts} counts @param {() => number} clock */
function sampler(counts, clock) {
  /** @type {number | undefined} */
  let last;
  return () => {
    const time = clock();
    if (last !== undefined) counts.record(Math.max(Math.round((time - last) * 1e6), 1));
    last = time;
  };
}

/** @param {{resolution?: number, samplePerIteration?: boolean}} options */
function monitorEventLoopDelay(options = {}) {
  shapeOf(options);
  const { resolution = 10, samplePerIteration = false } = options;
  validateInteger(resolution, 'options.resolution', 1);
  validateBoolean(samplePerIteration, 'options.samplePerIteration');
  const counts = new Counts(shapeOf({ lowest: samplePerIteration ? 1 : 1000, ...options }));
  const histogram = /** @type {any} */ (wrapCounts(ELDHistogram, counts));
  histogram.$startSampling = () => {
    if (samplePerIteration) {
      const sample = sampler(counts, () => $system.now() - loopMetrics.idle);
      loopMetrics.onTurn.add(sample);
      return () => loopMetrics.onTurn.delete(sample);
    }
    const timer = timers.setInterval(sampler(counts, $system.now), Math.min(resolution, 2 ** 31 - 1)).unref();
    return () => timers.clearInterval(timer);
  };
  return histogram;
}

module.exports = { monitorEventLoopDelay };
