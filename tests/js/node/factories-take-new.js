// Modes: default
// Node's factories are plain functions, so programs call them with `new` too.
'use strict';
const assert = require('node:assert/strict');
const crypto = require('node:crypto');

const modules = 'async_hooks crypto dgram domain fs http http2 https net perf_hooks readline readline/promises tls vm zlib';
for (const name of modules.split(' ')) {
  const exported = require(`node:${name}`);
  const factories = Object.keys(exported).filter((key) => key.startsWith('create'));
  assert.notEqual(factories.length, 0, name);
  for (const key of factories) assert.doesNotThrow(() => Reflect.construct(Object, [], exported[key]), `${name}.${key}`);
}

assert.equal(new crypto.createHash('md5').update('a').digest('hex'), '0cc175b9c0f1b6a831c399e269772661');
