const assert = require('node:assert');
const vm = require('node:vm');

const other = vm.runInNewContext('globalThis');
assert.notStrictEqual(other.Array, Array);
assert.strictEqual(other.Symbol.for('shared'), Symbol.for('shared'));
assert.ok(Array.prototype.map.call(other.Array.of(1), String) instanceof Array);
assert.throws(() => other.Object.keys(null), other.TypeError);

const map = new other.Map([
  [1, 2],
  [3, 4],
]);
const iterator = Map.prototype.keys.call(map);
map.delete(1);
assert.deepStrictEqual([...iterator], [3]);

// One job queue serves both.
const log = [];
Promise.resolve().then(() => log.push(1));
other.Promise.resolve().then(() => log.push(2));
Promise.resolve().then(() => log.push(3));
process.on('exit', () => assert.deepStrictEqual(log, [1, 2, 3]));

// A proxy and the check of a constructor's result belong to the caller's realm.
assert.ok(new other.Proxy(Math.abs, { apply: (_, __, args) => args })() instanceof Array);
const ReturnsNumber = other.eval('(class extends Object { constructor() { return 1; } })');
assert.throws(() => new ReturnsNumber(), TypeError);
