// Transferring web streams: the original is piped through a port, to a new stream at the other end.
'use strict';

const { cloneError } = require('internal/worker_threads/cloning');
const { MessageChannel } = require('internal/worker_threads/message-port');
const { ReadableStream, TransformStream, WritableStream } = require('stream/web');

const THIS_MODULE = 'internal/worker_threads/stream-transfer';

/** The error itself may be what cannot be cloned. @param {any} port @param {unknown} error */
function sendError(port, error) {
  try {
    port.postMessage({ type: 'error', value: error });
  } catch (failure) {
    port.postMessage({ type: 'error', value: failure });
  }
  port.close();
}

/**
 * The port keeps the thread alive only while a chunk is wanted, and never for the original's end of the pipe.
 * @param {any} port
 */
function readableOver(port, keepsAlive = true) {
  return new ReadableStream(
    {
      start(/** @type {any} */ controller) {
        port.on('message', (/** @type {{type: string, value: unknown}} */ { type, value }) => {
          port.unref();
          if (type === 'chunk') return controller.enqueue(value);
          port.close();
          return type === 'close' ? controller.close() : controller.error(value);
        });
        port.unref();
      },
      pull() {
        if (keepsAlive) port.ref();
        port.postMessage({ type: 'pull' });
      },
      cancel: (/** @type {unknown} */ reason) => sendError(port, reason),
    },
    { highWaterMark: 0 },
  );
}

/** @param {any} port */
function writableOver(port) {
  let wanted = Promise.withResolvers();
  return new WritableStream({
    start(/** @type {any} */ controller) {
      port.on('message', (/** @type {{type: string, value: unknown}} */ { type, value }) => {
        if (type === 'error') controller.error(value);
        wanted.resolve(undefined);
      });
      port.unref();
    },
    async write(/** @type {unknown} */ value) {
      port.ref();
      await wanted.promise;
      port.unref();
      wanted = Promise.withResolvers();
      try {
        port.postMessage({ type: 'chunk', value });
      } catch (error) {
        sendError(port, error);
        throw error;
      }
    },
    close() {
      port.postMessage({ type: 'close' });
      port.close();
    },
    abort: (/** @type {unknown} */ reason) => sendError(port, reason),
  });
}

/** Gives the far end. @param {any} stream */
function pipeThroughPort(stream) {
  if (stream.locked) throw cloneError(`Cannot transfer a locked ${stream.constructor.name}`);
  const { port1, port2 } = new MessageChannel();
  const piped = stream instanceof ReadableStream ? stream.pipeTo(writableOver(port1)) : readableOver(port1, false).pipeTo(stream);
  piped.catch(() => {});
  return port2;
}

/** As a `$transfer` slot does. @param {any} stream */
function send(stream) {
  if (stream instanceof TransformStream) {
    const ports = [pipeThroughPort(stream.readable), pipeThroughPort(stream.writable)];
    return [THIS_MODULE, 'transformOver', ports, ports];
  }
  const port = pipeThroughPort(stream);
  return [THIS_MODULE, stream instanceof ReadableStream ? 'readableOver' : 'writableOver', port, [port]];
}

/** @param {unknown[]} ports */
const transformOver = (ports) =>
  Object.create(TransformStream.prototype, {
    readable: { value: readableOver(ports[0]), enumerable: true },
    writable: { value: writableOver(ports[1]), enumerable: true },
  });

module.exports = { readableOver, send, transformOver, writableOver };
