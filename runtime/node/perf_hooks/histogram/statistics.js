// What can be computed from the buckets of one histogram, or of two.
'use strict';

const { binomialQuantile, normalTails, studentCritical, studentTails } = require('internal/perf_hooks/histogram/distributions');

/** @typedef {import('./counts').Bucket} Bucket */

/** @template {object} T @param {T} fields @returns {T} */
const bare = (fields) => Object.assign(Object.create(null), fields);

/** @param {Bucket[]} buckets @param {(value: number) => number} term */
const sumOf = (buckets, term) => buckets.reduce((sum, { middle, count }) => sum + count * term(middle), 0);

/** @param {Bucket[]} buckets */
function momentsOf(buckets) {
  const count = sumOf(buckets, () => 1);
  const mean = sumOf(buckets, (value) => value) / count;
  /** @param {number} power */
  const central = (power) => sumOf(buckets, (value) => (value - mean) ** power) / count;
  const variance = central(2);
  return {
    count,
    mean,
    stddev: Math.sqrt(variance),
    sampleVariance: (variance * count) / (count - 1),
    skewness: count >= 3 && variance > 0 ? central(3) / variance ** 1.5 : 0,
    kurtosis: count >= 4 && variance > 0 ? central(4) / variance ** 2 - 3 : 0,
  };
}

/** @param {Bucket[]} buckets @param {number} rank From one. */
function valueAtRank(buckets, rank) {
  let seen = 0;
  return (buckets.find(({ count }) => (seen += count) >= rank) ?? buckets.at(-1))?.high ?? 0;
}

/** @param {Bucket[]} buckets @param {number} percent */
const percentileOf = (buckets, percent) => valueAtRank(buckets, Math.round((percent / 100) * sumOf(buckets, () => 1)));

/** Each step halves the distance to 100. @param {Bucket[]} buckets */
function percentileLadder(buckets) {
  const total = sumOf(buckets, () => 1);
  /** @type {Map<number, number>} */
  const ladder = new Map();
  let [percent, seen] = [0, 0];
  for (const { low, count } of buckets) {
    seen += count;
    for (; percent <= (100 * seen) / total; percent += (100 - percent) / 2) {
      ladder.set(percent, low);
      if (seen === total) break;
    }
  }
  return ladder.set(100, buckets.at(-1)?.low ?? 0);
}

/** Counts by upper bound. @param {Bucket[]} buckets @param {number} bound @param {(bound: number) => number} next */
function regroup(buckets, bound, next) {
  /** @type {Map<number, number>} */
  const groups = new Map();
  for (const { low, count } of buckets) {
    for (; low > bound; bound = next(bound)) groups.set(bound, groups.get(bound) ?? 0);
    groups.set(bound, (groups.get(bound) ?? 0) + count);
  }
  return groups;
}

/** @param {Bucket[]} buckets @param {number} confidence */
function meanInterval(buckets, confidence) {
  const { count, mean, sampleVariance } = momentsOf(buckets);
  const margin = count < 2 ? NaN : studentCritical(confidence, count - 1) * Math.sqrt(sampleVariance / count);
  return bare({ mean, lower: mean - margin, upper: mean + margin });
}

/** @param {Bucket[]} buckets @param {number} percent @param {number} confidence */
function percentileInterval(buckets, percent, confidence) {
  /** @param {number} level */
  const rank = (level) => binomialQuantile(level, sumOf(buckets, () => 1), percent / 100);
  const tail = (1 - confidence) / 2;
  return bare({
    value: percentileOf(buckets, percent),
    lower: valueAtRank(buckets, rank(tail)),
    upper: valueAtRank(buckets, rank(1 - tail) + 1),
  });
}

/** @param {Bucket[]} left @param {Bucket[]} right @param {number} confidence */
function welchTest(left, right, confidence) {
  const sides = [momentsOf(left), momentsOf(right)];
  const [first, second] = sides.map(({ sampleVariance, count }) => sampleVariance / count);
  const error = Math.sqrt(first + second);
  if (!(error > 0)) return bare({ tStatistic: 0, degreesOfFreedom: 0, pValue: 1, confidenceInterval: bare({ lower: 0, upper: 0 }) });
  const freedom = error ** 4 / (first ** 2 / (sides[0].count - 1) + second ** 2 / (sides[1].count - 1));
  const difference = sides[0].mean - sides[1].mean;
  const margin = studentCritical(confidence, freedom) * error;
  return bare({
    tStatistic: difference / error,
    degreesOfFreedom: freedom,
    pValue: studentTails(difference / error, freedom),
    confidenceInterval: bare({ lower: difference - margin, upper: difference + margin }),
  });
}

/** @param {Bucket[]} left @param {Bucket[]} right */
function cohensD(left, right) {
  const [first, second] = [momentsOf(left), momentsOf(right)];
  const squares = first.stddev ** 2 * first.count + second.stddev ** 2 * second.count;
  const pooled = Math.sqrt(squares / (first.count + second.count - 2));
  return pooled > 0 ? (first.mean - second.mean) / pooled : 0;
}

/** The statistics that depend only on the order of values. @param {Bucket[]} left @param {Bucket[]} right */
function compareRanks(left, right) {
  const [m, n] = [sumOf(left, () => 1), sumOf(right, () => 1)];
  const values = Map.groupBy([...left, ...right.map((bucket) => ({ ...bucket, count: -bucket.count }))], ({ low }) => low);
  let [seenLeft, seenRight, wins, ties, distance] = [0, 0, 0, 0, 0];
  for (const [, same] of [...values].sort(([a], [b]) => a - b)) {
    const [here, there] = [1, -1].map((sign) => same.reduce((sum, { count }) => sum + Math.max(sign * count, 0), 0));
    wins += here * (seenRight + there / 2);
    ties += (here + there) ** 3 - (here + there);
    seenLeft += here;
    seenRight += there;
    distance = Math.max(distance, Math.abs(seenLeft / m - seenRight / n) || 0);
  }
  const spread = Math.sqrt(((m * n) / 12) * (m + n + 1 - ties / ((m + n) * (m + n - 1))));
  const zScore = spread > 0 ? (wins - (m * n) / 2) / spread : 0;
  const mannWhitney = bare({ uStatistic: wins, zScore, pValue: normalTails(zScore) });
  return { distance, mannWhitney, dominance: m * n > 0 ? (2 * wins) / (m * n) - 1 : 0 };
}

module.exports = { cohensD, compareRanks, meanInterval, momentsOf, percentileInterval, percentileLadder, percentileOf, regroup, welchTest };
