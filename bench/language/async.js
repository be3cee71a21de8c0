// Awaiting, promise chains and async iteration.
'use strict';

const { measure } = require('../harness.js');

/** @param {number} value */
async function double(value) {
  return 2 * (await value);
}

/** @param {number} end */
async function* countTo(end) {
  for (let i = 0; i < end; i++) yield i;
}

measure('async: await in a loop', async (size) => {
  let sum = 0;
  for (let i = 0; i < size; i++) sum += await double(i);
  return sum;
}, [1_000, 100_000]);

measure('async: then chain', (size) => {
  let promise = Promise.resolve(0);
  for (let i = 0; i < size; i++) promise = promise.then((value) => value + i);
  return promise;
}, [1_000, 100_000]);

measure('async: Promise.all', async (size) => {
  const values = await Promise.all(Array.from({ length: size }, (_, i) => double(i)));
  return values.at(-1);
}, [1_000, 50_000]);

measure('async: for await', async (size) => {
  let sum = 0;
  for await (const value of countTo(size)) sum += value;
  return sum;
}, [1_000, 50_000]);
