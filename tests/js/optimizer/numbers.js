// Speculation on numbers, folding, ranges, and values unboxed across loops.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

const add = (a, b) => a + b;
optimize(add, [1, 2]).has('CheckedAdd').lacks('CallHelper', 'Float64Add');
stays(add, [40, 2], 42);
exits(add, [0x7fffffff, 1], 2 ** 31, 'overflowed');
optimize(add).has('Float64Add').lacks('CheckedAdd');
stays(add, [0x7fffffff, 1], 2 ** 31);
exits(add, ['a', 1], 'a1', 'not a 32-bit integer');

const multiply = (a, b) => a * b;
optimize(multiply, [3, 4]).has('CheckedMultiply');
stays(multiply, [0, 5], 0);
exits(multiply, [0, -5], -0, 'minus zero');

const remainder = (a, b) => a % b;
optimize(remainder, [7, 4]).has('CheckedRemainder');
stays(remainder, [-7, 4], -3);
exits(remainder, [-8, 4], -0, 'minus zero');

const constant = () => (2 + 3) * 4 - (1 << 2);
optimize(constant, []).lacks('CheckedAdd', 'CheckedMultiply', 'Int32Add', 'Int32ShiftLeft');
stays(constant, [], 16);

const reduced = (a) => ((a & 255) * 8) % 16;
optimize(reduced, [3]).has('Int32ShiftLeft').lacks('CheckedMultiply', 'Int32Multiply', 'CheckedRemainder');
stays(reduced, [-1], 8);

const quarter = (a) => a / 4;
optimize(quarter, [0.5]).has('Float64Multiply').lacks('Float64Divide');
stays(quarter, [-0], -0);

const repeated = (a, b) => (a * b) ^ ((a * b) >> 1);
const numbered = optimize(repeated, [3, 5]);
assert.strictEqual(numbered.count('CheckedMultiply'), 1);
assert.strictEqual(numbered.exits('not a 32-bit integer'), 2);
stays(repeated, [3, 5], 8);

const wrapping = (a, b) => (a + b) | 0;
optimize(wrapping, [0x7fffffff, 1]).has('Int32Add').lacks('Float64Add', 'CheckedAdd');
stays(wrapping, [0x7fffffff, 2], 1 - 2 ** 31);

const decided = (a) => ((a & 7) < 8 ? 'small' : 'large');
optimize(decided, [3]).lacks('Branch', 'Int32Less');
stays(decided, [-1], 'small');

function harmonic(count) {
  let sum = 0;
  for (let i = 1; i < count; i++) sum += 1 / i;
  return sum;
}
optimize(harmonic, [5]).loop.has('Float64Add', 'Int32Add').lacks('BoxFloat64', 'BoxInt32', 'CheckedNumber', 'CheckedAdd');
stays(harmonic, [3], 1.5);

const geometry = (x, y) => Math.max(Math.floor(Math.sqrt(x * x + y * y)), Math.abs(Math.imul(x, 2)));
optimize(geometry, [3, 5]).has('Float64Sqrt', 'Float64Floor', 'Select').lacks('Call');
stays(geometry, [-3, 40], 40);

const round = (x) => Math.round(x);
optimize(round, [1.5]).lacks('Call');
stays(round, [0.49999999999999994], 0);
exits(round, [-0.25], -0, 'not a 32-bit integer');

const scaled = (value, factor = 1) => factor * value;
const unscaled = (value) => scaled(value);
optimize(unscaled, [1.5]).lacks('Float64Multiply');
for (const value of [2.5, -0, NaN, -Infinity]) stays(unscaled, [value], value);

const sameFlag = (left, right) => left == right; // eslint-disable-line eqeqeq
const sameAmount = (left, right) => left == right; // eslint-disable-line eqeqeq
optimize(sameFlag, [true, false]).has('WordEqual').lacks('CallHelper');
optimize(sameAmount, [true, 1], [0.5, false]).has('Float64Equal').lacks('CallHelper');
for (const [left, right, equal] of [[true, true, true], [false, true, false], [null, undefined, true], [null, false, false]]) {
  for (const subject of [sameFlag, sameAmount]) stays(subject, [left, right], equal);
}
for (const [left, right, equal] of [[-0, false, true], [2, true, false], [null, 0, false], [undefined, NaN, false]]) {
  stays(sameAmount, [left, right], equal);
}

// A sum that is made in floats, and is whole, goes round the loop to a product of int32s.
const digitAt = (text, i) => text.charCodeAt(i) - 48;
function packedLength(text) {
  let [i, length] = [0, 0];
  for (let digit = digitAt(text, i); digit >= 0; digit = digitAt(text, ++i)) length = length * 10 + digit + 1;
  return length;
}
optimize(packedLength, ['123']);
stays(packedLength, ['45678'], 56789);
