// Inlining.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { exits, optimize, stays } = require('./fixtures/harness.js');

const square = (x) => x * x;
const sumOfSquares = (a, b) => square(a) + square(b);
optimize(sumOfSquares, [1, 2]).lacks('Call');
stays(sumOfSquares, [3, 4], 25);
exits(sumOfSquares, [3, 0.5], 9.25, 'in square');

const apply = (callback, x) => callback(x);
optimize(apply, [square, 2]).lacks('Call');
exits(apply, [(x) => -x, 2], -2, 'another function');

const adder = (step) => (x) => x + step;
const applyAny = (callback, x) => callback(x);
optimize(applyAny, [adder(1), 2], [adder(2), 2]).lacks('Call');
stays(applyAny, [adder(40), 2], 42);

class Square {
  area() {
    return 4;
  }
}
class Circle {
  area() {
    return 3;
  }
}
const area = (shape) => shape.area();
optimize(area, [new Square()], [new Circle()]).lacks('Call');
stays(area, [new Circle()], 3);

function scaled(a, b) {
  return this.factor * (a - b);
}
const bound = scaled.bind({ factor: 2 }, 10);
const redirected = (self, x) => scaled.call(self, x, 1) + scaled.apply(self, [x, 2]) + bound(x);
optimize(redirected, [{ factor: 1 }, 1]).lacks('Call', 'CallHelper');
stays(redirected, [{ factor: 3 }, 5], 12 + 9 + 10);

const second = (...values) => values[1];
const rest = (x) => second(0, x, 2);
optimize(rest, [1]).lacks('Call', 'Allocate');
stays(rest, ['x'], 'x');

function total(array) {
  let sum = 0;
  array.forEach((value) => (sum += value));
  return sum;
}
optimize(total, [[1, 2, 3]]).lacks('Call');
stays(total, [[4, 5]], 9);

function iterate(array) {
  let sum = 0;
  for (const value of array) sum += value;
  return sum;
}
optimize(iterate, [[1, 2, 3]]).loop.lacks('Call', 'Allocate');
stays(iterate, [[4, 5]], 9);

const thrower = (x) => x.missing.property;
const traced = (x) => thrower(x);
optimize(traced, [{ missing: {} }]).lacks('Call');
assert.throws(() => traced({ missing: null }), { stack: /at thrower .*\n *at traced / });

// The dispatch has told the receiver's shape, so the method's own loads do not ask again.
class Left {
  constructor() { this.a = 1; this.shared = 2; }
  own() { return this.common() + 1; }
  common() { return this.shared; }
}
class Right extends Left {
  constructor() { super(); this.b = 3; }
  own() { return this.common() + 2; }
}
const either = (object) => object.own();
// One load gives the map and the prototype.
assert.strictEqual(optimize(either, [new Left()], [new Right()]).lacks('Call', 'Load[+4]').count('Load[+0]'), 1);
stays(either, [new Right()], 4);

// `arguments` is still known after a call that has not seen it, and not after one that has.
const noise = () => {};
const spoil = (list) => (list[0] = 10);
%NeverOptimizeFunction(noise);
%NeverOptimizeFunction(spoil);
const plus = (a, b) => a + b;
function forwards() {
  noise();
  return plus.apply(null, arguments);
}
function spoils() {
  spoil(arguments);
  return plus.apply(null, arguments);
}
const viaForwards = (x) => forwards(x, 1);
const viaSpoils = (x) => spoils(x, 1);
assert.strictEqual(optimize(viaForwards, [1]).lacks('Allocate', 'Reserve').count('Call'), 1);
stays(viaForwards, [2], 3);
optimize(viaSpoils, [1]);
stays(viaSpoils, [2], 11);

const reparented = (object) => object.common();
optimize(reparented, [new Left()]).lacks('Load[+4]');
exits(reparented, [Object.setPrototypeOf(new Left(), { common: () => 'other' })], 'other', 'another shape');
