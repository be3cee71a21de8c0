// Modes: default
// Flags: --allow-natives-syntax --expose-gc
// What a program makes and drops is given back. tests/long-run.js does all of it at once, for minutes.
const assert = require('node:assert');
const { codeSpaceBytes } = require('./fixtures/code-space.js');

const heapBytes = () => process.memoryUsage().heapUsed;

/** After the first half of the steps has filled any cache, the second must not keep `bytesPerStep`. */
function assertSteady(measure, steps, bytesPerStep, step) {
  const [before, after] = [0, steps].map((first) => {
    for (let n = first; n < first + steps; n++) {
      step(n);
      if (n % (steps / 10) === 0) globalThis.gc();
    }
    globalThis.gc();
    return measure();
  });
  assert.ok(before > 0 && after - before < steps * bytesPerStep, `${step}: from ${before} to ${after} bytes`);
}

function optimized(f, ...args) {
  f(...args);
  %OptimizeFunctionOnNextCall(f);
  return f;
}

assertSteady(codeSpaceBytes, 1000, 30, (n) => {
  assert.strictEqual(optimized(new Function('a', `return a.x * ${n} + a.y`), { x: 1, y: 2 })({ x: 2, y: 1 }), 2 * n + 1);
});

// Its code is superseded again and again, while frames of the first few versions wait to go on.
function waits(depth, inside) {
  return depth + inside(depth);
}
const recompile = () => {
  %DeoptimizeFunction(waits);
  return optimized(waits, 0, Number);
};
function descend(depth) {
  if (depth > 1) return recompile()(depth - 1, descend);
  assertSteady(codeSpaceBytes, 1000, 30, (n) => assert.strictEqual(recompile()(n, Number), 2 * n));
  return 0;
}
assert.strictEqual(recompile()(4, descend), 4 + 3 + 2 + 1);

// Long sources make the cache of patterns turn over, and a long subject gets each one compiled.
const subject = `${'b'.repeat(1e6)}a`;
const padding = '(?:)'.repeat(2500);
assertSteady(codeSpaceBytes, 500, 100, (n) => assert.ok(new RegExp(`a(?!${n})${padding}`).test(subject)));

// The collector will drop cells from this prototype's table, which a change of its chain then goes through.
const middle = Object.create({ method: 1 });
const readMethod = () => Object.create(middle).method;
const survivor = (0, eval)('(o) => [{ kept: 1 }, o.inherited]');
const [kept] = survivor({});
assertSteady(heapBytes, 40_000, 30, (n) => {
  assert.strictEqual((0, eval)(`({ shape${n}: 1 }).absent${n}`), undefined);
});
// Maps and cells that are in use outlive the others, as do the cells that watch built-in methods.
assert.strictEqual(readMethod(), 1);
for (let n = 0; n < 20; n++) new Function('o', `return o.unused${n}`)(Object.create(middle));
for (let n = 0; n < 1000; n++) new Function(`return ${n}`);
globalThis.gc();
Object.setPrototypeOf(middle, { method: 2 });
assert.deepStrictEqual([readMethod(), [0, 1].map((n) => n + 1), Object.keys({ a: 1 })], [2, [1, 2], ['a']]);
assert.ok(%HaveSameMap(survivor({})[0], kept));
Object.prototype.inherited = 5;
assert.strictEqual(survivor({})[1], 5);
Object.prototype[Symbol.isConcatSpreadable] = false;
assert.deepStrictEqual([1].concat([2]), [[1], [2]]);
