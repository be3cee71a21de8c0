// Objects hash by their place in the heap, which writing a snapshot changes.
const keys = Array.from({ length: 100 }, (_, i) => (i % 3 ? { i } : Symbol()));
const pairs = keys.map((key, i) => [key, i]);
const [map, set, weakMap, weakSet] = [new Map(pairs), new Set(keys), new WeakMap(pairs), new WeakSet(keys)];
const iterator = map.values();
iterator.next();
for (const collection of [map, set, weakMap, weakSet]) collection.delete(keys[1]);

const assert = require('node:assert');
assert.ok(Date.now() > 0);

keys.forEach((key, i) => {
  const found = [map.get(key), set.has(key), weakMap.get(key), weakSet.has(key)];
  assert.deepStrictEqual(found, i === 1 ? [undefined, false, undefined, false] : [i, true, i, true]);
});
assert.strictEqual(iterator.next().value, 2);
assert.throws(() => weakMap.set(Symbol.for('registered'), 1), TypeError);
