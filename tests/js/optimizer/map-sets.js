// Maps that keep a property in the same place share one check and one load.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const { exits, optimize, stays } = require('./fixtures/harness.js');

const alike = [{ x: 1, y: 2 }, { x: 3, y: 4, a: 0 }, { x: 5, y: 6, b: 0 }];
const sum = (point) => point.x + point.y;
optimize(sum, ...alike.map((point) => [point])).lacks('Branch');
for (const point of alike) stays(sum, [point], point.x + point.y);
exits(sum, [{ y: 1, x: 20 }], 21, 'another shape');

const mixed = [...alike.slice(0, 2), { y: 7, x: 8 }];
const first = (point) => point.x;
optimize(first, ...mixed.map((point) => [point])).has('Branch');
for (const point of mixed) stays(first, [point], point.x);

// A method that several classes inherit is inlined once.
class Shape {
  twice() {
    return 2 * this.size;
  }
}
class Square extends Shape {
  size = 3;
}
class Circle extends Shape {
  size = 4;
  round = true;
}
const twice = (shape) => shape.twice();
optimize(twice, [new Square()], [new Circle()]).has('WordIsOneOf').lacks('Call', 'Branch');
stays(twice, [new Square()], 6);
stays(twice, [new Circle()], 8);
exits(twice, [Object.setPrototypeOf(new Square(), { twice: () => 'other' })], 'other', 'another shape');

// Two objects are loosely equal only if they are the same.
const same = (one, other) => one == other; // eslint-disable-line eqeqeq
optimize(same, [alike[0], alike[0]], [alike[0], alike[1]]).lacks('Call');
stays(same, [alike[1], alike[1]], true);
stays(same, [alike[1], alike[2]], false);
exits(same, [[7], 7], true, '[deopt] same');

const sameOrAbsent = (one, other) => one == other; // eslint-disable-line eqeqeq
optimize(sameOrAbsent, [alike[0], null], [alike[0], alike[1]], [undefined, null]);
stays(sameOrAbsent, [null, undefined], true);
stays(sameOrAbsent, [undefined, alike[0]], false);
stays(sameOrAbsent, [alike[0], alike[0]], true);
