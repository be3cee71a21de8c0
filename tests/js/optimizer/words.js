// BigInts as machine words, DataView, and the numeric built-ins that need no call.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, isOptimized, optimize, stays } = require('./fixtures/harness.js');

const least = (a, b, c) => Math.min(a, b, c);
optimize(least, [3, 1, 2]).has('Select').lacks('Call', 'Float64Min');
stays(least, [4, 5, -6], -6);
exits(least, [4, 5, 0.5], 0.5, 'not a 32-bit integer');

const extremes = (a, b, c) => [Math.min(a, b, c), Math.max(a, b, c)];
optimize(extremes, [0.5, 1, 2]).has('Float64Min', 'Float64Max').lacks('Call');
stays(extremes, [0, -0, 0], [-0, 0]);
stays(extremes, [-0, 0, -0], [-0, 0]);
stays(extremes, [1, NaN, 2], [NaN, NaN]);
stays(extremes, [-Infinity, 0.5, 7], [-Infinity, 7]);

const pixels = new Uint8ClampedArray(1);
const clamp = (value) => ((pixels[0] = value), pixels[0]);
optimize(clamp, [0.5]).has('ClampFloat64').lacks('CallPure', 'CallHelper');
for (const [value, expected] of [[0.5, 0], [1.5, 2], [2.5, 2], [254.6, 255], [1e300, 255], [-3.5, 0], [NaN, 0], [300, 255]]) {
  stays(clamp, [value], expected);
}

const view = new DataView(new ArrayBuffer(12));
const bytes = new Uint8Array(view.buffer);
for (const [type, value, bigEndian] of [
  ['Int16', -2, 'fffe'],
  ['Uint16', 0xfedc, 'fedc'],
  ['Int32', -2, 'fffffffe'],
  ['Uint32', 0xfedcba98, 'fedcba98'],
  ['Float32', -1.5, 'bfc00000'],
  ['Float64', -0.1, 'bfb999999999999a'],
  ['BigInt64', -2n, 'fffffffffffffffe'],
  ['BigUint64', 0xfedcba9876543210n, 'fedcba9876543210'],
]) {
  const body = `view.set${type}(1, value, order); return view.get${type}(1, order);`;
  const copy = new Function(`return function copy(view, value, order) { ${body} }`)();
  optimize(copy, [view, value, true], [view, value, false]).has('WordSwapBytes').lacks('Call');
  const stored = () => Buffer.from(bytes.subarray(1, 1 + bigEndian.length / 2));
  stays(copy, [view, value, false], value);
  assert.strictEqual(stored().toString('hex'), bigEndian);
  stays(copy, [view, value, true], value);
  assert.strictEqual(stored().reverse().toString('hex'), bigEndian);
}

const unsigned = new BigUint64Array(2);
const signed = new BigInt64Array(unsigned.buffer);
function mix() {
  unsigned[1] = (unsigned[0] * 3n + 7n) ^ (signed[0] << 5n);
}
optimize(mix, []).lacks('CallOptional', 'CallPure', 'CallHelper', 'Allocate', 'AllocateReserved');
signed[0] = -5n;
stays(mix, [], undefined);
assert.strictEqual(unsigned[1], 152n);

const readSigned = (array) => array[0];
optimize(readSigned, [signed]).lacks('CallPure');
for (const value of [0n, -1n, 1n, -(2n ** 63n), 2n ** 63n - 1n]) stays(readSigned, [BigInt64Array.of(value)], value);

const xorShift = (state) => ((state ^ (state >> 7n)) * 0x100000001b3n) & 0xffffffffffffffffn;
optimize(xorShift, [12345n]).has('WordMultiply').lacks('CallOptional', 'CallPure', 'CallHelper');
stays(xorShift, [2n ** 64n - 1n], 0x9a00000000000000n);
exits(xorShift, [-128n], 0x7f000000d7cdn, 'too long');

const wrapSigned = (value) => BigInt.asIntN(8, value + 1n);
optimize(wrapSigned, [1n]).lacks('Call', 'CallOptional');
stays(wrapSigned, [127n], -128n);
stays(wrapSigned, [-1n], 0n);

const quotient = (a, b) => (a < b ? 0n : a / b);
optimize(quotient, [7n, 2n], [1n, 2n]).has('CallPure[compareBigInts]').lacks('CallHelper');
stays(quotient, [2n ** 70n, 2n ** 68n], 4n);
assert.throws(() => quotient(1n, 0n), RangeError);

class Shape {}
const even = { [Symbol.hasInstance]: (value) => value % 2 === 0 };
const isShape = (value) => value instanceof Shape;
optimize(isShape, [new Shape()]).has('CheckPlainAccess').lacks('CallHelper');
stays(isShape, [2], false);
Object.setPrototypeOf(Shape, even);
assert.ok(!isOptimized(isShape));
assert.strictEqual(isShape(2), true);
