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
