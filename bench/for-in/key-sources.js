// for…in over each kind of object that has its own path. The size is the number of loops.
'use strict';

const { measure } = require('../harness.js');

/** @typedef {Record<string, number>} Table */

/** @param {number} count @param {(i: number) => string | number} keyOf @param {Table} table */
function fill(count, keyOf, table = {}) {
  for (let i = 0; i < count; i++) table[keyOf(i)] = i;
  return table;
}

const SIZES = [1_000, 50_000];

const oneShape = Array.from({ length: 16 }, (_, i) => ({ a: i, b: 2, c: 3, d: 4, e: 5, f: 6, g: 7, h: 8 }));
const manyShapes = Array.from({ length: 16 }, (_, shape) => fill(8, (i) => `key${shape + i}`));
const inheriting = fill(6, (i) => `own${i}`, Object.create(fill(4, (i) => `inherited${i}`)));
const dictionary = fill(40, (i) => `word${i}`);
for (let i = 0; i < 40; i += 2) delete dictionary[`word${i}`];
const elements = fill(20, (i) => i);

// Each case has its own loop, so that none sees the objects of another.

measure('one shape', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    /** @type {Table} */
    const table = oneShape[i & 15];
    for (const key in table) sum += table[key];
  }
  return sum;
}, SIZES);

measure('many shapes', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const table = manyShapes[i & 15];
    for (const key in table) if (Object.prototype.hasOwnProperty.call(table, key)) sum += table[key];
  }
  return sum;
}, SIZES);

measure('prototype keys', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) for (const key in inheriting) sum += inheriting[key];
  return sum;
}, SIZES);

measure('dictionary', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) for (const key in dictionary) sum += dictionary[key];
  return sum;
}, SIZES);

measure('elements', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) for (const key in elements) sum += elements[key];
  return sum;
}, SIZES);
