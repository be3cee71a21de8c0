// Starting processes, and printing through a pipe.
'use strict';
const { execFileSync } = require('node:child_process');
const { measure } = require('../harness.js');

measure(
  'spawn',
  (size) => {
    let bytes = 0;
    for (let i = 0; i < size; i++) bytes += execFileSync('echo', [`${i}`]).length;
    return bytes;
  },
  [1, 20],
);

measure(
  'start and print lines',
  (size) => {
    const program = `for (let i = 0; i < ${size}; i++) console.log('line %d of', i, ${size})`;
    return execFileSync(process.execPath, ['-e', program], { maxBuffer: Infinity }).length;
  },
  [10, 50_000],
);
