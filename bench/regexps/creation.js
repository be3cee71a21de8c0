'use strict';
const { measure } = require('../harness.js');

let serial = 0;

/** @type {(size: number) => number} */
const evaluateLiterals = (size) => {
  let count = 0;
  for (let i = 0; i < size; i++) if (/^[a-m]/.test(i & 1 ? 'key' : 'value')) count++;
  return count;
};

/** @type {(size: number) => number} */
const compileNewPatterns = (size) => {
  let count = 0;
  for (let i = 0; i < size; i++) if (new RegExp(`^(?:[a-z]+\\.)*(\\w+)-${serial++}|(js|ts)$`).test('a.b.js')) count++;
  return count;
};

measure('literals', evaluateLiterals, [10_000, 100_000]);
measure('new patterns', compileNewPatterns, [200, 2000]);
