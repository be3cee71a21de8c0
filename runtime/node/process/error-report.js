// The text that an uncaught error leaves on the standard error.
'use strict';

const { inspect } = require('internal/inspect/inspect');

const LONGEST_LINE = 200;

/** The file, line and column, then the line itself with a mark under the place. @param {any[]} location */
function showLocation([source, line, column, text]) {
  const name = $isObject(source) ? $shared.sourceFileName(source) : source;
  const start = text.length > LONGEST_LINE ? Math.max(0, column - LONGEST_LINE / 2) : 0;
  const indent = text.slice(start, column - 1).replace(/[^\t]/g, ' ');
  return `${name}:${line}:${column}\n${text.slice(start, start + LONGEST_LINE)}\n${indent}^\n\n`;
}

/** @param {any} error @returns {string} */
function describeUncaught(error) {
  try {
    if (!$isObject(error)) return `Uncaught ${inspect(error)}\n`;
    if (error.$syntaxLocation !== undefined) return `${showLocation(error.$syntaxLocation)}${error.stack}\n`;
    return `${inspect(error, { depth: 5 })}\n`;
  } catch {
    return `Uncaught ${$describe(error)}\n`;
  }
}

module.exports = { describeUncaught };
