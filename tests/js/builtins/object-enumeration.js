const assert = require('node:assert');

const symbol = Symbol();
const shaped = { b: 1, a: 2 };
const table = Object.assign(Object.create(null), { gone: 0, b: 1, a: 2, [symbol]: 3 });
delete table.gone;
for (const object of [shaped, table, new Proxy(shaped, {})]) {
  assert.deepStrictEqual(Object.keys(object), ['b', 'a']);
  assert.deepStrictEqual(Object.values(object), [1, 2]);
  assert.deepStrictEqual(Object.entries(object).flat(), ['b', 1, 'a', 2]);
}
assert.deepStrictEqual(Object.keys({ b: 0, 2: 0, 1: 0 }), ['1', '2', 'b']);
assert.strictEqual(Object.assign({}, { a: 1, [symbol]: 2 })[symbol], 2);

Object.keys(shaped).push('not shared');
assert.deepStrictEqual(Object.keys(shaped), ['b', 'a']);

// A setter on the target changes the source halfway.
const source = { a: 1, b: 2, c: 3 };
const target = {
  set a(value) {
    delete source.b;
    source.c = value;
  },
};
assert.deepStrictEqual(Object.entries(Object.assign(target, source)).flat(), ['a', undefined, 'c', 1]);

// A descriptor's fields may be inherited, also from some point on.
for (const inherits of [false, true, false]) {
  if (inherits) Object.prototype.enumerable = true;
  const keys = Object.keys(Object.defineProperty({}, 'x', { value: 1 }));
  delete Object.prototype.enumerable;
  assert.deepStrictEqual(keys, inherits ? ['x'] : []);
}

// Arrays share their lists of keys, whatever their lengths.
for (const length of [3, 0, 1, 40, 2, 1024, 1025]) {
  const array = Array.from({ length }, (_, index) => String(index));
  const visited = [];
  for (const key in array) visited.push(key);
  assert.deepStrictEqual(visited, array);
  assert.deepStrictEqual(Object.keys(array), array);
  delete array[1];
  assert.deepStrictEqual(Object.keys(array), array.filter(() => true));
}

// Spread and Object.assign add a whole map's keys at once, unless one is there already, hidden, private or has a setter.
class Secretive {
  #secret = 1;
  shown = 2;
  static knows = (object) => #secret in object;
}
const mark = Symbol('mark');
const many = Object.fromEntries(Array.from({ length: 20 }, (_, index) => [`k${index}`, index]));
for (let round = 0; round < 3; round++) {
  assert.deepStrictEqual(Object.entries({ b: 0, ...{ a: 1 }, ...{ b: 2, c: 3 } }).flat(), ['b', 2, 'a', 1, 'c', 3]);
  assert.deepStrictEqual(Object.values({ first: -1, ...many }), [-1, ...Object.values(many)]);
  assert.deepStrictEqual({ ...{ [mark]: 1, 0: 2 }, ...{ [mark]: 3 } }, { 0: 2, [mark]: 3 });
  assert.deepStrictEqual({ ...Object.defineProperty({ a: 1 }, 'hidden', { value: 2 }) }, { a: 1 });
  assert.ok(!Secretive.knows({ ...new Secretive() }));
  const parent = round === 0 ? {} : { set a(value) { this.b = value; } };
  assert.deepStrictEqual(Object.keys(Object.assign({ __proto__: parent }, { a: 1 })), round === 0 ? ['a'] : ['b']);
  assert.deepStrictEqual(Object.getOwnPropertySymbols({ a: 1, [mark]: 2 }), [mark]);
}
