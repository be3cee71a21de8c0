'use strict';
const EventEmitter = require('node:events');
const { PassThrough, Readable } = require('node:stream');
const { fileURLToPath, pathToFileURL } = require('node:url');
const { inspect, isDeepStrictEqual } = require('node:util');
const { measure } = require('../harness.js');

/** @param {number} size */
const records = (size) => Array.from({ length: size }, (_, id) => ({ id, name: `item ${id}`, tags: ['a', 'b'] }));

measure(
  'UTF-8 and base64 both ways',
  (size) => Buffer.from(Buffer.from('plain text, é € '.repeat(size)).toString('base64'), 'base64').toString().length,
  [1_000, 100_000],
);

measure('inspect', (size) => inspect(records(size), { maxArrayLength: null }).length, [100, 1_000]);

measure('deep equality', (size) => isDeepStrictEqual(records(size), records(size)), [1_000, 10_000]);

measure(
  'emit',
  (size) => {
    let sum = 0;
    const emitter = new EventEmitter().on('add', (n) => (sum += n));
    for (let i = 0; i < size; i++) emitter.emit('add', i);
    return sum;
  },
  [10_000, 100_000],
);

measure(
  'pipe objects',
  async (size) =>
    (
      await Readable.from(records(size))
        .pipe(new PassThrough({ objectMode: true }))
        .toArray()
    ).length,
  [1_000, 10_000],
);

measure(
  'file URLs',
  (size) => {
    let length = 0;
    for (let i = 0; i < size; i++)
      length += fileURLToPath(new URL(`../lib/${i}.js`, pathToFileURL('/app/bin/main.js'))).length;
    return length;
  },
  [1_000, 10_000],
);
