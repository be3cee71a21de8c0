// Handlers that are never used, and throws through a few frames.
'use strict';

const { measure } = require('../harness.js');

/** @param {number} depth @param {() => unknown} makeError @returns {number} */
function failAt(depth, makeError) {
  if (depth === 0) throw makeError();
  return failAt(depth - 1, makeError) + 1;
}

/** @param {number} size @param {() => unknown} makeError */
function countCaught(size, makeError) {
  let caught = 0;
  for (let i = 0; i < size; i++) {
    try {
      failAt(3, makeError);
    } catch {
      caught++;
    }
  }
  return caught;
}

measure('exceptions: try without a throw', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    try {
      sum += i < 0 ? failAt(0, () => i) : i & 3;
    } finally {
      sum ^= 1;
    }
  }
  return sum;
}, [10_000, 2_000_000]);

measure('exceptions: throw a value', (size) => countCaught(size, () => 1), [100, 10_000]);
measure('exceptions: throw an Error', (size) => countCaught(size, () => new Error('failed')), [100, 5_000]);
