// The text that an uncaught error leaves on the standard error.
'use strict';

const { inspect } = require('internal/inspect/inspect');

const LONGEST_LINE = 200;

/** @typedef {[source: string | object, line: number, column: number, text: string]} SyntaxLocation */

/** The file and line, then the line itself with a mark under the place. @param {SyntaxLocation} location */
function showLocation([source, line, column, text], withColumn = false) {
  const name = $isObject(source) ? $shared.sourceFileName(source) : source;
  const start = text.length > LONGEST_LINE ? Math.max(0, column - LONGEST_LINE / 2) : 0;
  const indent = text.slice(start, column - 1).replace(/[^\t]/g, ' ');
  return `${name}:${line}${withColumn ? `:${column}` : ''}\n${text.slice(start, start + LONGEST_LINE)}\n${indent}^\n\n`;
}

/** What its `stack` starts with, unless it comes from `eval`. @param {SyntaxLocation} location */
const quoteSyntaxError = (location) => (location[0] === '<anonymous>' ? '' : showLocation(location));

/** @param {any} error @returns {string} */
function describeUncaught(error) {
  try {
    if (!$isObject(error)) return `Uncaught value:\n${String(error)}\n`;
    const location = error.$syntaxLocation;
    if (location !== undefined) return `${showLocation(location, true)}${error.stack.replace(quoteSyntaxError(location), '')}\n`;
    return `${inspect(error, { depth: 5 })}\n`;
  } catch {
    return `Uncaught ${$describe(error)}\n`;
  }
}

module.exports = { describeUncaught, quoteSyntaxError };
