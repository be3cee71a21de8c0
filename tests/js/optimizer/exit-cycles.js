// However a speculation fails, recompiling ends the exits.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { isOptimized, optimize, stays, traceOf } = require('./fixtures/harness.js');

const MAX_RECOMPILATIONS = 13;
const getter = { get x() { return 1; } };
const cases = [
  ['a / b', [6, 3], [6, -3]],
  ['a % b', [6, 4], [6, -4]],
  ['a + b', ['a', 'b'], ['a', Symbol.iterator]],
  ['a + b', ['a', 'b'], [1, 'b']],
  ['a < b', [1, 2], [1n, 2]],
  ['a == b ? 1 : 0', [{}, null], [true, {}]],
  ['a[b]', [[1], 0], [[1], 0.5]],
  ['a[b]', [[1], 0], [[1], -1]],
  ['a[b]', [[1], 0], [[1], '0']],
  ['a[b]', [new Int8Array(1), 0], [new Int8Array(new ArrayBuffer(1, { maxByteLength: 2 })), 0]],
  ['a[b] = 1', [[1], 0], [Object.freeze([1]), 0]],
  ['a.length', [new Int8Array(1)], [new Int8Array(0)]],
  ['a.length', [[]], [Object.assign([], { 1e9: 1 })]],
  ['a.x', [{ x: 1 }], [getter]],
  ['a.x', [{ x: 1 }], [null]],
  ['a.push(1)', [[]], [Object.freeze([])]],
  ['a.charCodeAt(b)', ['a', 0], ['a', 0.5]],
  ['Math.floor(a)', [1.5], [NaN]],
  ['Math.abs(a)', [1], [-(2 ** 31)]],
  ['a instanceof b', [{}, Map], [new Proxy({}, {}), Map]],
  ['new a()', [class {}], [Symbol]],
  ['Reflect.construct(b, [], a) && new b()', [class {}, class {}], [new Proxy(class {}, {}), class extends Object {}]],
  ['(function () { return arguments[a]; })(1)', [0], ['length']],
  ['{ for (let i = 0; i < b; i++) a.x; }', [{ x: 1 }, 2], [null, 0]],
  ['{ for (let i = 0; i < b; i++) a += 1; }', [1, 2], [undefined, 0]],
  ['{ for (const key in a) a[key]; }', [{ x: 1 }], [getter]],
];

function outcomeOf(subject, list) {
  try {
    return subject(...list);
  } catch (error) {
    return error.name;
  }
}

for (const [body, tame, wild] of cases) {
  const create = () => new Function(`const subject = (a, b) => ${body}; return subject`)();
  const subject = create();
  const expected = outcomeOf(create(), wild);
  optimize(subject, tame);
  for (let recompilations = 0; ; recompilations++) {
    const trace = traceOf(() => assert.deepStrictEqual(outcomeOf(subject, wild), expected, body));
    if (isOptimized(subject) && !trace.includes('[deopt] subject:')) break;
    assert.ok(recompilations < MAX_RECOMPILATIONS, `${body} still exits: ${trace}`);
    optimize(subject);
  }
}

// Feedback learns nothing from a negative divisor, so only blaming the instruction ends these exits early.
const divide = (a, b) => a / b;
optimize(divide, [6, 3]);
for (let exit = 0; exit < 2; exit++) {
  assert.strictEqual(divide(6, -3), -2);
  optimize(divide);
}
stays(divide, [6, -3], -2);
