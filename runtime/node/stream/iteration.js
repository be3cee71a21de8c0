// Streams as async iterators, and iterables as streams.
'use strict';

const { Buffer } = require('buffer');
const { invalidArgType } = require('internal/base/errors');
const { nullValue } = require('internal/stream/errors');
const { abandon, finished } = require('internal/stream/finished');

/** @param {any} stream @param {{destroyOnReturn?: boolean}} [options] */
async function* iterate(stream, options) {
  if (typeof stream.read !== 'function')
    stream = require('internal/stream/readable').wrap(stream, { objectMode: true });
  let wake = () => {};
  /** Null for a clean end. @type {unknown} */
  let outcome;
  const onReadable = () => wake();
  stream.on('readable', onReadable);
  const unwatch = finished(stream, { writable: false }, (/** @type {unknown} */ error) => {
    outcome = error || null;
    wake();
  });
  try {
    while (true) {
      const chunk = stream.destroyed ? null : stream.read();
      if (chunk !== null) yield chunk;
      else if (outcome) throw outcome;
      else if (outcome === null) return;
      else await new Promise((resolve) => (wake = /** @type {() => void} */ (resolve)));
    }
  } finally {
    const isOurs = Boolean(outcome) || options?.destroyOnReturn !== false;
    if (isOurs && (outcome === undefined || stream._readableState.autoDestroy)) {
      abandon(stream, null);
    } else {
      stream.removeListener('readable', onReadable);
      unwatch();
    }
  }
}

/** @param {any} Class Readable or a subclass. @param {any} iterable @param {object} [options] @returns {any} */
function readableFrom(Class, iterable, options) {
  if (typeof iterable === 'string' || iterable instanceof Buffer) {
    const stream = new Class({ objectMode: true, ...options });
    stream._read = () => {
      stream.push(iterable);
      stream.push(null);
    };
    return stream;
  }
  const isAsync = Boolean(iterable?.[Symbol.asyncIterator]);
  if (!isAsync && !iterable?.[Symbol.iterator]) throw invalidArgType('iterable', ['Iterable'], iterable);
  const iterator = iterable[isAsync ? Symbol.asyncIterator : Symbol.iterator]();
  const stream = new Class({ objectMode: true, highWaterMark: 1, ...options });

  let pumping = false;
  const pump = async () => {
    pumping = true;
    try {
      for (let wanted = true; wanted;) {
        const { value, done } = isAsync ? await iterator.next() : iterator.next();
        if (done) {
          stream.push(null);
          return;
        }
        const chunk = typeof value?.then === 'function' ? await value : value;
        if (chunk === null) throw nullValue();
        wanted = stream.push(chunk);
      }
      pumping = false;
    } catch (error) {
      stream.destroy(error);
    }
  };
  /** @param {unknown} error */
  const close = async (error) => {
    if (error && typeof iterator.throw === 'function') {
      const { value, done } = await iterator.throw(error);
      await value;
      if (done) return;
    }
    if (typeof iterator.return === 'function') await (await iterator.return()).value;
  };

  stream._read = () => pumping || pump();
  /** @param {unknown} error @param {Function} callback */
  stream._destroy = (error, callback) =>
    close(error).then(
      () => process.nextTick(callback, error),
      (failure) => process.nextTick(callback, failure || error),
    );
  return stream;
}

module.exports = { iterate, readableFrom };
