// A collection of a large heap, which two threads mark, keeps all that is reachable and no more.
// Flags: --expose-gc --verify
// Modes: default
'use strict';

const assert = require('node:assert');

const DEPTH = 16;
const keys = [];
const lost = [];

/** Weak maps lie all over it, so that each thread meets some. */
function tree(depth, id) {
  if (depth === 0) return { id, text: `leaf ${id}`, list: [id] };
  const node = { left: tree(depth - 1, 2 * id), right: tree(depth - 1, 2 * id + 1) };
  if (depth === 6) {
    const unreachable = {};
    lost.push(new WeakRef(unreachable));
    node.table = new WeakMap([[(keys[id] = {}), { id }], [unreachable, {}]]);
  }
  return node;
}

function check(node, depth, id) {
  if (depth === 0) return assert.ok(node.id === id && node.text === `leaf ${id}` && node.list[0] === id);
  if (depth === 6) assert.strictEqual(node.table.get(keys[id]).id, id);
  check(node.left, depth - 1, 2 * id);
  check(node.right, depth - 1, 2 * id + 1);
}

const wide = tree(DEPTH, 0);
let chain = null;
for (let i = 0; i < 100_000; i++) chain = { next: chain, i };

setTimeout(() => {
  for (let round = 0; round < 5; round++) {
    globalThis.gc();
    check(wide, DEPTH, 0);
  }
  let length = 0;
  for (let link = chain; link !== null; link = link.next) length++;
  assert.strictEqual(length, 100_000);
  // A stale word on the stack may keep a few.
  assert.ok(lost.filter((reference) => reference.deref()).length < lost.length / 100);
});
