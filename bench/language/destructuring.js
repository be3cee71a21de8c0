// Array and object patterns, with defaults and rest elements.
'use strict';

const { measure } = require('../harness.js');

/** @param {{x: number, y?: number, size: {width: number}}} box */
function rightEdge({ x, y = 1, size: { width } }) {
  return x + y + width;
}

measure('destructuring: arrays', (size) => {
  let [a, b] = [0, 1];
  for (let i = 0; i < size; i++) [a, b] = [b, (a + b) & 0xffff];
  return a;
}, [10_000, 1_000_000]);

measure('destructuring: parameters', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += rightEdge({ x: i & 7, size: { width: 2 } });
  return sum;
}, [10_000, 1_000_000]);

measure('destructuring: rest', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const { id, ...others } = { id: i, a: 1, b: 2, c: 3 };
    const [first, ...tail] = [id, others.a, others.c];
    sum += (first & 1) + tail.length;
  }
  return sum;
}, [1_000, 100_000]);
