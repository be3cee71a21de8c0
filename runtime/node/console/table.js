// console.table.
'use strict';

const { inspect } = require('internal/inspect/inspect');
const { textWidth } = require('internal/util/text-width');

/** @typedef {[heading: string, cells: (string | undefined)[]]} Column */

/** @param {Column[]} columns */
function draw(columns) {
  const widths = columns.map(([heading, cells]) =>
    cells.reduce((widest, cell) => Math.max(widest, textWidth(cell ?? '')), textWidth(heading)),
  );
  /** @param {string} corners */
  const rule = ([left, middle, right]) => left + widths.map((width) => '─'.repeat(width + 2)).join(middle) + right;
  /** @param {string[]} cells */
  const row = (cells) => `│ ${cells.map((cell, i) => cell + ' '.repeat(widths[i] - textWidth(cell))).join(' │ ')} │`;
  const body = columns[0][1].map((_, line) => row(columns.map(([, cells]) => cells[line] ?? '')));
  return [rule('┌┬┐'), row(columns.map(([heading]) => heading)), rule('├┼┤'), ...body, rule('└┴┘')].join('\n');
}

/** @param {object} data @param {(value: unknown) => string} show @returns {Column[] | undefined} */
function collectionColumns(data, show) {
  const kind = $classOf(data);
  const isIterator = $collectionIteratorKind(data) !== undefined;
  if (!isIterator && kind !== 'Map' && kind !== 'Set') return undefined;
  const [items, paired] = $previewEntries(isIterator ? data : /** @type {any} */ (data)[Symbol.iterator]());
  /** @type {string[]} */
  const cells = items.map(show);
  /** @type {Column[]} */
  const columns = paired
    ? ['Key', 'Values'].map((heading, half) => [heading, cells.filter((_, i) => i % 2 === half)])
    : [['Values', cells]];
  return [['(iteration index)', columns[0][1].map((_, i) => show(i))], ...columns];
}

/**
 * @param {any} data
 * @param {string[] | undefined} properties
 * @param {(value: unknown) => string} show
 * @returns {Column[]}
 */
function recordColumns(data, properties, show) {
  const names = Object.keys(data);
  /** Integer keys come first, as they do in an object. @type {Record<string, string[]>} */
  const columns = Object.create(null);
  /** @type {string[]} */
  const primitives = [];
  for (const [line, name] of names.entries()) {
    const record = data[name];
    if (properties === undefined && !$isObject(record)) {
      primitives[line] = show(record);
      continue;
    }
    for (const key of properties ?? Object.keys(record)) {
      (columns[key] ??= [])[line] = $isObject(record) && Object.hasOwn(record, key) ? show(record[key]) : '';
    }
  }
  /** @type {Column[]} */
  const all = [['(index)', names], ...Object.entries(columns)];
  if (primitives.length > 0) all.push(['Values', primitives]);
  return all;
}

/** @param {object} data @param {string[] | undefined} properties @param {object | undefined} options */
function tableText(data, properties, options) {
  /** @param {any} value */
  const show = (value) => {
    const isList = Array.isArray(value) || ArrayBuffer.isView(value);
    const isWide = typeof value === 'object' && value !== null && !isList && Object.keys(value).length > 2;
    return inspect(value, { depth: isWide ? -1 : 0, maxArrayLength: 3, breakLength: Infinity, ...options });
  };
  return draw(collectionColumns(data, show) ?? recordColumns(data, properties, show));
}

module.exports = { tableText };
