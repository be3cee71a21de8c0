// node:cluster in a worker, whose servers get their handles from the primary.
'use strict';

const EventEmitter = require('events');
const { Link, Worker } = require('internal/cluster/worker');

/** @type {any} */
const cluster = Reflect.construct(EventEmitter, []);
const worker = new Worker({ id: +process.env.NODE_UNIQUE_ID, process, state: 'online' });
// Its own children are no workers.
delete process.env.NODE_UNIQUE_ID;

/** By the primary's key; the handle is absent until it answers. @type {Map<string, {server: any, handle?: any}>} */
const shares = new Map();

const link = new Link(process, {
  disconnect: () => leave(() => process.disconnect()),
  connection({ key, seq }, client) {
    const { server, handle } = shares.get(key) ?? {};
    const isFull = server?._connections >= (server?.maxConnections ?? Infinity) && !server.dropMaxConnection;
    const accepted = handle !== undefined && !isFull;
    link.send({ ack: seq, accepted });
    if (accepted) handle.onConnection(undefined, client);
    else client.close();
  },
});

/** Stands for a port on which the primary listens. @param {{kind: string, endpoint: object}} reply */
function remoteHandle({ kind, endpoint }) {
  const keepsAlive = setInterval(() => {}, 2 ** 31 - 1);
  return {
    kind,
    listen: () => 0,
    getsockname: (/** @type {object} */ out) => Object.assign(out, endpoint) && 0,
    ref: () => keepsAlive.ref(),
    unref: () => keepsAlive.unref(),
    close: () => clearInterval(keepsAlive),
  };
}

/** @param {any} server Or a UDP socket. @param {any} given Where. @param {(handle: any) => void} done Or an error's number. */
function share(server, given, done) {
  const place = given.path === undefined || given.path[0] === '\0' ? given : { ...given, path: require('path').resolve(given.path) };
  const { type, address, port, path, fd } = place;
  // The nth server that asks for any port gets the same one in each worker.
  let index = 0;
  const keyAt = () => JSON.stringify([type, address, port, path, fd, index]);
  while (shares.has(keyAt())) index++;
  const key = keyAt();
  shares.set(key, { server });
  link.send({ act: 'serve', key, place, data: server._getServerData?.() }, undefined, (/** @type {any} */ reply, /** @type {any} */ shared) => {
    if (reply.errno !== undefined) return shares.delete(key) && done(reply.errno);
    if (reply.data) server._setServerData?.(reply.data);
    const handle = shared ?? remoteHandle(reply);
    const { close } = handle;
    handle.close = () => {
      if (shares.delete(key)) link.send({ act: 'close', key });
      close.call(handle);
    };
    shares.set(key, { server, handle });
    server.once('listening', () => {
      worker.state = 'listening';
      const addressType = type ?? (port === undefined ? -1 : address?.includes(':') ? 6 : 4);
      link.send({ act: 'listening', info: { addressType, address: path ?? address ?? null, port: server.address()?.port ?? -1, fd } });
    });
    return done(handle);
  });
}

/** Closes the servers, and waits for their connections. @param {() => void} done */
function leave(done) {
  worker.exitedAfterDisconnect = true;
  const open = [...shares.values()].filter(({ handle }) => handle !== undefined);
  let left = open.length + 1;
  const count = () => --left === 0 && process.connected && done();
  for (const { server } of open) server.close(count);
  count();
}

const tellAndDisconnect = () => link.send({ act: 'leaving' }, undefined, () => process.connected && process.disconnect());

Worker.prototype.disconnect = function () {
  if (this.state === 'disconnecting' || this.state === 'destroying') return this;
  this.state = 'disconnecting';
  leave(tellAndDisconnect);
  return this;
};

Worker.prototype.destroy = function () {
  if (this.state === 'destroying') return;
  this.state = 'destroying';
  this.exitedAfterDisconnect = true;
  if (tellAndDisconnect()) process.once('disconnect', () => process.exit(0));
  else process.exit(0);
};

process.once('disconnect', () => {
  worker.emit('disconnect');
  // The primary has gone.
  if (!worker.exitedAfterDisconnect) process.exit(0);
});

require('internal/net/server').membership.worker = { share };

module.exports = Object.assign(cluster, { isWorker: true, isMaster: false, isPrimary: false, worker, Worker });
