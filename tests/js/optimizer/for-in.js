// for-in by the enum cache.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

function total(object) {
  let sum = 0;
  for (const key in object) {
    if (Object.hasOwn(object, key)) sum += object[key];
  }
  return sum;
}
optimize(total, [{ a: 1, b: 2 }]).loop.has('LoadIndexed').lacks('CallHelper', 'CallPure[loadKeyed]');
stays(total, [{ x: 1, y: 2, z: 3 }], 6);
exits(total, [{ __proto__: { inherited: 8 }, own: 1 }], 1, 'another shape');

function keysWhileDeleting(object, doomed) {
  let keys = '';
  for (const key in object) {
    keys += key;
    delete object[doomed];
  }
  return keys;
}
optimize(keysWhileDeleting, [{ a: 1, b: 2 }, 'none']);
exits(keysWhileDeleting, [{ a: 1, b: 2, c: 3 }, 'b'], 'ac', 'another shape');

function values(object) {
  const found = [];
  for (const key in object) found.push(key, object[key]);
  return found;
}
optimize(values, [{ a: 1 }], [[1]], [{ __proto__: { p: 1 } }], [new Proxy({ a: 1 }, {})]);
stays(values, [{ __proto__: { a: 0, p: 1 }, a: 2, 7: 3 }], ['7', 3, 'a', 2, 'p', 1]);

// The loop's own object grows along the transitions that share its cache.
function keysWhileAdding(object, added) {
  let keys = '';
  for (const key in object) {
    object[added] = 0;
    keys += key + Object.keys(object).length;
  }
  return keys;
}
optimize(keysWhileAdding, [{ g: 1, h: 2 }, 'i']);
assert.strictEqual(keysWhileAdding({ j: 1, k: 2 }, 'l'), 'j3k3');

// Keys that no map holds for are not those of a value without a map.
function readAfterSwap(object, other) {
  let read;
  for (const key in object) {
    object = other;
    read = object[key];
  }
  return read;
}
assert.strictEqual(readAfterSwap({ __proto__: { p: 1 } }, true), undefined);
optimize(readAfterSwap, [{ a: 1 }, { a: 2 }], [{ __proto__: { p: 1 } }, { p: 3 }]);
assert.strictEqual(readAfterSwap({ __proto__: { p: 1 } }, false), undefined);
assert.throws(() => readAfterSwap([1], null), TypeError);

function ownsAny(object, other) {
  for (const key in object) if (Object.hasOwn(other, key)) return true;
  return false;
}
optimize(ownsAny, [[1], {}], [{ a: 1 }, { a: 2 }]);
assert.strictEqual(ownsAny([1], true), false);
assert.throws(() => ownsAny([1], undefined), TypeError);

// Where no enum cache serves, the test that a key is still there also finds its value, unless the body has changed that.
function bumped(object, bump) {
  const found = [];
  for (const key in object) {
    const before = object[key];
    if (bump) object[key] = before + 1;
    found.push(before, object[key]);
  }
  return found;
}
const heir = () => ({ __proto__: { inherited: 1 }, own: 2, 0: undefined });
optimize(bumped, [heir(), true], [heir(), false]).has('CallPure[peekKeyed]');
stays(bumped, [heir(), false], [undefined, undefined, 2, 2, 1, 1]);
stays(bumped, [heir(), true], [undefined, NaN, 2, 3, 1, 2]);

function countKeys(object) {
  let count = 0;
  for (const key in object) count += key.length;
  return count;
}
optimize(countKeys, [{ a: 1 }], [heir()]);
Object.prototype.extra = 1;
const withExtra = countKeys({ a: 1 });
delete Object.prototype.extra;
assert.strictEqual(withExtra, 6);
