// What a call site learns: two functions, and the one behind `call`, `apply` or a bound function.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, isOptimized, optimize, stays } = require('./fixtures/harness.js');

const double = (x) => x * 2;
const negate = (x) => 100 - x;
const either = (f, x) => f(x);
assert.strictEqual(optimize(either, [double, 1], [negate, 1]).has('CheckedMultiply', 'CheckedSubtract').count('Call'), 1);
stays(either, [negate, 4], 96);
stays(either, [String, 4], '4');
assert.throws(() => either(1, 1), TypeError);

function scaled(x) {
  return this.factor * x;
}
const viaCall = (f, x) => f.call({ factor: 3 }, x);
optimize(viaCall, [scaled, 1]).lacks('Call', 'Allocate');
stays(viaCall, [scaled, 5], 15);
exits(viaCall, [function (x) { return x; }, 5], 5, 'another function');

const viaBound = (f, x) => f(x);
optimize(viaBound, [scaled.bind({ factor: 2 }), 1], [scaled.bind({ factor: 3 }), 1]).has('CheckedMultiply');
stays(viaBound, [scaled.bind({ factor: 7 }), 2], 14);
stays(viaBound, [scaled.bind({ factor: 7 }, 3), 2], 21);
exits(viaBound, [double.bind(null), 2], 4, 'another function');

// The budget goes to the calls in the loop, though others come first.
const bulky = (operator) =>
  new Function('x', `${Array.from({ length: 30 }, (_, i) => `x = (x ${operator} ${i + 1}) | 0;`).join('')} return x;`);
const once = Array.from({ length: 16 }, () => bulky('^'));
const often = bulky('*');
const spender = new Function('once', 'often', `const [${once.map((_, i) => `f${i}`)}] = once;
  return function spender(x) {
    ${once.map((_, i) => `x = f${i}(x);`).join('')}
    for (let i = 0; i < 50; i++) x = often(x & 0);
    return x;
  }`)(once, often);
optimize(spender, [1]).has('Call').loop.lacks('Call');
stays(spender, [3], 0);

// A constructor's `prototype` is a constant until it is assigned.
function Old() {}
const make = () => new Old();
const isOld = (value) => value instanceof Old;
const first = make();
optimize(make, []).lacks('CheckValue');
optimize(isOld, [first]).lacks('CheckValue');
Old.prototype = { fresh: true };
assert.ok(!isOptimized(make) && !isOptimized(isOld));
assert.deepStrictEqual([make().fresh, isOld(first)], [true, false]);
optimize(isOld, [make()]).has('CheckValue');
Old.prototype = Object.getPrototypeOf(first);
exits(isOld, [first], true, 'not the one seen');

const missing = (a, b, c) => [a, b, c];
optimize(missing, [1, 2, 3]);
for (const list of [[], [1], [1, 2]]) stays(missing, list, [list[0], list[1], undefined]);
