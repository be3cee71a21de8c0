// What both sides of a stream share: their options, construction, failure and destruction.
// Libraries read `_readableState` and `_writableState`, so their fields keep the names that Node documents or exposes.
'use strict';

const { AbortError, invalidArgValue, unknownEncoding } = require('internal/base/errors');
const { findEncodingId } = require('internal/buffer/encodings');
const { multipleCallback } = require('internal/stream/errors');
const { validateInteger } = require('internal/base/validators');

/** Old subclasses assign other names, such as `closed`, for their own use: that must not reach the state. */
const ASSIGNABLE = ['readable', 'writable', 'destroyed', 'readableFlowing'];
const FALSE_BEFORE_CONSTRUCTION = ['readable', 'writable', 'destroyed', 'closed'];
const defaultMarks = { bytes: 65536, objects: 16 };

/** @param {boolean} [objectMode] */
const getDefaultHighWaterMark = (objectMode) => (objectMode ? defaultMarks.objects : defaultMarks.bytes);

/** @param {boolean} objectMode @param {number} value */
function setDefaultHighWaterMark(objectMode, value) {
  validateInteger(value, 'value', 0);
  defaultMarks[objectMode ? 'objects' : 'bytes'] = value;
}

class SideState {
  /** @param {any} options @param {string | undefined} side In a duplex, the prefix of this side's own options. */
  constructor(options, side) {
    this.objectMode = Boolean(options?.objectMode || (side && options?.[`${side}ObjectMode`]));
    const markName = side && (options?.highWaterMark ?? null) === null ? `${side}HighWaterMark` : 'highWaterMark';
    /** @type {number} */
    this.highWaterMark = options?.[markName] ?? getDefaultHighWaterMark(this.objectMode);
    if (!Number.isInteger(this.highWaterMark) || this.highWaterMark < 0) {
      throw invalidArgValue(`options.${markName}`, this.highWaterMark);
    }
    /** @type {string} */
    this.defaultEncoding = options?.defaultEncoding ?? 'utf8';
    if (findEncodingId(this.defaultEncoding) === undefined) throw unknownEncoding(this.defaultEncoding);
    this.emitClose = options?.emitClose !== false;
    this.autoDestroy = options?.autoDestroy !== false;
    this.length = 0;
    this.sync = true;
    this.ended = false;
    this.constructed = true;
    this.destroyed = false;
    this.closed = false;
    this.closeEmitted = false;
    this.errorEmitted = false;
    /** @type {any} */
    this.errored = null;
  }

  /** Called once the stream's `_construct` has succeeded. @param {any} _stream */
  start(_stream) {}

  /** Makes a destroyed side usable again. */
  revive() {
    Object.assign(this, {
      constructed: true,
      closed: false,
      closeEmitted: false,
      destroyed: false,
      errored: null,
      errorEmitted: false,
    });
  }
}

/** @param {any} stream @returns {any[]} */
function sidesOf({ _writableState: writing, _readableState: reading }) {
  if (writing) return reading ? [writing, reading] : [writing];
  return reading ? [reading] : [];
}

/** @param {any} stream @param {string} flag */
function markSides(stream, flag, value = true) {
  for (const side of sidesOf(stream)) side[flag] = value;
}

/** @param {any} stream @param {unknown} error */
function recordError(stream, error) {
  if (error) for (const side of sidesOf(stream)) side.errored ||= error;
}

/** @param {any} stream @param {unknown} error */
function emitErrorOnce(stream, error) {
  if (sidesOf(stream).some((side) => side.errorEmitted)) return;
  markSides(stream, 'errorEmitted');
  stream.emit('error', error);
}

/** @param {any} stream @param {unknown} error */
function emitClosing(stream, error) {
  if (error) emitErrorOnce(stream, error);
  markSides(stream, 'closeEmitted');
  if (sidesOf(stream).some((side) => side.emitClose)) stream.emit('close');
}

/** @param {any} stream @param {unknown} cause @param {unknown} callback */
function runDestroy(stream, cause, callback) {
  let called = false;
  /** @param {unknown} error */
  const done = (error) => {
    if (called) return;
    called = true;
    recordError(stream, error);
    markSides(stream, 'closed');
    if (typeof callback === 'function') callback(error);
    process.nextTick(emitClosing, stream, error);
  };
  try {
    stream._destroy(cause || null, done);
  } catch (error) {
    done(error);
  }
}

