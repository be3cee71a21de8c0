'use strict';
const { measure } = require('../harness.js');

const SIZES = [1000, 10_000];

/** @param {number} size */
const records = (size) =>
  Array.from({ length: size }, (_, i) => ({
    id: i,
    name: `record number ${i}`,
    score: i / 8,
    tags: ['one', 'two\n'],
    place: i % 3 ? { line: i, column: 4 } : { file: 'a.js', inner: /** @type {null} */ (null) },
  }));
/** @param {number} size */
const table = (size) => Object.fromEntries(Array.from({ length: size }, (_, i) => [`node_modules/name${i}`, i]));

for (const [name, make] of Object.entries({ records, table })) {
  const values = new Map(SIZES.map((size) => [size, make(size)]));
  const texts = new Map(SIZES.map((size) => [size, JSON.stringify(values.get(size), null, 2)]));
  measure(`parse ${name}`, (size) => typeof JSON.parse(`${texts.get(size)}`), SIZES);
  measure(`revive ${name}`, (size) => typeof JSON.parse(`${texts.get(size)}`, (_, value) => value), SIZES);
  measure(`stringify ${name}`, (size) => JSON.stringify(values.get(size)).length, SIZES);
  measure(`stringify ${name}, indented`, (size) => JSON.stringify(values.get(size), null, 2).length, SIZES);
}
