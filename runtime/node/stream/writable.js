// stream.Writable.
'use strict';

const { extend } = require('internal/base/define');
const { encodingId } = require('internal/buffer/encodings');
const Stream = require('internal/stream/base');
const { missingMethod, streamError } = require('internal/stream/errors');
const { destroyStream, exposeState, failStream, initialize, lifecycleMethods } = require('internal/stream/lifecycle');
const WritableState = require('internal/stream/writable-state');

/** @this {any} @param {any} [options] @returns {any} */
function Writable(options) {
  if (!(this instanceof Writable)) return Reflect.construct(Writable, [options]);
  this._writableState = new WritableState(options, this);
  initialize(this, options, ['write', 'writev', 'destroy', 'final', 'construct']);
  return this;
}
extend(Writable, Stream);

// A Duplex inherits from Readable, and is a Writable too.
Object.defineProperty(Writable, Symbol.hasInstance, {
  /** @this {Function} @param {any} value */
  value(value) {
    if (Object.prototype.isPrototypeOf.call(this.prototype, value)) return true;
    return this === Writable && value?._writableState instanceof WritableState;
  },
});

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  pipe() {
    failStream(this, streamError('CANNOT_PIPE', 'Cannot pipe, not readable'));
  },

  /** @param {unknown} chunk @param {unknown} encoding @param {unknown} callback */
  write(chunk, encoding, callback) {
    const state = this._writableState;
    return (
      (typeof encoding === 'function' ? state.write(chunk, null, encoding) : state.write(chunk, encoding, callback)) ===
      true
    );
  },

  cork() {
    this._writableState.corked++;
  },

  uncork() {
    const state = this._writableState;
    if (state.corked === 0) return;
    state.corked--;
    if (!state.writing) state.flush();
  },

  /** @param {string} encoding */
  setDefaultEncoding(encoding) {
    encodingId(encoding);
    this._writableState.defaultEncoding = encoding.toLowerCase();
    return this;
  },

  /** @param {unknown} chunk @param {string} encoding @param {Function} callback */
  _write(chunk, encoding, callback) {
    if (!this._writev) throw missingMethod('_write()');
    this._writev([{ chunk, encoding }], callback);
  },

  _writev: null,

  /** @param {unknown} chunk @param {unknown} encoding @param {unknown} callback */
  end(chunk, encoding, callback) {
    const state = this._writableState;
    if (typeof chunk === 'function') [callback, chunk] = [chunk, null];
    else if (typeof encoding === 'function') [callback, encoding] = [encoding, null];
    const outcome = chunk === null || chunk === undefined || state.write(chunk, encoding);
    if (state.corked > 0) {
      state.corked = 1;
      this.uncork();
    }
    state.end(typeof outcome === 'boolean' ? undefined : outcome, callback);
    return this;
  },

  /** @param {unknown} error @param {unknown} callback */
  destroy(error, callback) {
    const state = this._writableState;
    if (!state.destroyed && state.hasWaitingCallbacks()) process.nextTick(() => state.discardQueue());
    return destroyStream(this, error, callback);
  },
};
Object.assign(Writable.prototype, lifecycleMethods, methods);

exposeState(Writable.prototype, '_writableState', {
  writable: (state) => state.writable !== false && !state.destroyed && !state.errored && !state.ending && !state.ended,
  writableAborted: (state) => state.writable !== false && Boolean(state.destroyed || state.errored) && !state.finished,
  writableNeedDrain: (state) => state.needDrain && !state.destroyed && !state.ending,
  writableBuffer: (state) => state.getBuffer(),
  writableFinished: 'finished',
  writableObjectMode: 'objectMode',
  writableEnded: 'ending',
  writableHighWaterMark: 'highWaterMark',
  writableCorked: 'corked',
  writableLength: 'length',
  errored: 'errored',
  closed: 'closed',
  destroyed: 'destroyed',
});

Writable.WritableState = WritableState;
/** @param {unknown} stream @param {object} [options] */
Writable.fromWeb = (stream, options) => require('internal/stream/web-adapters').writableFromWeb(stream, options);
/** @param {unknown} stream */
Writable.toWeb = (stream) => require('internal/stream/web-adapters').writableToWeb(stream);

module.exports = Writable;
