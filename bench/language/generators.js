// Resuming generators, directly and through delegation.
'use strict';

const { measure } = require('../harness.js');

/** @param {number} end */
function* range(end) {
  for (let i = 0; i < end; i++) yield i;
}

/** @param {number} depth @returns {Generator<number>} */
function* leaves(depth) {
  if (depth === 0) {
    yield 1;
  } else {
    yield* leaves(depth - 1);
    yield* leaves(depth - 1);
  }
}

/** @param {Iterable<number>} numbers */
function total(numbers) {
  let sum = 0;
  for (const number of numbers) sum += number;
  return sum;
}

measure('generators: range', (size) => total(range(size)), [10_000, 500_000]);
measure('generators: delegation', (size) => total(leaves(Math.log2(size))), [256, 16_384]);
