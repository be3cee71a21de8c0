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

const values = [1, 'text', {}, [], /x/, null];
measure(
  'toString as a type test',
  (size) => {
    let count = 0;
    for (let i = 0; i < size; i++) count += Object.prototype.toString.call(values[i % values.length]).length;
    return count;
  },
  SIZES,
);

measure(
  'defineProperty and bind',
  (size) => {
    let count = 0;
    for (let i = 0; i < size; i++) {
      const exported = Object.defineProperty({}, 'name', { get: String.bind(null, i & 7), enumerable: true });
      count += Reflect.get(exported, 'name').length;
    }
    return count;
  },
  SIZES,
);
