// Making closures, and calling them through captured variables.
'use strict';

const { measure } = require('../harness.js');

/** @param {number} step */
function makeCounter(step) {
  let count = 0;
  return () => (count += step);
}

measure('closures: create and call', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const next = makeCounter(i & 7);
    sum += next() + next();
  }
  return sum;
}, [10_000, 1_000_000]);

measure('closures: composed', (size) => {
  /** @type {(x: number) => number} */
  let pipeline = (x) => x;
  for (let stage = 1; stage <= 8; stage++) {
    const previous = pipeline;
    pipeline = (x) => (previous(x) * 3 + stage) & 0xffff;
  }
  let value = 0;
  for (let i = 0; i < size; i++) value = pipeline(value + i);
  return value;
}, [10_000, 200_000]);
