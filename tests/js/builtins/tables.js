// Objects with many computed names are copied and listed as any other.
'use strict';
const assert = require('node:assert/strict');

const pairs = Array.from({ length: 200 }, (_, i) => [`key ${i}`, i]);
function table(change = () => {}) {
  const object = {};
  for (const [key, value] of pairs) object[key] = value;
  delete object['key 0'];
  change(object);
  return object;
}

for (const copyOf of [(source) => ({ ...source }), (source) => Object.assign({}, source)]) {
  const source = table();
  const copy = copyOf(source);
  source['key 1'] = 'changed';
  copy.added = true;
  assert.deepEqual(Object.entries(copy), [...pairs.slice(1), ['added', true]]);
  assert.equal('added' in source, false);
  assert.equal(Object.isFrozen(copyOf(table(Object.freeze))), false);
  assert.equal('hidden' in copyOf(table((object) => Object.defineProperty(object, 'hidden', { value: 1 }))), false);
  assert.equal(copyOf(table((object) => (object[3] = 'element')))[3], 'element');
}
assert.deepEqual(Object.values(table()), pairs.slice(1).map(([, value]) => value));

const assigned = [];
const watcher = Object.create(Object.defineProperty({}, 'key 7', { set(value) { assigned.push(value); } }));
assert.equal(Object.hasOwn(Object.assign(watcher, table()), 'key 7'), false);
assert.deepEqual(assigned, [7]);
assert.throws(() => Object.assign(Object.preventExtensions({}), table()), TypeError);
