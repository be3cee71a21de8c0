// Switches, exceptions, coroutines, and entering a running loop.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { isOptimized, optimize, stays, traceOf } = require('./fixtures/harness.js');

function name(digit) {
  switch (digit) {
    case 0: return 'zero';
    case 1: return 'one';
    case 2: return 'two';
    case 3: return 'three';
    case 4: return 'four';
    default: return 'many';
  }
}
optimize(name, [0], [1], [2], [3], [4], [5]).has('Switch');
stays(name, [2], 'two');
stays(name, [-1], 'many');

function guarded(text) {
  let steps = 'parse';
  try {
    steps += JSON.parse(text);
  } catch (error) {
    steps += error.name;
  } finally {
    steps += '.';
  }
  return steps;
}
optimize(guarded, ['1'], ['{']);
stays(guarded, ['2'], 'parse2.');
stays(guarded, ['{'], 'parseSyntaxError.');

function* upTo(limit) {
  for (let i = 0; i < limit; i++) yield i;
}
const suspended = upTo(3);
suspended.next();
assert.deepStrictEqual([...upTo(2)], [0, 1]);
optimize(upTo).has('Int32Less');
assert.deepStrictEqual([...suspended, ...upTo(2)], [1, 2, 0, 1]);
assert.ok(isOptimized(upTo));

async function twice(value) {
  return (await value) + (await value);
}
process.exitCode = 1;
twice(1).then(async () => {
  optimize(twice);
  assert.strictEqual(await twice(21), 42);
  assert.ok(isOptimized(twice));
  process.exitCode = 0;
});

function spin(turns, last) {
  let sum = 0;
  for (let i = 0; i < turns; i++) sum = (sum + (i === turns - 1) * last) | 0;
  return sum;
}
let trace = '';
for (let turns = 1 << 16; !trace.includes('--- spin after'); turns *= 2) {
  const fresh = new Function(`return ${spin}`)();
  trace = traceOf(() => assert.strictEqual(fresh(turns, 7), 7));
  assert.ok(!isOptimized(fresh), 'only its loop has code');
}
