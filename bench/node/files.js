// Reading, writing and examining files.
'use strict';
const fs = require('node:fs');
const path = require('node:path');
const { measure } = require('../harness.js');
const { scratch } = require('../../tests/js/node/fixtures/scratch.js');

const folder = scratch();
const file = path.join(folder, 'file');

measure(
  'write and read text',
  (size) => {
    fs.writeFileSync(file, 'a line of text\n'.repeat(size));
    return fs.readFileSync(file, 'utf8').length;
  },
  [100, 100_000],
);

measure(
  'write and read with promises',
  async (size) => {
    await fs.promises.writeFile(file, Buffer.alloc(size));
    return (await fs.promises.readFile(file)).length;
  },
  [1000, 1_000_000],
);

measure(
  'resolve and stat',
  (size) => {
    let files = 0;
    for (let i = 0; i < size; i++) files += Number(fs.statSync(path.resolve(folder, `${i}/../file`)).isFile());
    return files;
  },
  [100, 10_000],
);
