'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];

/** @param {number} size */
function range(size) {
  const array = [];
  for (let i = 0; i < size; i++) array.push(i);
  return array;
}

measure(
  'push and pop',
  (size) => {
    const array = range(size);
    let sum = 0;
    while (array.length > 0) sum += array.pop() ?? 0;
    return sum;
  },
  SIZES,
);

measure(
  'unshift and shift',
  (size) => {
    const array = [];
    for (let i = 0; i < size; i++) array.unshift(i);
    let sum = 0;
    while (array.length > 0) sum += array.shift() ?? 0;
    return sum;
  },
  [1000, 10_000],
);

measure(
  'map, filter and reduce',
  (size) =>
    range(size)
      .map((n) => n * 3)
      .filter((n) => n % 2 === 0)
      .reduce((sum, n) => sum + n, 0),
  SIZES,
);

measure(
  'methods of short arrays',
  (size) => {
    const words = ['if', 'else', 'for', 'while', 'return', 'class'];
    let total = 0;
    for (let i = 0; i < size; i++) {
      const copy = words.slice(i % 3).concat(words);
      copy.splice(1, 2, 'do');
      total += copy.indexOf('class') + (copy.includes('if') ? 1 : 0) + copy.findIndex((word) => word.length > 4);
    }
    return total;
  },
  SIZES,
);

measure('join', (size) => range(size).join(', ').length, SIZES);

measure(
  'from, entries and flatMap',
  (size) => {
    let sum = 0;
    for (const [index, n] of Array.from({ length: size }, (_, i) => i)
      .flatMap((n) => [n, 1])
      .entries())
      sum += index ^ n;
    return sum;
  },
  SIZES,
);
