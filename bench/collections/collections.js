'use strict';
const { measure } = require('../harness.js');

const SIZES = [10_000, 100_000];
const integers = Array.from({ length: SIZES[1] }, (_, i) => i * 7);
const names = integers.map((n) => `name${n}`);
const objects = integers.map((n) => ({ n }));

/**
 * @param {Map<any, number> | WeakMap<any, number>} map
 * @param {unknown[]} keys
 * @param {number} size
 */
function fillReadAndEmpty(map, keys, size) {
  let sum = 0;
  for (let i = 0; i < size; i++) map.set(keys[i], i);
  for (let i = 0; i < size * 4; i++) sum += map.get(keys[i % size]) ?? 0;
  for (let i = 0; i < size; i++) map.delete(keys[i]);
  return sum;
}

measure('Map of integers', (size) => fillReadAndEmpty(new Map(), integers, size), SIZES);
measure('Map of strings', (size) => fillReadAndEmpty(new Map(), names, size), SIZES);
measure('Map of objects', (size) => fillReadAndEmpty(new Map(), objects, size), SIZES);
measure('WeakMap', (size) => fillReadAndEmpty(new WeakMap(), objects, size), SIZES);

measure(
  'Map as a queue',
  (size) => {
    const map = new Map();
    for (let i = 0; i < size; i++) {
      map.set(i, i);
      if (map.size > size / 100) map.delete(map.keys().next().value);
    }
    return map.size;
  },
  SIZES,
);

measure(
  'iterating',
  (size) => {
    const map = new Map(integers.slice(0, size).entries());
    let sum = 0;
    for (const [key, value] of map) sum += key ^ value;
    for (const value of new Set(map.values())) sum += value;
    map.forEach((value) => (sum += value));
    return sum;
  },
  SIZES,
);

measure(
  'many small Sets',
  (size) => {
    let count = 0;
    for (let i = 0; i < size; i++) {
      const set = new Set([names[i & 7], names[1], names[2]]);
      count += set.add(names[3]).has(names[4]) ? set.size : 0;
    }
    return count;
  },
  SIZES,
);
