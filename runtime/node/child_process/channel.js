// The message channel between a parent and a forked child.
'use strict';

const { Buffer } = require('buffer');
const { codedError, missingArgs, notImplemented } = require('internal/base/errors');
const { Pipe } = require('internal/loop/pipe');

const LENGTH_BYTES = 4;

/**
 * Node's two ways to frame messages. `frameSize` is that of the first frame, as far as the bytes tell.
 * @type {Record<string, {encode(message: unknown): any, decode(bytes: any): unknown, frameSize(bytes: any): number}>}
 */
const FRAMINGS = {
  json: {
    encode: (message) => `${JSON.stringify(message)}\n`,
    decode: (bytes) => JSON.parse(bytes.toString()),
    frameSize: (bytes) => bytes.indexOf('\n') + 1 || Infinity,
  },
  advanced: {
    encode(message) {
      const frame = Buffer.concat([Buffer.alloc(LENGTH_BYTES), require('v8').serialize(message)]);
      frame.writeUInt32BE(frame.length - LENGTH_BYTES);
      return frame;
    },
    decode: (bytes) => require('v8').deserialize(bytes.subarray(LENGTH_BYTES)),
    frameSize: (bytes) => (bytes.length < LENGTH_BYTES ? LENGTH_BYTES + 1 : LENGTH_BYTES + bytes.readUInt32BE()),
  },
};

/** Gives `owner` its send, disconnect, connected and channel. @param {any} owner @param {number} descriptor */
function attachChannel(owner, descriptor, serialization = 'json') {
  const { encode, decode, frameSize } = FRAMINGS[serialization];
  const pipe = new Pipe(descriptor);
  /** The chunks of an unfinished frame are joined only when it may be whole. @type {any[]} */
  let chunks = [];
  let missing = 1;
  pipe.on('data', (/** @type {any} */ chunk) => {
    chunks.push(chunk);
    missing -= chunk.length;
    if (missing === Infinity ? frameSize(chunk) === Infinity : missing > 0) return;
    let bytes = Buffer.concat(chunks);
    let size = frameSize(bytes);
    for (; size <= bytes.length; size = frameSize(bytes)) {
      process.nextTick(
        (/** @type {any} */ frame) => owner.emit('message', decode(frame), undefined),
        bytes.subarray(0, size),
      );
      bytes = bytes.subarray(size);
    }
    chunks = [bytes];
    missing = size - bytes.length;
  });
  // Failed writes are reported by `send`.
  pipe.on('error', () => {});
  pipe.on('close', () => {
    owner.connected = false;
    owner.channel = null;
    owner.emit('disconnect');
  });

  owner.connected = true;
  owner.channel = { ref: () => pipe.ref(), unref: () => pipe.unref(), fd: descriptor };
  /** @param {unknown} message @param {...any} rest */
  owner.send = (message, ...rest) => {
    if (message === undefined) throw missingArgs('message');
    if ($isObject(rest[0]) && typeof rest[0] !== 'function') throw notImplemented('Sending a handle to a process');
    const callback = rest.find((argument) => typeof argument === 'function');
    /** @param {unknown} error */
    const done = (error) => (callback === undefined ? error && owner.emit('error', error) : callback(error ?? null));
    if (owner.connected) return pipe.write(encode(message), done);
    process.nextTick(done, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
    return false;
  };
  /** @returns {void} */
  owner.disconnect = () => {
    if (!owner.connected)
      return void owner.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
    owner.connected = false;
    return void pipe.end(() => pipe.destroy());
  };
  return pipe;
}

module.exports = { attachChannel };
