// stream.Readable.
'use strict';

const { defineMembers, extend } = require('internal/base/define');
const { validateObject } = require('internal/base/validators');
const Stream = require('internal/stream/base');
const { missingMethod } = require('internal/stream/errors');
const { destroyStream, exposeState, failStream, initialize, lifecycleMethods } = require('internal/stream/lifecycle');
const { pipe, unpipe } = require('internal/stream/pipe');
const ReadableState = require('internal/stream/readable-state');

/** @type {any} */
const emitterMethods = Stream.prototype;

/** @this {any} @param {any} [options] @returns {any} */
function Readable(options) {
  if (!(this instanceof Readable)) return Reflect.construct(Readable, [options]);
  this._readableState = new ReadableState(options, this);
  initialize(this, options, ['read', 'destroy', 'construct']);
  return this;
}
extend(Readable, Stream);

/** After 'readable' listeners were removed, the others decide whether data flows. @param {any} stream */
function reviewListeners(stream) {
  const state = stream._readableState;
  state.readableListening = stream.listenerCount('readable') > 0;
  if (state.resumeScheduled && state.paused === false) state.flowing = true;
  else if (stream.listenerCount('data') > 0) stream.resume();
  else if (!state.readableListening) state.flowing = null;
}

/** @type {ThisType<any> & Record<PropertyKey, any>} */
const methods = {
  /** @param {unknown} error @param {unknown} callback */
  destroy(error, callback) {
    return destroyStream(this, error, callback);
  },

  /** @param {unknown} chunk @param {string} [encoding] */
  push(chunk, encoding) {
    return this._readableState.accept(this, chunk, encoding, false);
  },

  /** @param {unknown} chunk @param {string} [encoding] */
  unshift(chunk, encoding) {
    return this._readableState.accept(this, chunk, encoding, true);
  },

  isPaused() {
    return this._readableState.paused === true || this._readableState.flowing === false;
  },

  /** @param {string} encoding */
  setEncoding(encoding) {
    this._readableState.decodeAs(encoding);
    return this;
  },

  /** @param {any} [size] */
  read(size) {
    return this._readableState.read(this, size === undefined ? NaN : Number.parseInt(size, 10));
  },

  _read() {
    throw missingMethod('_read()');
  },

  pipe,
  unpipe,

  /** @param {string | symbol} type @param {Function} listener */
  on(type, listener) {
    emitterMethods.on.call(this, type, listener);
    const state = this._readableState;
    if (type === 'data') {
      state.readableListening ||= this.listenerCount('readable') > 0;
      if (state.flowing !== false) this.resume();
    } else if (type === 'readable' && !state.endEmitted && !state.readableListening) {
      state.readableListening = state.needReadable = true;
      state.flowing = state.emittedReadable = false;
      if (state.length > 0) state.announceSoon(this);
      else if (!state.reading) process.nextTick(() => this.read(0));
    }
    return this;
  },

  /** @param {string | symbol} type @param {Function} listener */
  removeListener(type, listener) {
    emitterMethods.removeListener.call(this, type, listener);
    if (type === 'readable') process.nextTick(reviewListeners, this);
    return this;
  },

  /** @param {...unknown} named */
  removeAllListeners(...named) {
    emitterMethods.removeAllListeners.apply(this, named);
    if (named[0] === 'readable' || named[0] === undefined) process.nextTick(reviewListeners, this);
    return this;
  },

  resume() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (!state.flowing) {
      state.flowing = !state.readableListening;
      state.resumeSoon(this);
    }
    state.paused = false;
    return this;
  },

  pause() {
    const state = this._readableState;
    if (state.destroyed) return this;
    if (state.flowing !== false) {
      state.flowing = false;
      this.emit('pause');
    }
    state.paused = true;
    return this;
  },

  /** Reads from a stream of the oldest kind. @param {any} source */
  wrap(source) {
    let paused = false;
    source.on('data', (/** @type {unknown} */ chunk) => {
      if (this.push(chunk) || !source.pause) return;
      paused = true;
      source.pause();
    });
    source.on('end', () => this.push(null));
    source.on('error', (/** @type {unknown} */ error) => failStream(this, error));
    for (const type of ['close', 'destroy']) source.on(type, () => this.destroy());
    this._read = () => {
      if (!paused) return;
      paused = false;
      source.resume?.();
    };
    for (const key of Object.keys(source)) {
      if (this[key] === undefined && typeof source[key] === 'function') this[key] = source[key].bind(source);
    }
    return this;
  },

  [Symbol.asyncIterator]() {
    return methods.iterator.call(this);
  },

  /** @param {{destroyOnReturn?: boolean}} [options] */
  iterator(options) {
    if (options !== undefined) validateObject(options, 'options');
    return Object.assign(require('internal/stream/iteration').iterate(this, options), { stream: this });
  },

  /** @param {unknown} next @param {{signal?: unknown}} [options] */
  compose(next, options) {
    const { addAbortSignal, compose } = require('stream');
    const composed = compose(this, next);
    return options?.signal ? addAbortSignal(options.signal, composed) : composed;
  },
};
Object.assign(Readable.prototype, lifecycleMethods, methods, { addListener: methods.on, off: methods.removeListener });

exposeState(Readable.prototype, '_readableState', {
  readable: (state) => state.readable !== false && !state.destroyed && !state.errorEmitted && !state.endEmitted,
  readableAborted: (state) =>
    state.readable !== false && Boolean(state.destroyed || state.errored) && !state.endEmitted,
  readableDidRead: 'dataEmitted',
  readableHighWaterMark: 'highWaterMark',
  readableBuffer: 'buffer',
  readableFlowing: 'flowing',
  readableLength: 'length',
  readableObjectMode: 'objectMode',
  readableEncoding: 'encoding',
  readableEnded: 'endEmitted',
  errored: 'errored',
  closed: 'closed',
  destroyed: 'destroyed',
});

for (const name of 'drop filter flatMap map take every forEach reduce toArray some find'.split(' ')) {
  const operator = {
    /** @param {...unknown} args */
    [name](...args) {
      return require('internal/stream/operators').applyOperator(name, this, args);
    },
  };
  defineMembers(Readable.prototype, operator, false);
}

Readable.ReadableState = ReadableState;
/** @param {unknown} iterable @param {object} [options] */
Readable.from = (iterable, options) => require('internal/stream/iteration').readableFrom(Readable, iterable, options);
/** @param {any} source @param {object} [options] */
Readable.wrap = (source, options) =>
  Readable({
    objectMode: source.readableObjectMode ?? source.objectMode ?? true,
    ...options,
    /** @param {unknown} error @param {(error: unknown) => void} callback */
    destroy(error, callback) {
      require('internal/stream/finished').abandon(source, error);
      callback(error);
    },
  }).wrap(source);
/** @param {unknown} stream @param {object} [options] */
Readable.fromWeb = (stream, options) => require('internal/stream/web-adapters').readableFromWeb(stream, options);
/** @param {unknown} stream @param {object} [options] */
Readable.toWeb = (stream, options) => require('internal/stream/web-adapters').readableToWeb(stream, options);

module.exports = Readable;
