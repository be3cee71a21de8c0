// A small loop's first turn is built before it, and a short loop is unrolled.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { optimize, stays } = require('./fixtures/harness.js');

// Hoisting cannot move these loads: the test that guards them has two live sides.
function scaled(values, settings) {
  let sum = 0;
  for (let i = 0; i < values.length; i++) {
    if (typeof settings !== 'object' || settings === null) return -1;
    sum += values[i] * settings.factor;
  }
  return sum;
}
const loop = optimize(scaled, [[1, 2], { factor: 2 }], [[1], 'none']).loop;
loop.lacks('Load', 'IsType[null|array|object]');
assert.strictEqual(loop.exits('another shape'), 0);
stays(scaled, [[1, 2, 3], { factor: 3 }], 18);
stays(scaled, [[], 'none'], 0);
stays(scaled, [[4], 'none'], -1);

// A variable that starts undefined is unboxed from the second turn on.
function lastHalf(count) {
  let half;
  let sum = 0.5;
  for (let i = 0; i < count; i++) {
    half = i / 2 + 0.25;
    sum += half;
  }
  return [sum, half];
}
optimize(lastHalf, [3]).loop.lacks('BoxFloat64');
stays(lastHalf, [2], [1.5, 0.75]);
stays(lastHalf, [0], [0.5, undefined]);

function sumOf(...values) {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}
const perimeter = (a, b, c) => sumOf(a, b, c);
const unrolled = optimize(perimeter, [1, 2, 3]).lacks('Allocate', 'Phi');
assert.strictEqual(unrolled.count('CheckedAdd'), 2);
stays(perimeter, [3, 4, 5], 12);

// The first turn does not write the field, but the others do.
function doubles(box, count) {
  let sum = 0;
  for (let i = 0; i < count; i++) {
    sum += box.value;
    if (i > 0) box.value *= 2;
  }
  return sum;
}
optimize(doubles, [{ value: 1 }, 3]);
stays(doubles, [{ value: 1 }, 5], 16);

// Each turn writes the cell that the last has read, under another name.
function chase(one, other, count) {
  let seen = 0;
  for (let i = 0; i < count; i++) {
    seen += one[0];
    other[0] = i + 10;
  }
  return seen;
}
optimize(chase, [[1], [2], 3]);
const shared = [1];
stays(chase, [shared, shared, 3], 22);
