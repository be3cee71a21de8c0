// Histograms that a program fills.
'use strict';

const { Counts } = require('internal/perf_hooks/histogram/counts');
const { Histogram, countsOf, shapeOf, toInteger, wrapCounts } = require('internal/perf_hooks/histogram/histogram');

class RecordableHistogram extends Histogram {
  /** @param {number | bigint} value */
  record(value) {
    countsOf(this).record(toInteger(value, 'val', 0));
  }

  /** @this {any} */
  recordDelta() {
    const now = $system.now();
    if (this.$lastDelta !== undefined) countsOf(this).record(Math.round((now - this.$lastDelta) * 1e6));
    this.$lastDelta = now;
  }

  /** Adds the samples that a stall of this length kept from being taken. @param {number | bigint} value @param {number | bigint} expectedInterval */
  recordCorrected(value, expectedInterval) {
    const [longest, interval] = [toInteger(value, 'val', 0), toInteger(expectedInterval, 'expectedInterval', 1)];
    const counts = countsOf(this);
    counts.record(longest);
    if (longest > counts.shape.highest) return;
    for (let missed = longest - interval; missed >= interval; missed -= interval) counts.adjust(missed, 1);
  }

  /** @param {Histogram} other */
  subtract(other) {
    countsOf(this).merge(countsOf(other, 'other'), -1);
    countsOf(this).noteRemoval();
  }

  /** @param {Histogram} other */
  add(other) {
    countsOf(this).merge(countsOf(other, 'other'), 1);
  }
}

const createHistogram = (options = {}) => wrapCounts(RecordableHistogram, new Counts(shapeOf(options)));

/** @param {ConstructorParameters<typeof Counts>} parts */
const revive = (parts) => wrapCounts(RecordableHistogram, new Counts(...parts));

module.exports = { createHistogram, revive };
