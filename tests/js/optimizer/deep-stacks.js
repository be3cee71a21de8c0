// Overflow, invalidation and exits under many frames of machine code.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');

const OPTIMIZED = 1 << 3;

function optimize(subject, ...list) {
  subject(...list);
  %OptimizeFunctionOnNextCall(subject);
  assert.ok(%GetOptimizationStatus(subject) & OPTIMIZED);
}

const endless = (depth) => (depth === 0 ? 0 : endless(depth - 1) + 1);
optimize(endless, 3);
assert.throws(() => endless(-1), RangeError);
assert.strictEqual(endless(10000), 10000);

// Two functions alternate on the stack, and are invalidated one after the other.
let evenStep = 1;
let oddStep = 1;
const even = (depth, atBottom) => (depth === 0 ? atBottom() : odd(depth - 1, atBottom) + evenStep);
const odd = (depth, atBottom) => [depth - 1].reduce((_, next) => even(next, atBottom), 0) + oddStep;
even(2, () => 0);
optimize(even, 2, Number);
optimize(odd, 1, Number);
assert.strictEqual(even(2000, () => ((evenStep = 2), (oddStep = 3), 0)), 5000);

// Each frame leaves machine code at the end of the stack, to run its handler.
function deepest(depth, limit) {
  try {
    return depth === limit ? depth : deepest(depth + 1, limit);
  } catch {
    return depth;
  }
}
optimize(deepest, 0, 3);
assert.ok(deepest(0, -1) > 10000);

// These arguments would make a frame larger than the reserve at the end of the stack.
const wide = Math.max.bind(null, ...new Array(60000).fill(1));
const down = (depth) => (depth === 0 ? wide() : down(depth - 1));
optimize(down, 1);
const fromDepth = (depth) => (depth === 0 ? down(-1) : fromDepth(depth - 1));
for (let depth = 0; depth < 20000; depth += 2000) assert.throws(() => fromDepth(depth), RangeError);
