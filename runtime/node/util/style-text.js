// util.styleText.
'use strict';

const { wantsColor } = require('internal/console/color-support');
const { invalidArgType } = require('internal/base/errors');
const { colors } = require('internal/inspect/styles');
const { validateBoolean, validateOneOf, validateString } = require('internal/base/validators');

/** @param {string} name @returns {[number | string, number]} */
function codesOf(name) {
  if (/^#([\da-f]{3}){1,2}$/i.test(name)) {
    const digits = name.length === 4 ? name.replace(/\w/g, '$&$&') : name;
    return [`38;2;${[1, 3, 5].map((at) => Number.parseInt(digits.slice(at, at + 2), 16)).join(';')}`, 39];
  }
  if (colors[name] === undefined) validateOneOf(name, 'format', Object.getOwnPropertyNames(colors));
  return colors[name];
}

/** @param {any} stream */
function isColored(stream = process.stdout) {
  if (
    !$isObject(stream) ||
    !['write', 'pipe', 'getReader', 'getWriter'].some((key) => typeof stream[key] === 'function')
  ) {
    throw invalidArgType('stream', ['ReadableStream', 'WritableStream', 'Stream'], stream);
  }
  return wantsColor(stream);
}

/**
 * @param {string | string[]} format
 * @param {string} text
 * @param {{validateStream?: boolean, stream?: unknown}} options
 */
function styleText(format, text, { validateStream = true, stream } = {}) {
  validateString(text, 'text');
  validateBoolean(validateStream, 'options.validateStream');
  const styles = [format]
    .flat()
    .filter((name) => name !== 'none')
    .map(codesOf);
  if (validateStream && !isColored(stream)) return text;
  let inner = text;
  for (const [open, close] of styles) {
    // Styled text inside must not end this style. Bold and dim share their closing code, which has to stay.
    const closer = `\x1b[${close}m`;
    const reopener = `${close === 22 ? closer : ''}\x1b[${open}m`;
    inner = inner.replaceAll(closer, (_, at, whole) => (at + closer.length < whole.length ? reopener : closer));
  }
  return styles.reduceRight((styled, [open, close]) => `\x1b[${open}m${styled}\x1b[${close}m`, inner);
}

module.exports = styleText;
