// Arrays, typed arrays and strings: bounds checks, their removal, and what leaves a loop.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

const at = (array, index) => array[index];
assert.strictEqual(optimize(at, [[1, 2], 1]).exits('out of bounds'), 1);
exits(at, [[1, 2], -1], undefined, 'out of bounds');

const holey = (array, index) => array[index];
optimize(holey, [new Array(2), 0]);
stays(holey, [[1], 5], undefined);

function sum(array) {
  let total = 0;
  for (let i = 0; i < array.length; i++) total += array[i];
  return total;
}
const { loop } = optimize(sum, [[1, 2, 3]]);
loop.has('LoadIndexed').lacks('Load');
assert.strictEqual(loop.exits('out of bounds') + loop.exits('another shape'), 0);
stays(sum, [[4, 5, 6]], 15);
exits(sum, [new Array(1)], NaN, 'not a 32-bit integer');

function shrinking(array) {
  let total = 0;
  for (let i = 0; i < array.length; i++) total += array[i] + array.pop();
  return total;
}
optimize(shrinking, [Array.from({ length: 40 }, () => 1)]).loop.has('Load');
stays(shrinking, [[1, 2, 3, 4]], 10);

function fromBelow(array, first) {
  let last;
  for (let i = first; i < array.length; i++) last = array[i];
  return last;
}
assert.strictEqual(optimize(fromBelow, [[1, 2], 0]).loop.exits('out of bounds'), 1);
exits(fromBelow, [[1, 2], -1], 2, 'out of bounds');

function fourthIfAny(one, other, side, turns = 9) {
  const array = side ? one : other;
  let total = 0;
  for (let i = 0; i < turns && array.length > 3; i++) {
    total += array[3];
    // With a loop inside, it is not peeled.
    while (total > 5) total -= 2;
  }
  return total;
}
assert.strictEqual(
  optimize(fourthIfAny, [[0, 0, 0, 1], [], true], [[], [], false]).loop.count('Load'),
  1,
  'the element stays behind the test of the length',
);
stays(fourthIfAny, [[1], [], true], 0);

const table = new Uint8Array(256).map((_, index) => 255 - index);
const lookUp = (code) => table[code & 255];
assert.strictEqual(optimize(lookUp, [1]).exits('out of bounds'), 0);
stays(lookUp, [-1], 0);

const clamp = (bytes, value) => ((bytes[0] = value), bytes[0]);
optimize(clamp, [new Uint8ClampedArray(1), 1]).has('StoreIndexed');
stays(clamp, [new Uint8ClampedArray(1), 300], 255);
stays(clamp, [new Uint8ClampedArray(1), 2.5], 2);

const stack = (array, value) => (array.push(value), array.push(value), array.pop(), array);
optimize(stack, [[], 1]).has('StoreIndexed');
stays(stack, [[7], 8], [7, 8]);

function countSpaces(text) {
  let count = 0;
  for (let i = 0; i < text.length; i++) count += text[i] === ' ' || text.charCodeAt(i) === 9 ? 1 : 0;
  return count;
}
optimize(countSpaces, ['a b\t']).has('CodeUnitAt').lacks('Call', 'CallHelper', 'StrictEqual');
stays(countSpaces, ['€ '.repeat(20) + 'x\t'.repeat(20)], 40);

// The test for an integer lets no hole through either.
const firstPlusOne = (array, index) => array[index] + 1;
assert.strictEqual(optimize(firstPlusOne, [[1], 0]).exits('element is missing'), 0);
exits(firstPlusOne, [new Array(1), 0], NaN, 'not a 32-bit integer');

const twice = (array, index) => array[index] * array[index];
assert.strictEqual(optimize(twice, [[2, 3], 1]).count('LoadIndexed'), 1);
stays(twice, [[4, 5], 0], 16);

function forwarded(array, index, value) {
  array[index] = value;
  return array[index];
}
optimize(forwarded, [[1, 2], 1, 3]).lacks('LoadIndexed');
stays(forwarded, [[1, 2], 0, 7], 7);

function acrossStore(array, other, index, otherIndex) {
  const before = array[index];
  other[otherIndex] = before + 1;
  return array[index] - before;
}
assert.strictEqual(optimize(acrossStore, [[1], [2], 0, 0]).count('LoadIndexed'), 2);
const shared = [5];
stays(acrossStore, [shared, shared, 0, 0], 1);

// An index that was in bounds is below the largest int32.
const nextIndex = (array, index) => (array[index] ? index + 1 : 0);
optimize(nextIndex, [[0, 1], 0], [[0, 1], 1]).lacks('CheckedAdd');
stays(nextIndex, [[0, 0, 1], 2], 3);

// A choice among shapes lets no hole through, so it needs no test of its own.
class Circle { area() { return 3; } }
class Square { side = 2; area() { return 4; } }
const areaAt = (shapes, index) => shapes[index].area();
const shapes = [new Circle(), new Square()];
shapes[3] = 0;
optimize(areaAt, [shapes, 0], [shapes, 1]).lacks('CheckNotHole');
stays(areaAt, [shapes, 1], 4);
assert.throws(() => areaAt(shapes, 2), /undefined/);
