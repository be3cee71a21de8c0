'use strict';
const assert = require('node:assert/strict');
const { createSecretKey } = require('node:crypto');
const { deserialize, serialize } = require('node:v8');
const { runInNewContext } = require('node:vm');

const bytes = Uint8Array.of(1, 2, 3);
const original = {
  map: new Map([[1, new Set([2n])]]),
  date: new Date(5),
  pattern: /a/g,
  holes: new Array(2),
  bytes,
  tail: bytes.subarray(1),
};
original.self = original;
const copy = structuredClone(original);
assert.deepEqual(copy, original);
assert.notEqual(copy.map, original.map);
assert.equal(copy.self, copy);
assert.equal(copy.tail.buffer, copy.bytes.buffer);
assert.equal(Object.getPrototypeOf(structuredClone(new (class Point {})())), Object.prototype);
assert.deepEqual(Object.keys(structuredClone(JSON.parse('{"__proto__":1}'))), ['__proto__']);
assert.deepEqual(structuredClone(new RangeError('far', { cause: [1] })), new RangeError('far', { cause: [1] }));
const opaque = [new WeakRef({}), [].values(), ''[Symbol.iterator](), (function* none() {})(), Promise.resolve()];
for (const value of [() => {}, Symbol('s'), new WeakMap(), new Proxy({}, {}), ...opaque]) {
  assert.throws(() => structuredClone({ value }), { name: 'DataCloneError' });
  assert.throws(() => serialize({ value }), /could not be cloned/);
}
for (const clone of [structuredClone, (value) => deserialize(serialize(value))]) {
  assert.equal(+clone(Object.assign(Object(1), { valueOf: () => 2 })), 1);
  assert.deepEqual(clone(runInNewContext('Int16Array.of(1, 2)')), Int16Array.of(1, 2));
}
const file = structuredClone(new File(['a\r\n'], 'name', { lastModified: 5, endings: 'native' }));
assert.deepEqual([file.name, file.lastModified, file.size], ['name', 5, 2]);
assert.deepEqual(structuredClone(createSecretKey('one', 'utf8')), createSecretKey('one', 'utf8'));
assert.notDeepEqual(createSecretKey('one', 'utf8'), createSecretKey('two', 'utf8'));
assert.equal(structuredClone(bytes, { transfer: [bytes.buffer] })[2], 3);
assert.equal(bytes.length, 0);

// A view follows its buffer's length exactly if the original does.
const resizable = () => new ArrayBuffer(8, { maxByteLength: 16 });
for (const [View, length] of [
  [Uint16Array, 3],
  [DataView, 6],
]) {
  const buffer = resizable();
  const views = [new View(buffer, 2), new View(buffer, 2, length)];
  const copies = structuredClone(views);
  copies[0].buffer.resize(16);
  assert.deepEqual([copies[0].byteLength, copies[1].byteLength], [14, 6]);
  buffer.resize(1);
  for (const view of views) assert.throws(() => structuredClone(view), { name: 'DataCloneError' });
  buffer.transfer();
  assert.throws(() => structuredClone(views), { message: 'An ArrayBuffer is detached and could not be cloned.' });
}
assert.equal(structuredClone(Object.defineProperty(new Uint8Array(4), 'length', { value: 2 })).length, 4);
assert.equal(serialize(resizable()).toString('hex'), 'ff0f7e08100000000000000000');
assert.equal(deserialize(serialize(resizable())).maxByteLength, 16);

require('../fixtures/complete.js')(async () => {
  const { port1, port2 } = new MessageChannel();
  const message = { count: 1 };
  port1.postMessage(message);
  message.count++;
  const event = await new Promise((resolve) => (port2.onmessage = resolve));
  assert.deepEqual(event.data, { count: 1 });
  port1.close();
  await new Promise((resolve) => port2.once('close', resolve));
});
