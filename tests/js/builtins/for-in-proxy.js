// for-in asks a proxy about each key just before visiting it.
'use strict';
const assert = require('node:assert');

function keysOf(object, onKey = () => {}) {
  const keys = [];
  for (const key in object) {
    keys.push(key);
    onKey(key);
  }
  return keys;
}

for (const wrap of [(proxy) => proxy, (proxy) => Object.create(proxy)]) {
  const target = { a: 1, b: 2, c: 3, d: 4 };
  const change = () => {
    delete target.b;
    Object.defineProperty(target, 'c', { enumerable: false });
  };
  assert.deepStrictEqual(keysOf(wrap(new Proxy(target, {})), change), ['a', 'd']);
  assert.deepStrictEqual(keysOf(wrap(new Proxy({}, { ownKeys: () => ['absent'] }))), []);
}

const shadowing = Object.create({ hidden: 1, shown: 2 }, { hidden: { value: 3 } });
assert.deepStrictEqual(keysOf(new Proxy(shadowing, {})), ['shown']);

const log = [];
const traced = new Proxy({ a: 1, b: 2 }, new Proxy({}, { get: (_, trap) => void log.push(trap) }));
keysOf(traced, (key) => log.push(key));
const asked = 'getOwnPropertyDescriptor';
assert.deepStrictEqual(log, ['ownKeys', 'getPrototypeOf', asked, 'a', asked, 'b']);
