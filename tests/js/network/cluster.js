// Modes: default
// Workers share a port, take its connections in turn, and end when they are disconnected.
const assert = require('assert');
const cluster = require('cluster');
const { once } = require('events');
const net = require('net');
const { text } = require('stream/consumers');

async function main() {
  const workers = [cluster.fork(), cluster.fork()];
  const [[{ port }], [second]] = await Promise.all(workers.map((worker) => once(worker, 'listening')));
  assert.strictEqual(second.port, port);
  const answers = [];
  for (let i = 0; i < 4; i++) answers.push(await text(net.connect(port, '127.0.0.1')));
  assert.deepStrictEqual(answers.sort(), ['1', '1', '2', '2']);

  const server = net.createServer({ pauseOnConnect: true }, (socket) => workers[0].send('take', socket));
  await once(server.listen(0, '127.0.0.1'), 'listening');
  assert.strictEqual(await text(net.connect(server.address().port, '127.0.0.1')), 'taken');
  await once(server.close(), 'close');

  cluster.disconnect();
  const exits = await Promise.all(workers.map((worker) => once(worker, 'exit')));
  assert.deepStrictEqual(exits.flat(), [0, null, 0, null]);
  assert.ok(workers.every((worker) => worker.exitedAfterDisconnect));
}

if (cluster.isWorker) {
  net.createServer((socket) => socket.end(`${cluster.worker.id}`)).listen(0, '127.0.0.1');
  process.on('message', (message, socket) => socket.end(`${message}n`));
} else {
  process.exitCode = 1;
  main().then(() => (process.exitCode = 0));
}
