// How util.inspect writes primitives and property names.
'use strict';

const { mapOf } = require('internal/base/collections');

/** @typedef {import('./inspector.js').Inspector} Inspector */

const NAMED_ESCAPES = mapOf([
  ['\b', '\\b'],
  ['\t', '\\t'],
  ['\n', '\\n'],
  ['\f', '\\f'],
  ['\r', '\\r'],
  ['\\', '\\\\'],
  ["'", "\\'"],
]);
// With the u flag a surrogate matches only when it is alone.
const NEEDS_ESCAPE = /[\0-\x1f'\\\x7f-\x9f\ud800-\udfff]/gu;
const MIN_SPLIT_LENGTH = 16;

/** @param {string} text @param {string} quoteMark */
function escapeText(text, quoteMark = "'") {
  return text.replace(NEEDS_ESCAPE, (char) => {
    if (char === "'" && quoteMark !== "'") return char;
    const code = char.charCodeAt(0);
    if (code > 0xff) return `\\u${code.toString(16)}`;
    return NAMED_ESCAPES.get(char) ?? `\\x${code.toString(16).toUpperCase().padStart(2, '0')}`;
  });
}

/** In the first kind of quotes that the text lacks. @param {string} text */
function quote(text) {
  let mark = "'";
  if (text.includes("'")) {
    if (!text.includes('"')) mark = '"';
    else if (!text.includes('`') && !text.includes('${')) mark = '`';
  }
  return mark + escapeText(text, mark) + mark;
}

/** @param {number} count @param {string} noun */
const counted = (count, noun) => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** @param {number | bigint} value @param {boolean} separated */
function numberText(value, separated) {
  let text = Object.is(value, -0) ? '-0' : `${value}`;
  if (separated && !text.includes('e')) {
    const [whole, fraction] = text.split('.');
    const firstDigit = whole[0] === '-' ? 1 : 0;
    text = whole.replace(/\d/g, (digit, at) =>
      at > firstDigit && (whole.length - at) % 3 === 0 ? `_${digit}` : digit,
    );
    if (fraction !== undefined) text += `.${fraction.replace(/\d{3}(?=\d)/g, '$&_')}`;
  }
  return typeof value === 'bigint' ? `${text}n` : text;
}

/** @param {Inspector} inspector @param {string} whole */
function stringText(inspector, whole) {
  const { maxStringLength, compact, breakLength, stylize } = inspector.options;
  const text = whole.length > maxStringLength ? whole.slice(0, maxStringLength) : whole;
  const cut = whole.length - text.length;
  const trailer = cut > 0 ? `... ${counted(cut, 'more character')}` : '';
  const isLong = compact !== true && text.length > MIN_SPLIT_LENGTH && text.length > breakLength - inspector.indent - 4;
  if (!isLong) return stylize(quote(text), 'string') + trailer;
  const lines = text.split(/(?<=\n)/).map((line) => stylize(quote(line), 'string'));
  return lines.join(` +\n${' '.repeat(inspector.indent + 2)}`) + trailer;
}

/** @param {Inspector} inspector @param {any} value @returns {string} */
function primitiveText(inspector, value) {
  const { stylize, numericSeparator } = inspector.options;
  switch (typeof value) {
    case 'string':
      return stringText(inspector, value);
    case 'number':
    case 'bigint':
      return stylize(numberText(value, numericSeparator), typeof value);
    default:
      return stylize(String(value), value === null ? 'null' : typeof value);
  }
}

/** @param {Inspector} inspector @param {string | symbol} key @param {boolean | undefined} enumerable */
function keyText({ options: { stylize } }, key, enumerable) {
  let text;
  if (typeof key === 'symbol') text = stylize(escapeText(key.toString()), 'symbol');
  else if (key === '__proto__') text = "['__proto__']";
  else if (/^[a-zA-Z_]\w*$/.test(key)) text = stylize(key, 'name');
  else text = stylize(quote(key), 'string');
  return enumerable === false ? `[${text}]` : text;
}

module.exports = { counted, keyText, numberText, primitiveText };
