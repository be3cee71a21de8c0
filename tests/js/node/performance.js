'use strict';
const assert = require('node:assert/strict');
const { PerformanceObserver, performance } = require('node:perf_hooks');

performance.mark('from', { startTime: 2 });
performance.mark('to', { startTime: 5 });
assert.equal(performance.measure('span', 'from', 'to').duration, 3);
assert.deepEqual(
  performance.getEntriesByType('mark').map((mark) => mark.name),
  ['from', 'to'],
);

const add = performance.timerify(function add(a, b) {
  return this.base + a + b;
});
assert.deepEqual([add.name, add.length], ['timerified add', 2]);
assert.throws(() => performance.timerify(1), { code: 'ERR_INVALID_ARG_TYPE' });
assert.throws(() => performance.timerify(add, { histogram: {} }), { code: 'ERR_INVALID_ARG_TYPE' });

class Cleanup {
  finally() {
    assert.fail('an instance is no promise');
  }
}

require('../fixtures/complete.js')(async () => {
  const observer = new PerformanceObserver(() => {});
  observer.observe({ entryTypes: ['function'] });
  assert.equal(add.call({ base: 1 }, 2, 3), 6);
  assert.ok(new (performance.timerify(Cleanup))() instanceof Cleanup);
  assert.throws(performance.timerify(JSON.parse), SyntaxError);
  const later = performance.timerify(async function later() {
    return 'awaited';
  })();
  const [sum, ...others] = observer.takeRecords();
  assert.deepEqual([sum.name, sum.entryType, sum.detail, sum[0], sum[1]], ['add', 'function', [2, 3], 2, 3]);
  assert.deepEqual([others.length, others[0].name], [1, 'Cleanup']);
  assert.equal(await later, 'awaited');
  assert.equal(observer.takeRecords()[0].name, 'later');
  assert.deepEqual(performance.getEntriesByType('function'), []);
  observer.disconnect();
});

const givenDetail = { nested: [1] };
const { detail: keptDetail } = new PerformanceMark('with detail', { detail: givenDetail });
assert.deepEqual(keptDetail, givenDetail);
assert.notEqual(keptDetail, givenDetail);
