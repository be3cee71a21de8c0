// Workers, and calls into an add-on.
'use strict';
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { Worker } = require('node:worker_threads');
const { buildAddon } = require('../../tests/js/node/fixtures/build-addon.js');
const { measure } = require('../harness.js');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'bench-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const echo = path.join(folder, 'echo.js');
fs.writeFileSync(
  echo,
  `const { parentPort } = require('node:worker_threads');
  parentPort.on('message', (message) => (message === null ? parentPort.close() : parentPort.postMessage(message)));`,
);

measure(
  'start a worker, hear from it, and end it',
  async () => {
    const worker = new Worker(echo);
    worker.postMessage('hello');
    const [answer] = await once(worker, 'message');
    worker.postMessage(null);
    await once(worker, 'exit');
    return answer;
  },
  [1],
);

/** @type {Worker | undefined} */
let partner;
measure(
  'round trips of a message',
  (size) =>
    new Promise((resolve) => {
      const worker = (partner ??= new Worker(echo));
      worker.on('message', ({ turn, words }) => {
        if (turn < size) return worker.postMessage({ turn: turn + 1, words });
        worker.removeAllListeners('message').unref();
        return resolve(turn);
      });
      worker.ref();
      worker.postMessage({ turn: 1, words: ['a', 'few', 'words'] });
    }),
  [1000],
);

const addon = require(buildAddon(path.join(folder, 'addon.node')));
measure(
  'calls into an add-on',
  (size) => {
    let sum = 0;
    for (let i = 0; i < size; i++) sum = addon.add(sum, i & 3);
    return sum;
  },
  [100_000],
);
