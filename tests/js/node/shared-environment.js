// Modes: default
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { SHARE_ENV, Worker } = require('node:worker_threads');
const complete = require('../fixtures/complete.js');

const code = `
  const __filename = 'a script may declare it';
  const { parentPort } = require('node:worker_threads');
  parentPort.once('message', () => {
    process.env.ANSWER = \`\${process.env.LATE} \${process.env.EARLY} \${'REMOVED' in process.env}\`;
    delete process.env.EARLY;
  });`;

async function run(env) {
  Object.assign(process.env, { EARLY: 'early', REMOVED: 'soon', ANSWER: 'none' });
  const worker = new Worker(code, { eval: true, env });
  process.env.LATE = 'łate';
  delete process.env.REMOVED;
  worker.postMessage('go');
  await once(worker, 'exit');
  return [process.env.ANSWER, process.env.EARLY];
}

complete(async () => {
  assert.deepStrictEqual(await run(undefined), ['none', 'early']);
  assert.deepStrictEqual(await run(SHARE_ENV), ['łate early false', undefined]);
});
