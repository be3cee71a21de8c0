// Lets any Duplex stand under a Socket, in place of a StreamHandle.
'use strict';

const { Buffer } = require('buffer');
const { codedError } = require('internal/base/errors');
const { wrapView } = require('internal/buffer/core');

/** @typedef {import('internal/net/stream-handle').Done} Done */

/** The bytes of a Transport's `write`, in one Buffer. @param {any[]} parts */
function joinParts(parts) {
  const chunks = [];
  for (let i = 0; i < parts.length; i += 2) {
    const part = parts[i];
    chunks.push(typeof part === 'string' ? Buffer.from($encodeString(part, parts[i + 1])) : wrapView(part));
  }
  return chunks.length === 1 ? chunks[0] : Buffer.concat(chunks);
}

class DuplexTransport {
  bytesRead = 0;
  bytesWritten = 0;
  /** @type {(input: any) => void} */
  onRead = () => {};
  #isOver = false;

  /** @param {any} stream */
  constructor(stream) {
    this.stream = stream;
    stream.pause();
    stream.on('data', (/** @type {any} */ chunk) => {
      if (!ArrayBuffer.isView(chunk)) {
        this.#end(codedError(Error, 'ERR_STREAM_WRAP', 'Stream has StringDecoder set or is in objectMode'));
      } else if (!this.#isOver) {
        this.bytesRead += chunk.byteLength;
        this.onRead(wrapView(chunk));
      }
    });
    stream.on('error', (/** @type {Error} */ error) => this.#end(error));
    for (const type of ['end', 'close']) stream.on(type, () => this.#end(null));
  }

  /** @param {Error | null} error */
  #end(error) {
    if (this.#isOver) return;
    this.#isOver = true;
    this.onRead(error);
  }

  readStart() {
    this.stream.resume();
  }

  readStop() {
    this.stream.pause();
  }

  /** @param {any[]} parts @param {Done} done */
  write(parts, done) {
    const bytes = joinParts(parts);
    this.bytesWritten += bytes.length;
    this.stream.write(bytes, (/** @type {Error | null} */ error) => done(error ?? undefined));
  }

  /** @param {Done} done */
  shutdown(done) {
    this.stream.end(() => done());
  }

  /** @param {() => void} [done] */
  close(done) {
    this.#isOver = true;
    this.stream.destroy();
    if (done !== undefined) setImmediate(done);
  }

  ref() {
    this.stream.ref?.();
  }

  unref() {
    this.stream.unref?.();
  }
}

module.exports = { DuplexTransport, joinParts };
