// What every histogram can tell.
'use strict';

const { mapOf } = require('internal/base/collections');
const { customInspect, defineMembers } = require('internal/base/define');
const { illegalConstructor, invalidArgType, invalidState, invalidThis, outOfRange } = require('internal/base/errors');
const { missingFunctions } = require('internal/base/unsupported');
const { validateArray, validateInteger, validateNumber, validateObject } = require('internal/base/validators');
const { Counts } = require('internal/perf_hooks/histogram/counts');
const statistics = require('internal/perf_hooks/histogram/statistics');

/** The least value of an empty histogram. */
const INT64_MAX = 2n ** 63n - 1n;

/** @param {any} histogram @param {string} [name] If it is an argument. @returns {Counts} */
function countsOf(histogram, name) {
  if (histogram?.$counts !== undefined) return histogram.$counts;
  throw name ? invalidArgType(name, 'Histogram', histogram) : invalidThis('Histogram');
}

/** @param {unknown} histogram @param {string} [name] */
const bucketsOf = (histogram, name) => countsOf(histogram, name).buckets();

/** @param {number} percent */
function checkPercent(percent, name = 'percentile') {
  validateNumber(percent, name);
  if (!(percent > 0 && percent <= 100)) throw outOfRange(name, '> 0 && <= 100', percent);
  return percent;
}

/** @param {number} fraction @param {string} name */
function checkFraction(fraction, name) {
  validateNumber(fraction, name);
  if (!(fraction > 0 && fraction < 1)) throw outOfRange(name, '> 0 && < 1', fraction);
  return fraction;
}

/** @param {{confidence?: number}} options */
function confidenceOf(options = {}) {
  validateObject(options, 'options');
  return checkFraction(options.confidence ?? 0.95, 'options.confidence');
}

/** @param {Histogram} histogram */
function summaryOf(histogram) {
  const { count, mean, stddev, skewness, kurtosis } = statistics.momentsOf(bucketsOf(histogram));
  const { min, max } = histogram;
  return { min, max, mean, exceeds: countsOf(histogram).totals.exceeds, stddev, skewness, kurtosis, count };
}

class Histogram {
  constructor() {
    throw illegalConstructor();
  }

  get countBigInt() {
    return BigInt(countsOf(this).totals.count);
  }

  get exceedsBigInt() {
    return BigInt(countsOf(this).totals.exceeds);
  }

  get min() {
    return Number(this.minBigInt);
  }

  get minBigInt() {
    return BigInt(bucketsOf(this)[0]?.low ?? INT64_MAX);
  }

  get max() {
    return bucketsOf(this).at(-1)?.high ?? 0;
  }

  get maxBigInt() {
    return BigInt(this.max);
  }

  get percentiles() {
    return statistics.percentileLadder(bucketsOf(this));
  }

  get percentilesBigInt() {
    return mapOf([...this.percentiles].map(([percent, value]) => [percent, BigInt(value)]));
  }

  /** @param {number} percent */
  percentile(percent) {
    return statistics.percentileOf(bucketsOf(this), checkPercent(percent));
  }

  /** @param {number} percent */
  percentileBigInt(percent) {
    return BigInt(this.percentile(percent));
  }

  /** @param {number[]} percents */
  percentilesAt(percents) {
    validateArray(percents, 'percentiles');
    const buckets = bucketsOf(this);
    const sorted = percents.map((percent, index) => checkPercent(percent, `percentiles[${index}]`)).sort((a, b) => a - b);
    return mapOf(sorted.map((percent) => [percent, statistics.percentileOf(buckets, percent)]));
  }

  /** @param {number} percent @param {object} [options] */
  percentileCI(percent, options) {
    return statistics.percentileInterval(bucketsOf(this), checkPercent(percent), confidenceOf(options));
  }

  /** @param {object} [options] */
  meanCI(options) {
    return statistics.meanInterval(bucketsOf(this), confidenceOf(options));
  }

  /** @param {number} value */
  countAt(value) {
    validateNumber(value, 'value');
    return value < 0 ? 0 : countsOf(this).countAt(value);
  }

  /** @param {number} value */
  cdf(value) {
    validateNumber(value, 'value');
    const below = bucketsOf(this).reduce((sum, { low, count }) => (low <= value ? sum + count : sum), 0);
    return below && below / countsOf(this).totals.count;
  }

  /** @param {number} value */
  ccdf(value) {
    return 1 - this.cdf(value);
  }

  /** @param {number} step */
  linearBuckets(step) {
    validateInteger(step, 'stepSize', 1);
    return statistics.regroup(bucketsOf(this), step, (bound) => bound + step);
  }

