// Each method must do to a dense array what it does through a proxy, which takes the generic path.
const assert = require('node:assert');
const random = require('../fixtures/random.js')(1);

const pool = [0, -0, 1, 2.5, NaN, 'a', `${'ab'.repeat(20)}c`, undefined, null, true, 7n, {}, [1, 2]];
const value = () => pool[random(pool.length)];
const values = (limit) => Array.from({ length: random(limit) }, value);
const index = () => random(90) - 30;
const operations = {
  push: () => values(12),
  pop: () => [],
  shift: () => [],
  unshift: () => values(12),
  splice: () => [index(), random(6), ...values(6)].slice(0, 1 + random(9)),
  slice: () => [index(), index()].slice(0, random(3)),
  concat: () => values(4),
  reverse: () => [],
  fill: () => [value(), index(), index()],
  indexOf: () => [value(), index()].slice(0, 1 + random(2)),
  lastIndexOf: () => [value(), index()].slice(0, 1 + random(2)),
  includes: () => [value(), index()].slice(0, 1 + random(2)),
  join: () => [['', '-', ', ', undefined][random(4)]],
};
const names = Object.keys(operations);
const same = (left, right) =>
  left.length === right.length &&
  [...left.keys()].every((i) => i in left === i in right && Object.is(left[i], right[i]));

const dense = [];
const target = [];
const generic = new Proxy(target, {});
for (let step = 0; step < 500; step++) {
  if (random(8) === 0) {
    const hole = random(40);
    delete dense[hole];
    delete target[hole];
  }
  const name = names[random(names.length)];
  const args = operations[name]();
  const actual = dense[name](...args);
  const expected = generic[name](...args);
  assert.ok(Array.isArray(actual) ? same(actual, expected) : Object.is(actual, expected), `${name} at step ${step}`);
  assert.ok(same(dense, target), `after ${name} at step ${step}`);
}

const cyclic = [1];
cyclic.push(cyclic, 2);
assert.strictEqual(cyclic.join(), '1,,2');
assert.throws(() => Object.freeze([1]).push(2), TypeError);
assert.deepStrictEqual(
  (function () {
    return Array.prototype.slice.call(arguments, 1);
  })(1, 2, 3),
  [2, 3],
);

const shrinking = [1, 2, 3];
assert.strictEqual(shrinking.indexOf(3, { valueOf: () => (shrinking.length = 0) }), -1);

class Stack extends Array {}
assert.ok(Stack.of(1, 2).slice(1) instanceof Stack);

const heir = Object.setPrototypeOf(new Array(2), Object.assign(Object.create(Array.prototype), { 1: 'inherited' }));
assert.strictEqual(heir.indexOf('inherited'), 1);
assert.strictEqual(heir.pop(), 'inherited');
