// Modes: default
// TCP and local sockets carry every byte, give back-pressure, and report a refusal.
const assert = require('assert');
const { once } = require('events');
const net = require('net');
const { buffer } = require('stream/consumers');

async function echoes(place) {
  const server = net.createServer((socket) => socket.pipe(socket)).listen(place);
  await once(server, 'listening');
  const sent = Buffer.alloc(6 << 20, 'abcdefg');
  const client = net.connect(place.path ? place : { host: 'localhost', port: server.address().port });
  client.write('é');
  client.write('ff00', 'hex');
  assert.strictEqual(client.write(sent), false);
  client.end();
  const expected = Buffer.concat([Buffer.from('é'), Buffer.from([255, 0]), sent]);
  assert.ok((await buffer(client)).equals(expected));
  assert.strictEqual(client.bytesWritten, expected.length);
  await once(server.close(), 'close');
}

async function main() {
  await echoes({ port: 0, host: '127.0.0.1' });
  await echoes({ path: `\0jsnap-test-${process.pid}` });

  const server = net.createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  const [taken] = await once(net.createServer().listen(port, '127.0.0.1'), 'error');
  assert.strictEqual(taken.message, `listen EADDRINUSE: address already in use 127.0.0.1:${port}`);
  await once(server.close(), 'close');
  const [refused] = await once(net.connect(port, '127.0.0.1'), 'error');
  assert.strictEqual(refused.message, `connect ECONNREFUSED 127.0.0.1:${port}`);

  const [theirs, ours] = [0, 1].map(() => new net.BoundSocket({ host: '127.0.0.1' }));
  const [theirPort, ourPort] = [theirs.address().port, ours.address().port];
  const adopter = net.createServer((socket) => socket.end(`${socket.remotePort}`)).listen(theirs);
  assert.strictEqual(`${await buffer(new net.Socket({ handle: ours }).connect(theirPort, '127.0.0.1'))}`, `${ourPort}`);
  assert.throws(() => ours.address(), { code: 'ERR_SOCKET_HANDLE_ADOPTED' });
  adopter.close();

  const list = new net.BlockList();
  list.addSubnet('10.1.0.0', 16);
  assert.deepStrictEqual(
    [list.check('10.1.255.255'), list.check('10.2.0.0'), list.check('::ffff:10.1.0.1', 'ipv6')],
    [true, false, true],
  );
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
