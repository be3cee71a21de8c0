// Cells that meet in a phi, or that escape only on some branch.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

const step = (n) => (n > 0 ? { value: n, done: false } : { value: -1, done: true });
function read(n) {
  const result = step(n);
  return result.done ? 0 : result.value * 2;
}
optimize(read, [1], [0]).lacks('Allocate', 'AllocateReserved');
stays(read, [4], 8);
stays(read, [-4], 0);
exits(read, [2 ** 30], 2 ** 31, 'overflowed');

function walk(count) {
  let point = { x: 0, y: 1 };
  for (let i = 0; i < count; i++) point = { x: point.y, y: point.x + point.y };
  return point.y;
}
optimize(walk, [9]).lacks('Allocate', 'AllocateReserved');
stays(walk, [20], 10946);
exits(walk, [50], 20365011074, 'overflowed');

// The first is still there under its own name, so the phi cannot be a copy.
function aliased(first) {
  const one = { x: 1 };
  const chosen = first ? one : { x: 2 };
  chosen.x += 10;
  return one.x * 100 + chosen.x;
}
optimize(aliased, [true], [false]);
stays(aliased, [true], 1111);
stays(aliased, [false], 112);

const best = { point: null };
function offer(x) {
  const point = { x, y: x + 1 };
  if (point.y > 10) {
    best.point = point;
    return true;
  }
  return false;
}
const { lines } = optimize(offer, [1], [20]);
const lineOf = (operator) => lines.findIndex((line) => line.includes(`= ${operator}`));
assert.ok(lineOf('Branch') < lineOf('Allocate'));
stays(offer, [30], true);
assert.deepStrictEqual(best.point, { x: 30, y: 31 });

// It is changed after it has escaped.
function offerAndChange(x) {
  const point = { x };
  if (x > 10) best.point = point;
  point.x = -x;
  return point.x;
}
optimize(offerAndChange, [1], [20]);
stays(offerAndChange, [30], -30);
assert.deepStrictEqual(best.point, { x: -30 });

// Each turn must see the same cell.
function pushTwice(list) {
  const item = { x: 1 };
  for (let i = 0; i < list.length; i++) if (i >= 0) list[i] = item;
  return list[0] === list[list.length - 1];
}
optimize(pushTwice, [[0, 0, 0]]);
stays(pushTwice, [[0, 0, 0, 0, 0, 0]], true);

// What a removed cell held is known to be what was put in, so its shape is checked once.
function through(object, flag) {
  const before = object.x;
  const box = flag ? { object, tag: 1 } : { object, tag: 2 };
  return before + box.object.x + box.tag;
}
assert.strictEqual(optimize(through, [{ x: 1 }, true], [{ x: 2 }, false]).lacks('Allocate').count('CheckMaps'), 1);
stays(through, [{ x: 5 }, false], 12);
