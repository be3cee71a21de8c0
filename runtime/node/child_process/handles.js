// Sockets and servers that go to another process with a message. Their descriptor goes, and the other side makes a new
// object of it.
'use strict';

const { codedError } = require('internal/base/errors');
const { StreamHandle } = require('internal/net/stream-handle');

/** @typedef {InstanceType<typeof import('internal/child_process/channel').Channel>} Channel */

const ignore = () => {};

/** Its type and native handle; the latter is null once it has closed. @param {any} object */
function describe(object) {
  const net = require('net');
  if (object instanceof net.Socket && !object.encrypted) return { type: 'net.Socket', handle: object._handle };
  if (object instanceof net.Server) return { type: 'net.Server', handle: object._handle };
  if (object instanceof StreamHandle) return { type: 'net.Native', handle: object };
  if (object.kind === 'UDP') return { type: 'dgram.Native', handle: object };
  if (object instanceof require('dgram').Socket) return { type: 'dgram.Socket', handle: object.$handle };
  throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
}

/** @param {Channel} channel @param {number} descriptor @param {any} envelope @param {(object: unknown) => void} deliver */
function revive(channel, descriptor, { type, dgramType, loan }, deliver) {
  if (type === 'dgram.Socket') return deliver(require('dgram').createSocket(dgramType).bind({ fd: descriptor }));
  if (type === 'dgram.Native') {
    const handle = new (require('internal/dgram/datagram-handle').DatagramHandle)(4);
    handle.open(descriptor);
    return deliver(handle);
  }
  const handle = require('internal/net/socket').handleOn(descriptor);
  if (type === 'net.Native') return deliver(handle);
  if (type === 'net.Server') return deliver(require('net').createServer().listen(handle));
  const socket = new (require('net').Socket)({ handle });
  if (loan !== undefined) socket.once('close', () => channel.write({ cmd: 'NODE_SOCKET_CLOSED', loan }, ignore));
  return deliver(socket);
}

/** The handles of one channel. */
class Courier {
  /** A server still counts a connection that another process has. @type {Map<number, any>} */
  #lenders = new Map();
  #lastLoan = 0;
  #channel;

  /** @param {Channel} channel */
  constructor(channel) {
    this.#channel = channel;
  }

  /** @param {unknown} message @param {any} object @param {{keepOpen?: boolean} | undefined} options @param {(error?: Error | null) => void} done */
  send(message, object, options, done) {
    const { type, handle } = describe(object);
    if (!(handle?.fd >= 0)) return this.#channel.write(message, done);
    const isGivenAway = type === 'net.Socket' && !options?.keepOpen;
    const loan = isGivenAway && object._server ? ++this.#lastLoan : undefined;
    const envelope = { cmd: 'NODE_HANDLE', type, msg: message, dgramType: object.type, loan };
    const hasRoom = this.#channel.write(envelope, done, handle.fd);
    if (loan !== undefined) this.#lenders.set(loan, object._server);
    if (isGivenAway) {
      object.setTimeout(0).parser?.free();
      object._handle = object._server = null;
      handle.close();
    }
    return hasRoom;
  }

  /** @param {any} message */
  receive(message) {
    const channel = this.#channel;
    if (message.cmd === 'NODE_SOCKET_CLOSED') this.#endLoan(message.loan);
    if (message.cmd !== 'NODE_HANDLE') return;
    const descriptor = channel.descriptors.shift();
    // Node sends nothing more until it has this answer.
    channel.write({ cmd: descriptor === undefined ? 'NODE_HANDLE_NACK' : 'NODE_HANDLE_ACK' }, ignore);
    if (descriptor !== undefined) revive(channel, descriptor, message, (object) => channel.deliver(message.msg, object));
  }

  /** @param {number} loan */
  #endLoan(loan) {
    const server = this.#lenders.get(loan);
    if (!this.#lenders.delete(loan)) return;
    server._connections--;
    server._emitCloseIfDrained();
  }

  close() {
    for (const loan of [...this.#lenders.keys()]) this.#endLoan(loan);
  }
}

module.exports = { Courier };
