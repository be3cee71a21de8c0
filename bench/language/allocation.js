// Objects that die young, that survive, and that replace old ones.
'use strict';

const { measure } = require('../harness.js');

/** @typedef {{left: Tree, right: Tree} | null} Tree */

/** @param {number} depth @returns {Tree} */
function grow(depth) {
  return depth === 0 ? null : { left: grow(depth - 1), right: grow(depth - 1) };
}

/** @param {Tree} tree @returns {number} */
function count(tree) {
  return tree ? 1 + count(tree.left) + count(tree.right) : 0;
}

measure('allocation: short-lived trees', (size) => {
  let nodes = 0;
  while (nodes < size) nodes += count(grow(6));
  return nodes;
}, [10_000, 1_000_000]);

measure('allocation: one large tree', (size) => count(grow(Math.log2(size))), [1 << 14, 1 << 20]);

const cache = Array.from({ length: 100_000 }, (_, id) => ({ id, tags: [id] }));

measure('allocation: old objects point to new', (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) {
    const entry = cache[(i * 7919) % cache.length];
    entry.tags = [entry.id, i];
    sum += entry.tags.length;
  }
  return sum;
}, [10_000, 500_000]);
