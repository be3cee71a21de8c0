'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];

/** @param {number} size */
const scattered = (size) => Array.from({ length: size }, (_, i) => Math.imul(i * i + i, 0x9e3779b1) >>> 8);

measure('numbers', (size) => scattered(size).sort((a, b) => a - b)[size >> 1], SIZES);

measure(
  'strings',
  (size) =>
    scattered(size)
      .map((n) => `name${n}`)
      .sort()[size >> 1],
  SIZES,
);

measure(
  'nearly sorted',
  (size) =>
    scattered(size)
      .map((n, i) => (i % 500 ? i : n % size))
      .sort((a, b) => a - b)[size >> 1],
  SIZES,
);

measure(
  'many short arrays of objects',
  (size) => {
    const items = scattered(size).map((key) => ({ key }));
    let sum = 0;
    for (let i = 0; i < size; i += 8) sum += items.slice(i, i + 8).sort((a, b) => a.key - b.key)[0].key;
    return sum;
  },
  SIZES,
);
