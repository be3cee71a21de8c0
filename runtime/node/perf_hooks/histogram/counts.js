// Counts of values, to a fixed number of significant figures: buckets double in width with each doubling of the value.
// They lie in shared memory, since a histogram that is sent to another thread stays the same histogram.
'use strict';

/** @typedef {{lowest: number, highest: number, figures: number, halfLife: number, threshold: number}} Shape */
/** @typedef {{low: number, high: number, middle: number, count: number}} Bucket */

/** The places of the totals. The buckets follow, and END is the place after the last that is in use. */
const [COUNT, EXCEEDS, END, MEAN, VARIANCE, ERROR_RATE, RESETS, FIRST_BUCKET] = [0, 1, 2, 3, 4, 5, 6, 7];

/** @param {number} value */
function floorLog2(value) {
  const guess = Math.floor(Math.log2(value));
  return 2 ** guess > value ? guess - 1 : guess;
}

class Counts {
  #unit;
  /** How many buckets there are of each width. */
  #group;
  #cells;

  /** @param {Shape} shape @param {SharedArrayBuffer} [memory] */
  constructor(shape, memory) {
    this.shape = shape;
    this.#unit = 2 ** floorLog2(shape.lowest);
    this.#group = 2 ** Math.ceil(Math.log2(10 ** shape.figures));
    this.memory = memory ?? new SharedArrayBuffer(8 * (this.#placeOf(shape.highest) + 1));
    this.#cells = new Float64Array(this.memory);
  }

  /** @param {number} value */
  #placeOf(value) {
    const units = Math.floor(value / this.#unit);
    const doublings = units < 2 * this.#group ? 0 : floorLog2(units / this.#group);
    return FIRST_BUCKET + doublings * this.#group + Math.floor(units / 2 ** doublings);
  }

  get totals() {
    const [count, exceeds, , ewmaMean, variance, ewmaErrorRate, resetCount] = this.#cells;
    return { count, exceeds, ewmaMean, ewmaStddev: Math.sqrt(variance), ewmaErrorRate, resetCount };
  }

  /** Those that are not empty, in order. @returns {Bucket[]} */
  buckets() {
    const buckets = [];
    for (let place = FIRST_BUCKET; place < this.#cells[END]; place++) {
      const count = this.#cells[place];
      if (count === 0) continue;
      const doublings = Math.max(Math.floor((place - FIRST_BUCKET) / this.#group) - 1, 0);
      const width = 2 ** doublings * this.#unit;
      const low = (place - FIRST_BUCKET - doublings * this.#group) * width;
      buckets.push({ low, high: low + width - 1, middle: low + Math.floor(width / 2), count });
    }
    return buckets;
  }

  /** @param {number} value */
  countAt(value) {
    return this.#cells[this.#placeOf(value)] ?? 0;
  }

  /** No count falls below zero. @param {number} value @param {number} change @returns {void} */
  adjust(value, change) {
    const cells = this.#cells;
    if (value > this.shape.highest) return void (cells[EXCEEDS] += Math.max(change, 0));
    const place = this.#placeOf(value);
    const count = Math.max(cells[place] + change, 0);
    cells[COUNT] += count - cells[place];
    cells[place] = count;
    return void (cells[END] = Math.max(cells[END], place + 1));
  }

  /** @param {number} value */
  record(value) {
    const { halfLife, threshold, highest } = this.shape;
    const cells = this.#cells;
    if (halfLife > 0 && value <= highest) {
      const weight = cells[COUNT] === 0 ? 1 : 1 - 2 ** (-1 / halfLife);
      const distance = value - cells[MEAN];
      cells[MEAN] += weight * distance;
      cells[VARIANCE] = (1 - weight) * (cells[VARIANCE] + weight * distance ** 2);
      if (threshold > 0) cells[ERROR_RATE] += weight * ((value > threshold ? 1 : 0) - cells[ERROR_RATE]);
    }
    this.adjust(value, 1);
  }

  /** @param {Counts} other @param {1 | -1} sign */
  merge(other, sign) {
    const { exceeds } = other.totals;
    for (const { low, count } of other.buckets()) this.adjust(low, sign * count);
    this.#cells[EXCEEDS] = Math.max(this.#cells[EXCEEDS] + sign * exceeds, 0);
  }

  noteRemoval() {
    this.#cells[RESETS]++;
  }

  reset() {
    this.#cells.fill(0, FIRST_BUCKET, this.#cells[END]).fill(0, 0, RESETS);
    this.noteRemoval();
  }

  copy() {
    return new Counts(this.shape, this.memory.slice(0));
  }
}

module.exports = { Counts };