  /** @param {number} first @param {number} base */
  logBuckets(first, base) {
    validateInteger(first, 'firstBucket', 1);
    validateNumber(base, 'base');
    if (!(base > 1)) throw outOfRange('base', '> 1', base);
    return statistics.regroup(bucketsOf(this), first, (bound) => Math.max(Math.floor(bound * base), bound + 1));
  }

  /** @param {number} target */
  burnRate(target) {
    return countsOf(this).totals.ewmaErrorRate / (1 - checkFraction(target, 'sloTarget'));
  }

  /** @param {Histogram} other */
  ksTest(other) {
    return statistics.compareRanks(bucketsOf(this), bucketsOf(other, 'other')).distance;
  }

  /** @param {Histogram} other */
  mannWhitneyTest(other) {
    return statistics.compareRanks(bucketsOf(this), bucketsOf(other, 'other')).mannWhitney;
  }

  /** @param {Histogram} other */
  cliffsD(other) {
    return statistics.compareRanks(bucketsOf(this), bucketsOf(other, 'other')).dominance;
  }

  /** @param {Histogram} other @param {object} [options] */
  welchTest(other, options) {
    return statistics.welchTest(bucketsOf(this), bucketsOf(other, 'other'), confidenceOf(options));
  }

  /** @param {Histogram} other */
  cohensD(other) {
    return statistics.cohensD(bucketsOf(this), bucketsOf(other, 'other'));
  }

  reset() {
    countsOf(this).reset();
  }

  snapshot() {
    return wrapCounts(Histogram, countsOf(this).copy());
  }

  /** @param {Histogram} earlier */
  diff(earlier) {
    const [now, then] = [countsOf(this), countsOf(earlier, 'other')];
    if (now.totals.resetCount !== then.totals.resetCount) {
      throw invalidState('Values were removed from the histogram after other was taken');
    }
    const difference = new Counts(now.shape);
    difference.merge(now, 1);
    difference.merge(then, -1);
    return wrapCounts(Histogram, difference);
  }

  toJSON() {
    const { count, ewmaMean, ewmaStddev, ewmaErrorRate } = countsOf(this).totals;
    const percentiles = Object.fromEntries(this.percentiles);
    return Object.assign({ count }, summaryOf(this), { ewmaMean, ewmaStddev, ewmaErrorRate, percentiles });
  }

  /** @param {number | null} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    if (depth !== null && depth < 0) return `[${this.constructor.name}]`;
    return `Histogram ${inspect({ ...summaryOf(this), percentiles: this.percentiles }, options)}`;
  }
}

/** @param {string} names @param {(histogram: Histogram) => Record<string, number>} read */
function defineGetters(names, read) {
  for (const name of names.split(' ')) {
    const members = {
      /** @returns {number} */
      get [name]() {
        return read(/** @type {any} */ (this))[name];
      },
    };
    defineMembers(Histogram.prototype, members, false);
  }
}
defineGetters('count exceeds ewmaMean ewmaStddev ewmaErrorRate resetCount', (histogram) => countsOf(histogram).totals);
defineGetters('mean stddev skewness kurtosis', (histogram) => statistics.momentsOf(bucketsOf(histogram)));
defineMembers(Histogram.prototype, missingFunctions('histogram', 'export qrde'), false);

/** @template {Histogram} T @param {{prototype: T}} Kind @param {Counts} counts @returns {T} */
function wrapCounts(Kind, counts) {
  const histogram = Object.create(Kind.prototype);
  histogram.$counts = counts;
  const folder = 'record' in Kind.prototype ? 'recordable' : 'histogram';
  histogram.$clone = () => [`internal/perf_hooks/histogram/${folder}`, 'revive', [counts.shape, counts.memory]];
  return histogram;
}

/** @param {ConstructorParameters<typeof Counts>} parts */
const revive = (parts) => wrapCounts(Histogram, new Counts(...parts));

/** @param {any} value @param {string} name @param {number} least */
function toInteger(value, name, least) {
  if (typeof value !== 'bigint') validateInteger(value, name, least);
  else if (value < least || value > INT64_MAX) throw outOfRange(name, `>= ${least} && <= ${INT64_MAX}`, value);
  return Number(value);
}

/** @param {Record<string, any>} options @returns {import('./counts').Shape} */
function shapeOf(options) {
  validateObject(options, 'options');
  const { lowest = 1, highest = Number.MAX_SAFE_INTEGER, figures = 3, halfLife = 0, threshold = 0 } = options;
  const least = toInteger(lowest, 'options.lowest', 1);
  validateInteger(figures, 'options.figures', 1, 5);
  validateNumber(halfLife, 'options.halfLife', 0);
  validateNumber(threshold, 'options.threshold', 0);
  return { lowest: least, highest: toInteger(highest, 'options.highest', 2 * least), figures, halfLife, threshold };
}

module.exports = { Histogram, countsOf, revive, shapeOf, toInteger, wrapCounts };
