'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];
const names = Array.from({ length: SIZES[1] }, (_, i) => `name${i * 7}`);

measure(
  'add, read and delete names',
  (size) => {
    /** @type {Record<string, number>} */
    const table = {};
    let sum = 0;
    for (let i = 0; i < size; i++) table[names[i]] = i;
    for (const name of Object.keys(table)) sum += Object.hasOwn(table, name) ? table[name] : 0;
    for (let i = 0; i < size; i++) delete table[names[i]];
    return sum;
  },
  SIZES,
);

measure(
  'scattered integer keys',
  (size) => {
    /** @type {Record<number, number>} */
    const table = {};
    for (let i = 0; i < size; i++) table[Math.imul(i, 0x9e3779b1) >>> 4] = i;
    return Object.values(table)[size >> 1];
  },
  SIZES,
);

measure(
  'keys, entries and assign on small objects',
  (size) => {
    let count = 0;
    for (let i = 0; i < size; i++) {
      const options = Object.assign({}, { width: 80, tabs: false, quotes: 'single' }, { width: i, semi: true });
      count += Object.keys(options).length + Object.entries(options).length;
    }
    return count;
  },
  SIZES,
);

measure(
  'bind, and toString as a type test',
  (size) => {
    let count = 0;
    for (let i = 0; i < size; i++) count += Object.prototype.toString.bind(i & 1 ? names : i)().length;
    return count;
  },
  SIZES,
);
