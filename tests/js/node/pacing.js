// util.debounce and util.throttle.
// Modes: default
const assert = require('assert');
const { debounce, throttle } = require('util');

const outcomes = async (promises) => (await Promise.allSettled(promises)).map((each) => each.value ?? each.reason.code);
const callWith = (paced, ...values) => outcomes(values.map((value) => paced(value)));
const echo = (value) => value;

require('../fixtures/complete.js')(async () => {
  assert.deepStrictEqual(await callWith(debounce(echo, 1), 1, 2, 3), [3, 3, 3]);
  assert.deepStrictEqual(await callWith(debounce(echo, 1, { leading: true }), 1, 2, 3), [1, 3, 3]);
  assert.deepStrictEqual(await callWith(debounce(echo, 1, { rejectOnCancel: true }), 1, 2), ['ABORT_ERR', 2]);
  assert.deepStrictEqual(await callWith(throttle(echo, 2, 1), 1, 2, 3), [1, 2, 3]);
  assert.deepStrictEqual(await callWith(throttle(echo, 9, 1, { concurrency: 1 }), 1, 2, 3), [1, 2, 3]);
  assert.deepStrictEqual(await callWith(throttle(echo, 1, 1e6, { overflow: 'drop' }), 1, 2), [1, 'ERR_THROTTLED']);

  const controller = new AbortController();
  const waiting = callWith(throttle(echo, 1, 1e6, { signal: controller.signal }), 1, 2);
  controller.abort();
  assert.deepStrictEqual(await waiting, [1, 'ABORT_ERR']);
});
