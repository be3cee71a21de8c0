// Where util.inspect breaks lines.
'use strict';

const { removeColors } = require('internal/inspect/styles');
const { textWidth } = require('internal/util/text-width');

/** @typedef {import('./inspector.js').Inspector} Inspector */
/** @typedef {import('./shapes.js').Shape} Shape */

const SEPARATOR_WIDTH = 2;
const MAX_COLUMNS = 15;
const CHARACTER_ASPECT = 2.5;

/**
 * How many columns make short entries look about square; one if they are too long or uneven.
 * @param {Inspector} inspector @param {number[]} widths @param {number} entryCount
 */
function columnCount({ options, indent }, widths, entryCount) {
  const widest = widths.reduce((most, width) => Math.max(most, width), 0);
  const total = widths.reduce((sum, width) => sum + width + SEPARATOR_WIDTH, 0);
  const cell = widest + SEPARATOR_WIDTH;
  if (cell * 3 + indent >= options.breakLength || (total / cell <= 5 && widest > 6)) return 1;
  const biased = Math.max(cell - 3 - Math.sqrt(cell - total / entryCount), 1);
  const square = Math.round(Math.sqrt(CHARACTER_ASPECT * biased * widths.length) / biased);
  return Math.min(square, Math.floor((options.breakLength - indent) / cell), options.compact * 4, MAX_COLUMNS);
}

/** Joins the entries of a list into aligned rows. @param {Inspector} inspector @param {string[]} entries @param {any} list */
function arrangeInRows(inspector, entries, list) {
  const cells = inspector.options.maxArrayLength < entries.length ? entries.slice(0, -1) : entries;
  const widths = cells.map(textWidth);
  const columns = columnCount(inspector, widths, entries.length);
  if (columns <= 1) return entries;

  const columnWidths = new Array(columns).fill(0);
  for (const [i, width] of widths.entries()) columnWidths[i % columns] = Math.max(columnWidths[i % columns], width);
  const alignRight = entries.every((_, i) => typeof list[i] === 'number' || typeof list[i] === 'bigint');
  const rows = [];
  for (let first = 0; first < cells.length; first += columns) {
    const row = cells.slice(first, first + columns).map((cell, column, { length }) => {
      const padding = ' '.repeat(columnWidths[column] - widths[first + column]);
      if (column === length - 1) return alignRight ? padding + cell : cell;
      return alignRight ? `${padding}${cell}, ` : `${cell}, ${padding}`;
    });
    rows.push(row.join(''));
  }
  return rows.concat(entries.slice(cells.length));
}

/** @param {Inspector} inspector @param {string[]} entries @param {number} overhead @param {string} head */
function fitsOnLine({ options }, entries, overhead, head) {
  let length = entries.length + overhead;
  if (length + entries.length > options.breakLength) return false;
  for (const entry of entries) length += (options.colors ? removeColors(entry) : entry).length;
  return length <= options.breakLength && !head.includes('\n');
}

/** The layout of `compact: true`. @param {Inspector} inspector @param {Shape} shape @param {string[]} entries */
function layOutDensely(inspector, { head, open, close }, entries) {
  const start = head ? `${open} ${head}` : open;
  if (fitsOnLine(inspector, entries, 0, head)) return `${start} ${entries.join(', ')} ${close}`;
  const newline = `\n${' '.repeat(inspector.indent + 2)}`;
  return `${start}${start.length === 1 ? ' ' : newline}${entries.join(`,${newline}`)} ${close}`;
}

/**
 * @param {Inspector} inspector
 * @param {Shape} shape
 * @param {string[]} entries
 * @param {number} innerLevels How far below this object the last one written lies.
 */
function layOut(inspector, shape, entries, innerLevels) {
  const { compact } = inspector.options;
  if (compact === true) return layOutDensely(inspector, shape, entries);
  const { head, open, close, list } = shape;
  const start = head ? `${head} ${open}` : open;
  let lines = entries;
  if (typeof compact === 'number' && compact >= 1) {
    if (list !== undefined && entries.length > 6) lines = arrangeInRows(inspector, entries, list);
    const overhead = entries.length + inspector.indent + open.length + head.length + 10;
    if (innerLevels < compact && lines.length === entries.length && fitsOnLine(inspector, lines, overhead, head)) {
      const joined = lines.join(', ');
      if (!joined.includes('\n')) return `${start} ${joined} ${close}`;
    }
  }
  const newline = `\n${' '.repeat(inspector.indent)}`;
  // Unlike `join`, this does not copy the text again at every level.
  let text = start;
  for (let i = 0; i < lines.length; i++) text += `${i > 0 ? ',' : ''}${newline}  ${lines[i]}`;
  return text + (lines.length === 0 ? `${newline}  ` : '') + newline + close;
}

module.exports = { layOut };
