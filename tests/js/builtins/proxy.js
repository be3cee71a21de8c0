const assert = require('node:assert');

const log = [];
const logging = new Proxy({}, { get: (_, trap) => void log.push(trap) });
const object = new Proxy({ a: 1 }, logging);
object.b = object.a;
assert.deepStrictEqual(Object.keys(object), ['a', 'b']);
const describe = 'getOwnPropertyDescriptor';
assert.deepStrictEqual(log, ['get', 'set', describe, 'defineProperty', 'ownKeys', describe, describe]);

assert.throws(() => new Proxy(Object.freeze({ a: 1 }), { get: () => 2 }).a, /expected '1' but got '2'/);
assert.throws(() => Reflect.ownKeys(new Proxy([], { ownKeys: () => [] })), /did not include 'length'/);

class Point {}
const { proxy: Constructor, revoke } = Proxy.revocable(Point, { apply: (Target) => new Target() });
assert.ok(Constructor() instanceof Constructor);
assert.ok(new Constructor() instanceof Point);
assert.throws(() => new new Proxy(() => {}, {})(), TypeError);
revoke();
assert.strictEqual(typeof Constructor, 'function');
assert.throws(Constructor, { message: "Cannot perform 'apply' on a proxy that has been revoked" });
