// How the reporters for people show one result.
'use strict';

const { inspectAnyway } = require('internal/test/failure');
const { styleText } = require('util');

/** Plain where the standard output takes no colours. @param {string} color @param {string} text @returns {string} */
const paint = (color, text) => styleText(color, text, { stream: process.stdout });

/** @param {number} nesting */
const indentOf = (nesting) => '  '.repeat(nesting);

/** @param {Record<string, any>} result @returns {[color: string, symbol: string, note: string]} */
function lookOf({ skip, todo, expectFailure, details: { error } }) {
  /** @param {unknown} reason @param {string} fallback */
  const note = (reason, fallback) => ` # ${typeof reason === 'string' && reason ? reason : fallback}`;
  if (skip !== undefined) return ['gray', '﹣', note(skip, 'SKIP')];
  if (todo !== undefined) return error ? ['yellow', '⚠', note(todo, 'TODO')] : ['green', '✔', note(todo, 'TODO')];
  const expected = expectFailure === undefined ? '' : ' # EXPECTED FAILURE';
  return error ? ['red', '✖', expected] : ['green', '✔', expected];
}

/** @param {Record<string, any>} result */
function resultLine(result) {
  const [color, symbol, note] = lookOf(result);
  const { duration_ms: duration } = result.details;
  return paint(color, `${symbol} ${result.name}${duration ? ` ${paint('gray', `(${duration}ms)`)}` : ''}${note}`);
}

/** The line, and the error under it. @param {Record<string, any>} result */
function failureText(result) {
  const { error } = result.details;
  const shown = error.code === 'ERR_TEST_FAILURE' ? error.cause : error;
  const text = inspectAnyway(shown, { colors: paint('red', '.') !== '.', breakLength: Infinity });
  return `${resultLine(result)}\n  ${text.split(/\r?\n/).join('\n  ')}\n`;
}

module.exports = { failureText, indentOf, paint, resultLine };
