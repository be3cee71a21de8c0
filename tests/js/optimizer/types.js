// What the typer knows of minus zero, NaN and the results of built-ins.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { optimize, stays } = require('./fixtures/harness.js');

// A sum of integers is never NaN, and a magnitude never minus zero.
const isSumNaN = (x) => Number.isNaN((x >>> 0) + 1);
optimize(isSumNaN, [-1]).lacks('Float64Equal', 'StrictEqual');
stays(isSumNaN, [-7], false);

const isQuotientNaN = (x, y) => Number.isNaN((x | 0) / (y | 0));
optimize(isQuotientNaN, [1, 2], [0, 0]).has('Float64Equal');
stays(isQuotientNaN, [0, 0], true);

const isMagnitudeMinusZero = (x) => Object.is(Math.abs(x), -0);
optimize(isMagnitudeMinusZero, [0.5]).lacks('Call', 'Float64Abs');
stays(isMagnitudeMinusZero, [-0], false);

for (const name of ['expm1', 'sin', 'sqrt', 'ceil', 'floor', 'trunc', 'fround', 'tanh']) {
  const keepsSign = new Function(`return function keepsSign(x) { return Object.is(Math.${name}(x), -0); }`)();
  optimize(keepsSign, [0.5], [-0]);
  stays(keepsSign, [-0], true);
}

const sine = (x) => Math.sin(x) + Math.cos(0);
assert.strictEqual(optimize(sine, [0.5]).lacks('Call').count('Float64Function'), 1);
stays(sine, [2], Math.sin(2) + 1);

const next = (text, part) => text.indexOf(part) + 1;
const nextGraph = optimize(next, ['abc', 'b']).lacks('CheckedAdd');
assert.strictEqual(nextGraph.exits('not a 32-bit integer'), 0);
stays(next, ['abc', 'x'], 0);

// An empty string is found past the last character, so this bounds check must stay.
const atLast = (text, part) => text[text.lastIndexOf(part)];
optimize(atLast, ['abc', 'b']);
assert.strictEqual(atLast('abc', ''), undefined);

const isRandomNaN = () => Number.isNaN(Math.random());
optimize(isRandomNaN, []).lacks('Float64Equal', 'StrictEqual');
stays(isRandomNaN, [], false);

// A Map runs no JavaScript, so nothing is checked or loaded again after it.
function weigh(item, weights) {
  return item.count + weights.get(item) * item.count;
}
const item = { count: 2 };
const weights = new Map([[item, 10]]);
assert.strictEqual(optimize(weigh, [item, weights]).has('CallPure[getFromMap]').count('Load[+16]'), 1);
stays(weigh, [item, weights], 22);

// A search converts an object, and that may change anything.
function search(text, holder) {
  return holder.count + text.indexOf(holder) + holder.count;
}
const meddler = () => ({ count: 1, toString() { return this.count++ && 'b'; } });
optimize(search, ['abc', meddler()]);
stays(search, ['abc', meddler()], 4);
