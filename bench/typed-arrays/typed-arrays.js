'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];

/** @param {number} size */
function scattered(size) {
  const array = new Int32Array(size);
  for (let i = 0; i < size; i++) array[i] = Math.imul(i * i + i, 0x9e3779b1);
  return array;
}

measure('index', (size) => scattered(size)[size >> 1], SIZES);
measure('sort', (size) => scattered(size).sort()[size >> 1], SIZES);
measure(
  'map and reduce',
  (size) =>
    scattered(size)
      .map((n) => n & 7)
      .reduce((sum, n) => sum + n),
  SIZES,
);
measure('convert, fill and search', (size) => new Float64Array(scattered(size)).fill(0.5, -9).indexOf(0.5), SIZES);

measure(
  'small views and copies',
  (size) => {
    const bytes = new Uint8Array(size + 8).fill(1);
    let sum = 0;
    for (let i = 0; i < size; i++) sum += new Uint8Array(bytes.subarray(i, i + 8))[3];
    return sum;
  },
  SIZES,
);

measure(
  'DataView',
  (size) => {
    const view = new DataView(new ArrayBuffer(4 * size));
    let sum = 0;
    for (let i = 0; i < size; i++) view.setUint32(4 * i, i);
    for (let i = 0; i < size; i++) sum += view.getUint16(4 * i + 2, true);
    return sum;
  },
  SIZES,
);
