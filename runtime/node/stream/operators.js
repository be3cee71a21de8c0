// Readable's map, filter, reduce and their like.
'use strict';

const { AbortError, codedError, outOfRange } = require('internal/base/errors');
const Readable = require('internal/stream/readable');
const { validateAbortSignal, validateFunction, validateInteger, validateObject } = require('internal/base/validators');

const SKIP = Symbol('skip');

/** @param {any} options */
function signalOf(options) {
  if (options !== undefined && options !== null) validateObject(options, 'options');
  validateAbortSignal(options?.signal, 'options.signal');
  return options?.signal;
}

/** @param {any} signal */
function checkSignal(signal) {
  if (signal?.aborted) throw new AbortError(undefined, { cause: signal.reason });
}

/**
 * The results in order, with up to `concurrency` calls running.
 * @param {any} stream
 * @param {Function} transform
 * @param {any} options
 */
function mapped(stream, transform, options, wrap = (/** @type {any} */ result, /** @type {any} */ _item) => result) {
  validateFunction(transform, 'fn');
  const signal = signalOf(options);
  const concurrency = Math.floor(options?.concurrency ?? 1);
  validateInteger(concurrency, 'options.concurrency', 1);
  const highWaterMark = Math.floor(options?.highWaterMark ?? concurrency - 1);
  validateInteger(highWaterMark, 'options.highWaterMark', 0);

  return (async function* results() {
    const items = stream[Symbol.asyncIterator]();
    const callSignal = AbortSignal.any(signal === undefined ? [] : [signal]);
    /** The calls whose results have not been passed on, oldest first. @type {{outcome?: () => unknown}[]} */
    const calls = [];
    let running = 0;
    let isFetching = false;
    let isExhausted = false;
    let wake = () => {};

    /** @param {() => Promise<unknown>} work */
    const start = async (work) => {
      /** @type {{outcome?: () => unknown}} */
      const call = {};
      calls.push(call);
      running++;
      try {
        const result = await work();
        call.outcome = () => result;
      } catch (error) {
        isExhausted = true;
        call.outcome = () => {
          throw error;
        };
      }
      running--;
      wake();
    };
    const fetch = async () => {
      isFetching = true;
      try {
        const { value, done } = await items.next();
        isExhausted ||= done;
        if (!isExhausted) start(async () => wrap(await transform(value, { signal: callSignal }), value));
      } catch (error) {
        await start(() => Promise.reject(error));
      }
      isFetching = false;
      wake();
    };

    try {
      while (!isExhausted || calls.length > 0) {
        checkSignal(signal);
        const hasRoom = running < concurrency && calls.length < concurrency + highWaterMark;
        if (hasRoom && !isFetching && !isExhausted) fetch();
        const outcome = calls[0]?.outcome;
        if (outcome === undefined) {
          await new Promise((resolve) => (wake = /** @type {() => void} */ (resolve)));
          continue;
        }
        calls.shift();
        const result = outcome();
        if (result !== SKIP) yield result;
      }
    } finally {
      isExhausted = true;
      items.return().catch(() => {});
    }
  })();
}

/** @param {any} stream @param {Function} predicate @param {unknown} options */
const filtered = (stream, predicate, options) =>
  mapped(stream, predicate, options, (keep, item) => (keep ? item : SKIP));

/** @param {any} stream @param {number} start @param {number} end @param {unknown} options */
function sliced(stream, start, end, options) {
  const signal = signalOf(options);
  return (async function* items() {
    let index = 0;
    if (signal?.aborted) stream.destroy();
    checkSignal(signal);
    for await (const item of stream) {
      checkSignal(signal);
      if (index >= start && index < end) yield item;
      if (++index >= end) return;
    }
  })();
}

/** @param {unknown} value */
function toCount(value) {
  const count = Number(value) || 0;
  if (count < 0) throw outOfRange('number', '>= 0', count);
  return count;
}

/** @param {AsyncIterable<unknown>} items @returns {Promise<[unknown?]>} */
async function firstOf(items) {
  for await (const item of items) return [item];
  return [];
}

/** These give an async iterable. @type {Record<string, (stream: any, ...args: any[]) => AsyncIterable<unknown>>} */
const STREAMING = {
  map: (stream, transform, options) => mapped(stream, transform, options),
  filter: filtered,
  flatMap(stream, transform, options) {
    const groups = /** @type {AsyncIterable<Iterable<unknown>>} */ (mapped(stream, transform, options));
    return (async function* flattened() {
      for await (const group of groups) yield* group;
    })();
  },
  drop: (stream, count, options) => sliced(stream, toCount(count), Infinity, options),
  take: (stream, count, options) => sliced(stream, 0, toCount(count), options),
};

/** @type {Record<string, (stream: any, ...args: any[]) => Promise<unknown>>} */
const CONSUMING = {
  toArray: async (stream, options) => Array.fromAsync(sliced(stream, 0, Infinity, options)),
  find: async (stream, predicate, options) => (await firstOf(filtered(stream, predicate, options)))[0],
  some: async (stream, predicate, options) => (await firstOf(filtered(stream, predicate, options))).length > 0,
  every: async (stream, predicate, options) =>
    (await firstOf(mapped(stream, predicate, options, (holds) => holds && SKIP))).length === 0,
  async forEach(stream, action, options) {
    await firstOf(mapped(stream, action, options, () => SKIP));
  },
  async reduce(stream, reducer, ...rest) {
    validateFunction(reducer, 'reducer');
    const total = rest.slice(0, 1);
    for await (const item of sliced(stream, 0, Infinity, rest[1])) {
      total[0] = total.length === 0 ? item : await reducer(total[0], item, { signal: rest[1]?.signal });
    }
    if (total.length === 0)
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'Reduce of an empty stream requires an initial value');
    return total[0];
  },
};

/** @param {string} name @param {unknown} stream @param {unknown[]} args */
const applyOperator = (name, stream, args) =>
  name in STREAMING ? Readable.from(STREAMING[name](stream, ...args)) : CONSUMING[name](stream, ...args);

module.exports = { applyOperator };
