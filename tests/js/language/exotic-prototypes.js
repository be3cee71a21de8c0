'use strict';
// The heirs of a proxy meet its traps on every path, hot or not.
const assert = require('node:assert');

class Marker {}
const seen = [];
const proxy = new Proxy({}, {
  get: (target, key) => `got ${String(key)}`,
  set: (target, key) => seen.push(key),
  has: (target, key) => key === 'there' || key === '5',
  getPrototypeOf: () => Marker.prototype,
});

function use(object) {
  object.name = 1;
  object[0] = 2;
  return [object.other, object[3], 'there' in object, 5 in object, 'absent' in object, object instanceof Marker];
}
for (let i = 0; i < 20000; i++) use({});

const withElements = Object.setPrototypeOf({ 1: 'own' }, proxy);
const heirs = [{ __proto__: proxy }, Object.create(proxy), withElements, Object.create(Object.create(proxy))];
const check = (heir) => {
  seen.length = 0;
  assert.deepStrictEqual(use(heir), ['got other', 'got 3', true, true, false, true]);
  Object.assign(heir, { assigned: 1 });
  assert.deepStrictEqual(seen, ['name', '0', 'assigned']);
  assert.strictEqual(Array.prototype.at.call({ __proto__: heir, length: 3 }, 2), 'got 2');
};
for (let i = 0; i < 100; i++) heirs.forEach(check);
assert.deepStrictEqual(Object.keys(withElements), ['1']);
assert.deepStrictEqual(use({}), [undefined, undefined, false, false, false, false]);

// Instances, and heirs that were there before, are made by the usual fast paths.
function Made() {}
Made.prototype = heirs[0];
check(new Made());
const middle = {};
const early = Object.create(middle);
Object.setPrototypeOf(middle, proxy);
check(early);
