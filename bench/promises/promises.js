'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];

measure(
  'a chain of then',
  (size) => {
    let promise = Promise.resolve(0);
    for (let i = 0; i < size; i++) promise = promise.then((n) => n + 1);
    return promise;
  },
  SIZES,
);

measure(
  'await in a loop',
  async (size) => {
    const next = async (/** @type {number} */ n) => n + 1;
    let count = 0;
    while (count < size) count = await next(count);
    return count;
  },
  SIZES,
);

measure(
  'Promise.all',
  async (size) => {
    const all = await Promise.all(Array.from({ length: size }, (_, i) => new Promise((resolve) => resolve(i))));
    return all[size - 1];
  },
  SIZES,
);
