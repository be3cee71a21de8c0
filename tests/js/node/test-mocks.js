const assert = require('assert');
const { mock } = require('node:test');
const promises = require('timers/promises');

const add = mock.fn((a, b) => a + b, () => 0, { times: 1 });
add.mock.mockImplementationOnce(() => { throw new RangeError(); }, 2);
assert.deepStrictEqual([add(1, 2), add(1, 2), add.length], [0, 3, 2]);
assert.throws(add, RangeError);
assert.deepStrictEqual(add.mock.calls.map((call) => [call.arguments, call.result, call.error?.name]),
  [[[1, 2], 0, undefined], [[1, 2], 3, undefined], [[], undefined, 'RangeError']]);

const object = { value: 1, method() { return this.value; }, get double() { return 2; } };
mock.method(object, 'method');
mock.getter(object, 'double', () => 4);
const property = mock.property(object, 'value', 5);
assert.deepStrictEqual([object.method(), object.double, property.mock.accessCount()], [5, 4, 1]);
assert.strictEqual(object.method.mock.calls[0].this, object);
mock.reset();
assert.deepStrictEqual([object.method(), object.double, object.method.mock], [1, 2, undefined]);
assert.throws(() => mock.method(object, 'value'), { code: 'ERR_INVALID_ARG_VALUE' });

const real = setTimeout;
const fired = [];
mock.timers.enable({ now: 1000 });
setTimeout(() => fired.push('late'), 30);
clearTimeout(setTimeout(() => fired.push('cleared'), 1));
const interval = setInterval(() => fired.push('again'), 10);
setImmediate(() => fired.push('now'));
const slept = promises.setTimeout(25, 'slept');
mock.timers.tick(25);
clearInterval(interval);
mock.timers.runAll();
assert.deepStrictEqual([fired, Date.now(), new Date().getTime()], [['now', 'again', 'again', 'late'], 1030, 1030]);
mock.timers.reset();
assert.strictEqual(setTimeout, real);
process.exitCode = 1;
slept.then((value) => (process.exitCode = value === 'slept' ? 0 : 1));
