// Modes: default, stress-opt, stress-gc, snapshot
'use strict';
const assert = require('node:assert');
const { once } = require('node:events');
const { BroadcastChannel, MessageChannel, Worker, receiveMessageOnPort } = require('node:worker_threads');
const complete = require('../fixtures/complete.js');

const start = (body, options) =>
  new Worker(`const { parentPort, workerData } = require('node:worker_threads'); (${body})(parentPort, workerData)`, {
    eval: true,
    ...options,
  });
const next = async (emitter, event = 'message') => (await once(emitter, event))[0];
const exitOf = (worker) => new Promise((resolve) => worker.on('exit', resolve));

async function valuesComeBackWhole() {
  const cycle = { list: [1, 'two', 3n, -0], map: new Map([[{}, new Set(['é✔'])]]), when: new Date(5), bytes: new Float64Array([1.5]) };
  cycle.self = cycle;
  const worker = start((port) => port.once('message', (value) => port.postMessage(value)));
  worker.postMessage(cycle);
  const copy = await next(worker);
  assert.deepStrictEqual(copy, cycle);
  assert.strictEqual(copy.self, copy);
  assert.throws(() => worker.postMessage(() => {}), { name: 'DataCloneError' });
  assert.strictEqual(await exitOf(worker), 0);
}

async function buffersAndPortsMove() {
  const { port1, port2 } = new MessageChannel();
  const buffer = new Uint8Array([7, 8]).buffer;
  const body = (_, { port, buffer }) => port.postMessage(new Uint8Array(buffer)[1]);
  await exitOf(start(body, { workerData: { port: port2, buffer }, transferList: [port2, buffer] }));
  assert.strictEqual(buffer.byteLength, 0);
  assert.deepStrictEqual(receiveMessageOnPort(port1), { message: 8 });
  port1.close();
}

async function memoryIsShared() {
  const counts = new Int32Array(new SharedArrayBuffer(8));
  const body = (_, shared) => {
    Atomics.wait(shared, 1, 0);
    for (let i = 0; i < 20000; i++) Atomics.add(shared, 0, 1);
  };
  const exits = [0, 1].map(() => exitOf(start(body, { workerData: counts })));
  Atomics.store(counts, 1, 1);
  Atomics.notify(counts, 1);
  await Promise.all(exits);
  assert.strictEqual(counts[0], 40000);

  const waited = Atomics.waitAsync(counts, 1, 1).value;
  const notifier = start((_, shared) => setTimeout(() => {}, 1e6, Atomics.notify(shared, 1)), { workerData: counts });
  assert.strictEqual(await waited, 'ok');
  await notifier.terminate();
}

async function terminateStopsAnything() {
  const busy = [
    'for (let i = 0; ; i++) if (i === 3e6) ready();',
    'ready(); for (;;) try { (function f() { f(); })(); } catch {}',
    'ready(); try { /(a+)+b/.test("a".repeat(80) + "cb"); } finally { for (;;); }',
    'ready(); Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0);',
    'ready(); (async () => { for (;;) await 0; })();',
  ];
  for (const code of busy) {
    const worker = start(`(port) => { const ready = () => port.postMessage(0); ${code} }`);
    await next(worker);
    assert.strictEqual(await worker.terminate(), 1, code);
  }
}

async function failuresStayInTheWorker() {
  const thrower = start(() => Promise.reject(Object.assign(new RangeError('far'), { code: 'FAR' })));
  const error = await next(thrower, 'error');
  assert.deepStrictEqual([error instanceof RangeError, error.message, error.code], [true, 'far', 'FAR']);
  assert.strictEqual(await exitOf(start('() => { try { process.exit(7); } finally { process.exit(8); } }')), 7);
  const resourceLimits = { maxOldGenerationSizeMb: 16 };
  const hog = start('() => { for (const all = []; ; ) all.push(new Array(1000).fill(0)); }', { resourceLimits });
  assert.strictEqual((await next(hog, 'error')).code, 'ERR_WORKER_OUT_OF_MEMORY');
}

async function hasItsOwnProcess() {
  const body = () => process.stdin.on('data', (text) => console.log(`${text}`, process.env.ONLY, process.argv.at(-1)));
  const worker = start(body, { stdin: true, stdout: true, env: { ONLY: 1 }, argv: [2] });
  worker.stdin.end('in');
  assert.strictEqual(Buffer.concat(await worker.stdout.toArray()).toString(), 'in 1 2\n');
}

async function broadcastsReachOtherThreads() {
  const channel = new BroadcastChannel('news');
  start('() => { const channel = new BroadcastChannel("news"); channel.postMessage(5); channel.close(); }');
  assert.strictEqual((await new Promise((resolve) => (channel.onmessage = resolve))).data, 5);
  channel.close();
}

complete(async () => {
  await valuesComeBackWhole();
  await buffersAndPortsMove();
  await memoryIsShared();
  await terminateStopsAnything();
  await failuresStayInTheWorker();
  await hasItsOwnProcess();
  await broadcastsReachOtherThreads();
});