/** @param {any} stream @param {unknown} error @param {unknown} callback */
function destroyStream(stream, error, callback) {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.destroyed)) {
    if (typeof callback === 'function') callback();
    return stream;
  }
  recordError(stream, error);
  markSides(stream, 'destroyed');
  if (sides[0]?.constructed === false) {
    stream.$afterConstruct = (/** @type {unknown} */ failure) => runDestroy(stream, error || failure, callback);
  } else {
    runDestroy(stream, error, callback);
  }
  return stream;
}

/** Destroys the stream or, without autoDestroy, emits the error. @param {any} stream @param {unknown} error */
function failStream(stream, error, later = false) {
  const sides = sidesOf(stream);
  if (sides.some((side) => side.destroyed)) return;
  if (sides.some((side) => side.autoDestroy)) {
    stream.destroy(error);
  } else if (error) {
    recordError(stream, error);
    if (later) process.nextTick(emitErrorOnce, stream, error);
    else emitErrorOnce(stream, error);
  }
}

/** @param {any} stream */
function runConstruct(stream) {
  let called = false;
  /** @param {unknown} error */
  const done = (error) => {
    if (called) {
      failStream(stream, error ?? multipleCallback());
      return;
    }
    called = true;
    markSides(stream, 'constructed');
    if (stream.$afterConstruct) stream.$afterConstruct(error);
    else if (error) failStream(stream, error, true);
    else for (const side of sidesOf(stream).reverse()) side.start(stream);
  };
  try {
    stream._construct((/** @type {unknown} */ error) => process.nextTick(done, error));
  } catch (error) {
    process.nextTick(done, error);
  }
}

/** @param {any} signal @param {any} stream */
function destroyOnAbort(signal, stream) {
  const abort = () => {
    const error = new AbortError(undefined, { cause: signal.reason });
    if (stream.$webStream) stream.$webStream.fail(error);
    else stream.destroy(error);
  };
  if (signal.aborted) {
    abort();
  } else {
    signal.addEventListener('abort', abort);
    require('internal/stream/finished').finished(stream, () => signal.removeEventListener('abort', abort));
  }
  return stream;
}

/**
 * The end of every stream constructor, once the sides exist.
 * @param {any} stream @param {any} options @param {string[]} hooks Options that become `_methods`.
 */
function initialize(stream, options, hooks) {
  if (options) {
    for (const hook of hooks) if (typeof options[hook] === 'function') stream[`_${hook}`] = options[hook];
  }
  require('internal/stream/base').call(stream, options);
  if (options?.signal) destroyOnAbort(options.signal, stream);
  if (typeof stream._construct !== 'function') return;
  markSides(stream, 'constructed', false);
  process.nextTick(runConstruct, stream);
}

/** The members that Readable and Writable have alike. @type {ThisType<any> & Record<PropertyKey, any>} */
const lifecycleMethods = {
  _undestroy() {
    for (const side of sidesOf(this)) side.revive();
  },

  /** @param {unknown} error @param {(error: unknown) => void} callback */
  _destroy(error, callback) {
    callback(error);
  },

  /** @param {unknown} error */
  [Symbol.for('nodejs.rejection')](error) {
    this.destroy(error);
  },

  async [Symbol.asyncDispose]() {
    const isComplete = this._readableState ? this.readableEnded : this.writableFinished;
    const error = this.destroyed || isComplete ? null : new AbortError();
    this.destroy(error);
    const failure = await new Promise((resolve) => require('internal/stream/finished').finished(this, resolve));
    if (failure && failure !== error) throw failure;
  },
};

/**
 * Defines accessors that read the side's state.
 * @param {object} prototype @param {string} stateKey
 * @param {Record<string, string | ((state: any) => unknown)>} readers
 */
function exposeState(prototype, stateKey, readers) {
  for (const [name, reader] of Object.entries(readers)) {
    const field = typeof reader === 'string' ? reader : name;
    /** @this {any} @param {unknown} value */
    const set = function (value) {
      if (this[stateKey]) this[stateKey][field] = value;
    };
    Object.defineProperty(prototype, name, {
      /** @this {any} */
      get() {
        const state = this[stateKey];
        if (!state) return FALSE_BEFORE_CONSTRUCTION.includes(name) ? false : undefined;
        return typeof reader === 'string' ? state[reader] : reader(state);
      },
      set: ASSIGNABLE.includes(name) ? set : undefined,
      configurable: true,
    });
  }
}

module.exports = {
  SideState,
  destroyOnAbort,
  destroyStream,
  exposeState,
  failStream,
  getDefaultHighWaterMark,
  initialize,
  lifecycleMethods,
  markSides,
  setDefaultHighWaterMark,
  sidesOf,
};
