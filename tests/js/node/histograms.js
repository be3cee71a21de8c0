// Modes: default
// The figures are Node's.
const assert = require('assert');
const { PerformanceObserver, createHistogram, createSlidingWindowHistogram, eventLoopUtilization, monitorEventLoopDelay } = require('perf_hooks');

const near = (actual, expected) => assert.ok(Math.abs(actual / expected - 1) < 1e-9, `${actual} is not ${expected}`);
function histogramOf(values, options) {
  const histogram = createHistogram(options);
  for (const value of values) histogram.record(value);
  return histogram;
}

const wide = histogramOf([1, 5, 5000, 123456789n]);
assert.deepStrictEqual([wide.min, wide.max, wide.mean, wide.percentile(60)], [1, 123469823, 30860516, 5]);
assert.deepStrictEqual([...wide.percentiles], [[0, 1], [50, 5], [75, 5000], [87.5, 123404288], [100, 123404288]]);
assert.strictEqual(histogramOf([5, 20000], { highest: 100 }).exceeds, 1);
assert.throws(() => wide.record(-1), { code: 'ERR_OUT_OF_RANGE' });

const first = histogramOf([1, 2, 2, 5, 9, 10, 30, 31, 100, 100], { halfLife: 3, threshold: 20 });
const second = histogramOf([3, 4, 5, 50, 200, 300]);
near(first.ewmaStddev, 42.56423161308786);
near(first.meanCI().upper, 56.875471860287895);
near(first.welchTest(second).pValue, 0.27198534616325354);
near(first.mannWhitneyTest(second).pValue, 0.414906538757822);
assert.deepStrictEqual({ ...first.percentileCI(90, { confidence: 0.8 }) }, { value: 100, lower: 31, upper: 100 });
assert.deepStrictEqual([...first.linearBuckets(25)], [[25, 6], [50, 2], [75, 0], [100, 2]]);

const recent = createSlidingWindowHistogram({ chunks: 2, recordsPerChunk: 2 });
assert.deepStrictEqual([1, 2, 3, 4, 5].map((value) => (recent.record(value), recent.snapshot().min)), [1, 1, 1, 1, 3]);

assert.deepStrictEqual(eventLoopUtilization(), { idle: 0, active: 0, utilization: 0 });
const delay = monitorEventLoopDelay({ resolution: 1 });
assert.deepStrictEqual([delay.enable(), delay.enable()], [true, false]);
let collections = 0;
const observer = new PerformanceObserver((list) => (collections += list.getEntriesByType('gc').length));
observer.observe({ type: 'gc' });
const poll = setInterval(() => {
  globalThis.garbage = Array.from({ length: 1e5 }, () => ({}));
  if (delay.count === 0 || collections === 0 || eventLoopUtilization().idle === 0) return;
  clearInterval(poll);
  assert.ok(delay.min > 0 && eventLoopUtilization().utilization < 1);
}, 20);
