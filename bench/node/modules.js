// Finding, compiling and running modules from disk.
'use strict';
const { createRequire } = require('node:module');
const { measure } = require('../harness.js');
const { scratch } = require('../../tests/js/node/fixtures/scratch.js');

const COUNT = 300;
const sources = Array.from({ length: COUNT }, (_, i) => [
  `node_modules/part${i}/index.js`,
  `exports.twice = () => 2 * ${i};`,
]);
const load = createRequire(`${scratch(Object.fromEntries(sources))}/main.js`);

measure(
  'require packages',
  (size) => {
    let sum = 0;
    for (let i = 0; i < size; i++) {
      delete load.cache[load.resolve(`part${i}`)];
      sum += load(`part${i}`).twice();
    }
    return sum;
  },
  [30, COUNT],
);
