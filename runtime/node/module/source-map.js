// module.SourceMap: finding the original place of a generated one, by version 3 of the format.
'use strict';

const { validateObject } = require('internal/base/validators');

const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

/**
 * Lines and columns count from zero.
 * @typedef {object} Entry
 * @property {number} generatedLine
 * @property {number} generatedColumn
 * @property {string} [originalSource]
 * @property {number} [originalLine]
 * @property {number} [originalColumn]
 * @property {string} [name]
 */

/** @param {string} segment In base-64 variable-length quantities. */
function decodeSegment(segment) {
  const numbers = [];
  let value = 0;
  let shift = 0;
  for (let i = 0; i < segment.length; i++) {
    const digit = DIGITS.indexOf(segment[i]);
    value |= (digit & 31) << shift;
    shift += 5;
    if (digit & 32) continue;
    numbers.push(value & 1 ? -(value >>> 1) : value >>> 1);
    value = shift = 0;
  }
  return numbers;
}

/** @param {any} map @param {number} firstLine @param {number} firstColumn @returns {Entry[]} */
function decodeMap(map, firstLine, firstColumn) {
  if (map.sections) {
    return map.sections.flatMap((/** @type {any} */ { map: part, offset }) =>
      decodeMap(part, offset.line, offset.column),
    );
  }
  /** @type {Entry[]} */
  const entries = [];
  let [source, originalLine, originalColumn, nameIndex] = [0, 0, 0, 0];
  for (const [line, segments] of `${map.mappings}`.split(';').entries()) {
    let generatedColumn = line === 0 ? firstColumn : 0;
    for (const segment of segments.split(',').filter(Boolean)) {
      const steps = decodeSegment(segment);
      generatedColumn += steps[0];
      const entry = { generatedLine: firstLine + line, generatedColumn };
      entries.push(entry);
      if (steps.length < 4) continue;
      source += steps[1];
      originalLine += steps[2];
      originalColumn += steps[3];
      const name = steps.length > 4 ? map.names?.[(nameIndex += steps[4])] : undefined;
      Object.assign(entry, { originalSource: map.sources[source], originalLine, originalColumn, name });
    }
  }
  return entries;
}

/** @param {Entry} entry @param {number} line @param {number} column */
const compare = (entry, line, column) => entry.generatedLine - line || entry.generatedColumn - column;

class SourceMap {
  #payload;
  #entries;

  /** @param {object} payload */
  constructor(payload) {
    validateObject(payload, 'payload');
    this.#payload = payload;
    this.#entries = decodeMap(payload, 0, 0).sort((left, right) =>
      compare(left, right.generatedLine, right.generatedColumn),
    );
  }

  get payload() {
    return structuredClone(this.#payload);
  }

  /** The last entry at or before a place. @param {number} line @param {number} column @returns {Partial<Entry>} */
  findEntry(line, column) {
    let [low, high] = [0, this.#entries.length];
    while (low < high) {
      const middle = (low + high) >>> 1;
      if (compare(this.#entries[middle], line, column) <= 0) low = middle + 1;
      else high = middle;
    }
    return { ...this.#entries[low - 1] };
  }

  /** Here lines and columns count from one. @param {number} line @param {number} column */
  findOrigin(line, column) {
    const entry = /** @type {Required<Entry>} */ (this.findEntry(line - 1, column - 1));
    if (entry.originalSource === undefined) return {};
    return {
      name: entry.name,
      fileName: entry.originalSource,
      lineNumber: entry.originalLine + line - entry.generatedLine,
      columnNumber: entry.originalColumn + column - entry.generatedColumn,
    };
  }
}

module.exports = { SourceMap };
