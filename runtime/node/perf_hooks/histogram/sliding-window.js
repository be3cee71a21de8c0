// A histogram of the latest values only, kept as a row of chunks.
'use strict';

const { invalidArgValue } = require('internal/base/errors');
const { validateInteger } = require('internal/base/validators');
const { Counts } = require('internal/perf_hooks/histogram/counts');
const { Histogram, shapeOf, toInteger, wrapCounts } = require('internal/perf_hooks/histogram/histogram');

class SlidingWindowHistogram {
  #shape;
  #size;
  #duration;
  #recordsPerChunk;
  #start = $system.now();
  #records = 0;
  /** By their numbers since the start. @type {Map<number, Counts>} */
  #chunks = new Map();

  /** @param {{chunks: number, chunkDuration?: number, recordsPerChunk?: number}} options */
  constructor(options) {
    this.#shape = shapeOf(options);
    ({ chunks: this.#size, chunkDuration: this.#duration, recordsPerChunk: this.#recordsPerChunk } = options);
    validateInteger(this.#size, 'options.chunks', 1);
    if ((this.#duration === undefined) === (this.#recordsPerChunk === undefined)) {
      throw invalidArgValue('options', options, 'must specify exactly one of "chunkDuration" or "recordsPerChunk"');
    }
    validateInteger(this.#duration ?? this.#recordsPerChunk, this.#duration === undefined ? 'options.recordsPerChunk' : 'options.chunkDuration', 1);
  }

  /** Drops the chunks that have left the window, and gives the number of the newest. */
  #slide() {
    const position = this.#duration ? ($system.now() - this.#start) / this.#duration : (this.#records - 1) / Number(this.#recordsPerChunk);
    const newest = Math.floor(position);
    for (const number of this.#chunks.keys()) {
      if (number > newest - this.#size) break;
      this.#chunks.delete(number);
    }
    return newest;
  }

  /** @param {number | bigint} value */
  record(value) {
    const integer = toInteger(value, 'val', 0);
    this.#records++;
    const number = this.#slide();
    if (!this.#chunks.has(number)) this.#chunks.set(number, new Counts(this.#shape));
    this.#chunks.get(number)?.record(integer);
  }

  snapshot() {
    this.#slide();
    const sum = new Counts(this.#shape);
    for (const chunk of this.#chunks.values()) sum.merge(chunk, 1);
    return wrapCounts(Histogram, sum);
  }

  reset() {
    this.#chunks.clear();
    this.#records = 0;
    this.#start = $system.now();
  }
}

/** @param {ConstructorParameters<typeof SlidingWindowHistogram>[0]} options */
const createSlidingWindowHistogram = (options) => new SlidingWindowHistogram(options);

module.exports = { createSlidingWindowHistogram };
