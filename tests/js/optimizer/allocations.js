// Escape analysis, and making at an exit what it removed.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

class Vector {
  constructor(x, y) {
    this.x = x;
    this.y = y;
  }
  plus(other) {
    return new Vector(this.x + other.x, this.y + other.y);
  }
}
const doubled = (x, y) => new Vector(x, y).plus(new Vector(y, x)).x;
optimize(doubled, [1, 2]).lacks('Allocate', 'Call', 'Store');
stays(doubled, [3, 4], 7);
exits(doubled, [0.5, 4], 4.5, 'not a 32-bit integer');

const kept = (x) => new Vector(x, 1);
optimize(kept, [1]).has('Allocate').lacks('Call');
stays(kept, [2], new Vector(2, 1));

function nested(x, step) {
  const inner = { x };
  const outer = { one: inner, other: inner };
  inner.x = x + 1;
  return step + 1 > 0 ? outer.one.x : [outer, outer.one === outer.other];
}
optimize(nested, [1, 1]).has('VirtualObject').lacks('Allocate');
exits(nested, [1, -5], [{ one: { x: 2 }, other: { x: 2 } }, true], 'had not run before');

function accumulate(count) {
  const state = { sum: 0 };
  for (let i = 0; i < count; i++) state.sum += i;
  return state.sum;
}
optimize(accumulate, [3]).lacks('Allocate', 'Store');
stays(accumulate, [5], 10);

function counter(start) {
  const next = () => start + 1;
  return next() + next();
}
optimize(counter, [1]).lacks('Allocate', 'Call');
stays(counter, [20], 42);

function storedOnOneSide(condition) {
  const box = { value: undefined };
  if (condition) box.value = 1;
  return box.value;
}
optimize(storedOnOneSide, [true], [false]).lacks('Allocate');
stays(storedOnOneSide, [false], undefined);
stays(storedOnOneSide, [true], 1);

let invalidates = false;
function interrupt() {
  if (invalidates) assert.strictEqual(%DeoptimizeFunction(acrossCall), undefined);
}
function acrossCall(x) {
  const pair = [x, x / 2];
  interrupt();
  return pair[0] + pair[1];
}
%NeverOptimizeFunction(interrupt);
optimize(acrossCall, [1]).has('Call').lacks('Allocate');
invalidates = true;
exits(acrossCall, [3], 4.5, 'invalidated during a call');

// Cells that are made together share one test for room, also when it fails.
const segment = (x, y) => ({ from: { x, y }, to: { x: y, y: x }, tags: [x] });
assert.strictEqual(optimize(segment, [1, 2]).lacks('Allocate').has('AllocateReserved').count('Reserve'), 1);
const segments = Array.from({ length: 5000 }, (_, i) => segment(i, -1));
segments.forEach((made, i) => assert.deepStrictEqual(made, { from: { x: i, y: -1 }, to: { x: -1, y: i }, tags: [i] }));

// Of the maps that a new object goes through, only the last is stored.
function Triple(a, b, c) {
  this.a = a;
  this.b = b;
  this.c = c;
}
const makeTriple = (value) => new Triple(value, value, value);
assert.strictEqual(optimize(makeTriple, [1]).count('Store[+0]'), 1);
stays(makeTriple, [2], new Triple(2, 2, 2));

// Each evaluation of a regexp literal is a new object.
function firstDigit(text) {
  const digit = /\d/g;
  return [digit.lastIndex, digit.test(text), digit.lastIndex];
}
assert.strictEqual(optimize(firstDigit, ['a1']).count('Call'), 1);
stays(firstDigit, ['ab3'], [0, true, 3]);
stays(firstDigit, ['1'], [0, true, 1]);
