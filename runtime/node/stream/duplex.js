// The streams with two sides: Duplex, Transform and PassThrough.
'use strict';

const { extend } = require('internal/base/define');
const { missingMethod } = require('internal/stream/errors');
const { initialize, markSides } = require('internal/stream/lifecycle');
const Readable = require('internal/stream/readable');
const Writable = require('internal/stream/writable');

/** @typedef {(error?: unknown, output?: unknown) => void} Callback */

/** @this {any} @param {any} [options] @returns {any} */
function Duplex(options) {
  if (!(this instanceof Duplex)) return Reflect.construct(Duplex, [options]);
  this._readableState = new Readable.ReadableState(options, this, true);
  this._writableState = new Writable.WritableState(options, this, true);
  this.allowHalfOpen = options?.allowHalfOpen !== false;
  if (options?.readable === false)
    Object.assign(this._readableState, { readable: false, ended: true, endEmitted: true });
  if (options?.writable === false)
    Object.assign(this._writableState, { writable: false, ending: true, ended: true, finished: true });
  initialize(this, options, ['read', 'write', 'writev', 'destroy', 'final', 'construct']);
  return this;
}
extend(Duplex, Readable);

for (const [key, descriptor] of Object.entries(Object.getOwnPropertyDescriptors(Writable.prototype))) {
  if (key === 'destroy' || !(key in Readable.prototype)) Object.defineProperty(Duplex.prototype, key, descriptor);
}
Object.defineProperty(Duplex.prototype, 'destroyed', {
  get() {
    return Boolean(this._readableState?.destroyed && this._writableState?.destroyed);
  },
  set(value) {
    markSides(this, 'destroyed', value);
  },
  configurable: true,
});

/** @param {unknown} source */
Duplex.from = (source) => require('internal/stream/compose').toDuplex(source, 'body');
/** @param {unknown} pair @param {object} [options] */
Duplex.fromWeb = (pair, options) => require('internal/stream/web-adapters').duplexFromWeb(pair, options);
/** @param {unknown} stream @param {{readableType?: string, type?: string}} [options] */
Duplex.toWeb = (stream, options) => ({
  writable: Writable.toWeb(stream),
  readable: Readable.toWeb(stream, { type: options?.readableType ?? options?.type }),
});

/** @this {any} @param {any} [options] @returns {any} */
function Transform(options) {
  if (!(this instanceof Transform)) return Reflect.construct(Transform, [options]);
  const stream = Duplex.call(this, options);
  // Output is pushed from outside _read, and may be emitted at once.
  stream._readableState.sync = false;
  this.$heldCallback = undefined;
  if (typeof options?.transform === 'function') this._transform = options.transform;
  if (typeof options?.flush === 'function') this._flush = options.flush;
  stream.on('prefinish', flushAfterOwnFinal);
  return this;
}
extend(Transform, Duplex);

/** @this {any} */
function flushAfterOwnFinal() {
  if (this._final !== transformMethods._final) transformMethods._final.call(this);
}

/** @type {ThisType<any> & Record<string, Function>} */
const transformMethods = {
  /** @param {Callback} [callback] */
  _final(callback) {
    /** @type {Callback} */
    const conclude = (error, output) => {
      if (error) {
        if (callback) callback(error);
        else this.destroy(error);
        return;
      }
      if (output !== undefined && output !== null) this.push(output);
      this.push(null);
      callback?.();
    };
    if (typeof this._flush === 'function' && !this.destroyed) this._flush(conclude);
    else conclude();
  },

  _transform() {
    throw missingMethod('_transform()');
  },

  /** @param {unknown} chunk @param {string} encoding @param {Callback} callback */
  _write(chunk, encoding, callback) {
    const { _readableState: reading, _writableState: writing } = this;
    const queuedBefore = reading.length;
    this._transform(chunk, encoding, (/** @type {unknown} */ error, /** @type {unknown} */ output) => {
      if (error) {
        callback(error);
        return;
      }
      if (output !== undefined && output !== null) this.push(output);
      if (reading.ended) process.nextTick(callback);
      else if (writing.ended || reading.length === queuedBefore || reading.length < reading.highWaterMark) callback();
      else this.$heldCallback = callback;
    });
  },

  _read() {
    const callback = this.$heldCallback;
    this.$heldCallback = undefined;
    callback?.();
  },
};
Object.assign(Transform.prototype, transformMethods);

/** @this {any} @param {any} [options] @returns {any} */
function PassThrough(options) {
  if (!(this instanceof PassThrough)) return Reflect.construct(PassThrough, [options]);
  return Transform.call(this, options);
}
extend(PassThrough, Transform);

/** @param {unknown} chunk @param {string} _encoding @param {Callback} callback */
PassThrough.prototype._transform = (chunk, _encoding, callback) => callback(null, chunk);

/** Two streams, each of which reads what the other writes. @param {object} [options] */
function duplexPair(options) {
  /** @type {any[]} */
  const pair = [0, 1].map((own) =>
    Duplex({
      ...options,
      read: transformMethods._read,
      /** @param {any} chunk @param {string} _encoding @param {Callback} callback */
      write(chunk, _encoding, callback) {
        if (chunk.length === 0) {
          process.nextTick(callback);
          return;
        }
        pair[1 - own].$heldCallback = callback;
        pair[1 - own].push(chunk);
      },
      /** @param {Callback} callback */
      final(callback) {
        pair[1 - own].on('end', callback).push(null);
      },
    }),
  );
  return pair;
}

module.exports = { Duplex, PassThrough, Transform, duplexPair };
