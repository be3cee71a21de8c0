// Property access and calls through traps.
'use strict';

const { measure } = require('../harness.js');

measure('proxies: get, set and has', (size) => {
  const counter = new Proxy({ count: 0 }, {
    get: (target, key, receiver) => Reflect.get(target, key, receiver),
    set: (target, key, value) => Reflect.set(target, key, value),
    has: (target, key) => key in target,
  });
  for (let i = 0; i < size; i++) counter.count += 'count' in counter ? 1 : 0;
  return counter.count;
}, [1_000, 100_000]);

measure('proxies: apply', (size) => {
  const max = new Proxy(Math.max, { apply: (target, _self, values) => target(...values) + 1 });
  let sum = 0;
  for (let i = 0; i < size; i++) sum += max(i & 7, 3);
  return sum;
}, [1_000, 200_000]);
