const assert = require('node:assert');

function add(a, b, c) {
  return [this.base, a, b, c];
}
const bound = add.bind({ base: 0 }, 1).bind(null, 2);
assert.deepStrictEqual([bound.name, bound.length, bound(3)], ['bound bound add', 1, [0, 1, 2, 3]]);
assert.deepStrictEqual(Reflect.ownKeys(bound), ['length', 'name']);
assert.strictEqual(String(bound), 'function () { [native code] }');
assert.strictEqual(String([].map), 'function map() { [native code] }');
assert.strictEqual(Object.defineProperty(() => {}, 'name', { value: 'renamed' }).bind().name, 'bound renamed');

function inner() {
  return inner.caller;
}
function outer() {
  return inner();
}
assert.strictEqual(outer(), outer);
assert.throws(() => bound.caller, TypeError);

function withDefault(a = 0) {
  return a + arguments.callee;
}
assert.throws(withDefault, TypeError);

// A bound function keeps what its target had when it was bound.
function Pair(first, second) {
  this.both = [first, second];
}
const BoundPair = Pair.bind(null, 1);
Object.defineProperties(Pair, { name: { value: 'Other' }, length: { value: 9 } });
assert.deepStrictEqual([BoundPair.name, BoundPair.length, BoundPair.prototype], ['bound Pair', 1, undefined]);
assert.deepStrictEqual(new BoundPair(2).both, [1, 2]);
assert.strictEqual(Pair.bind(null, 1).length, 8);
