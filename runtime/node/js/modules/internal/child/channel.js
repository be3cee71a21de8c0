// The message channel between a parent and a forked child: one line of JSON for each message, as in Node.
'use strict';

const { codedError, missingArgs, notImplemented } = require('internal/errors');
const { Pipe } = require('internal/process/pipe');

/** Gives `owner` its send, disconnect, connected and channel. @param {any} owner @param {number} descriptor */
function attachChannel(owner, descriptor) {
  const pipe = new Pipe(descriptor);
  let unfinished = '';
  pipe.setEncoding('utf8');
  pipe.on('data', (/** @type {string} */ text) => {
    const lines = text.split('\n');
    lines[0] = unfinished + lines[0];
    unfinished = lines.pop() ?? '';
    for (const line of lines) process.nextTick(() => owner.emit('message', JSON.parse(line), undefined));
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
    if (owner.connected) return pipe.write(`${JSON.stringify(message)}\n`, done);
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
