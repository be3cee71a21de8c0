// How many terminal columns text takes.
'use strict';

const { validateString } = require('internal/base/validators');

const SYSTEM_COMMAND = /(?:\x1b\]|\x9d)[^\x07\x1b\x9c\x9d]*(?:\x07|\x1b\\|\x9c)/;
const CONTROL_SEQUENCE = /[\x1b\x9b][[\]()#;?]*(?:\d{1,4}(?:[;:]\d{0,4})*)?[\dA-PR-TZcf-nq-uy=><~]/;
const ESCAPE_SEQUENCE = new RegExp(`${SYSTEM_COMMAND.source}|${CONTROL_SEQUENCE.source}`, 'g');

/** @param {string} text */
function stripVTControlCharacters(text) {
  validateString(text, 'str');
  return text.replace(ESCAPE_SEQUENCE, '');
}

/** @param {string} text @returns {number} */
function textWidth(text) {
  if (/^[ -~]*$/.test(text)) return text.length;
  let width = 0;
  for (const char of stripVTControlCharacters(text).normalize()) {
    width += $columnsOf(/** @type {number} */ (char.codePointAt(0)));
  }
  return width;
}

module.exports = { stripVTControlCharacters, textWidth };
