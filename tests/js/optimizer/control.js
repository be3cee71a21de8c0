// Switches, coroutines, and entering a running loop.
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
Promise.all([twice(1), twice(2)]).then(async () => {
  optimize(twice);
  assert.strictEqual(await twice(21), 42);
  assert.ok(isOptimized(twice));
  process.exitCode = 0;
});

// Its one call can reach machine code only by the loop, and only a frame in that code leaves it when it is invalidated.
const TURNS_PER_PROBE = 10000;
const hadCode = () => traceOf(() => %DeoptimizeFunction(spin)).includes('[invalidate] spin');
function spin() {
  let sum = 0;
  for (let turn = 1; ; turn++) {
    sum += 2;
    if (turn % TURNS_PER_PROBE === 0 && hadCode()) return sum / turn;
  }
}
%NeverOptimizeFunction(hadCode);
assert.match(traceOf(() => assert.strictEqual(spin(), 2)), /\[deopt] spin.*invalidated during a call/);

// What an inlined predicate gives is a jump, and never a value.
const isSmall = (value) => value === 1 || value < -5;
const sized = (value) => (isSmall(value) ? 'small' : 'large');
const threaded = optimize(sized, [1], [-9], [2]).lacks('BoxBit');
assert.strictEqual(threaded.lines.filter((line) => line.includes('skips to')).length, 3);
for (const [value, size] of [[1, 'small'], [-6, 'small'], [-5, 'large']]) stays(sized, [value], size);

function keptToo(value) {
  const small = isSmall(value);
  return small ? [small, 1] : [small, 2];
}
optimize(keptToo, [1], [-9], [2]);
stays(keptToo, [-7], [true, 1]);
stays(keptToo, [7], [false, 2]);
