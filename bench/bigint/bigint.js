'use strict';
const { measure } = require('../harness.js');

measure(
  '64-bit hash',
  (size) => {
    let hash = 0xcbf29ce484222325n;
    for (let i = 0; i < size; i++) hash = BigInt.asUintN(64, (hash ^ BigInt(i & 255)) * 0x100000001b3n);
    return hash;
  },
  [10_000, 100_000],
);

measure(
  'squares modulo a prime',
  (size) => {
    const prime = 2n ** 255n - 19n;
    let value = 3n;
    for (let i = 0; i < size; i++) value = (value * value + 1n) % prime;
    return value;
  },
  [1000, 10_000],
);

measure('print and read a power', (size) => BigInt(`${7n ** BigInt(size)}`) % 1000n, [10_000, 100_000]);
