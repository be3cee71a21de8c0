// Callback methods that have only seen dense arrays must still skip holes and see inherited elements.
const assert = require('node:assert');

function visited(array) {
  let count = 0;
  Array.prototype.forEach.call(array, () => count++);
  return count;
}
const has = (key, object) => key in object;
const dense = [1, 2, 3];
for (let i = 0; i < 2000; i++) assert.ok(visited(dense) === 3 && has(i % 3, dense));

assert.strictEqual(visited(Object.assign(new Array(3), { 1: 0 })), 1);
assert.strictEqual(visited(Object.create({ 1: 0, length: 4 })), 1);
assert.strictEqual(visited(new Uint8Array(2)), 2);
assert.deepStrictEqual([has(3, dense), has(-1, dense), has(1.5, dense), has('1', dense)], [false, false, false, true]);
assert.throws(() => has(0, undefined), TypeError);
