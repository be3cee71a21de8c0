// node:punycode: RFC 3492.
'use strict';

const { setOf } = require('internal/base/collections');

const DIGITS = 'abcdefghijklmnopqrstuvwxyz0123456789';
const BASE = DIGITS.length;
const FIRST_EXTENDED = 0x80;
const INITIAL_BIAS = 72;
const MAX_DELTA = 2 ** 31 - 1;

/** @param {number} position Of a digit in its number. @param {number} bias */
const thresholdAt = (position, bias) => Math.min(Math.max(BASE * (position + 1) - bias, 1), 26);

/** @param {number} delta @param {number} count @param {boolean} isFirst */
function adaptBias(delta, count, isFirst) {
  let scaled = Math.floor(delta / (isFirst ? 700 : 2));
  scaled += Math.floor(scaled / count);
  let bias = 0;
  for (; scaled > 455; bias += BASE) scaled = Math.floor(scaled / 35);
  return bias + Math.floor((BASE * scaled) / (scaled + 38));
}

/** @param {number} value */
function checkOverflow(value) {
  if (value > MAX_DELTA) throw new RangeError('Overflow: input needs wider integers to process');
}

const ucs2 = {
  decode: (/** @type {string} */ text) => Array.from(text, (char) => /** @type {number} */ (char.codePointAt(0))),
  encode: (/** @type {number[]} */ codePoints) => codePoints.map((code) => String.fromCodePoint(code)).join(''),
};

/** @param {string} input */
function decode(input) {
  const basicLength = Math.max(input.lastIndexOf('-'), 0);
  const output = ucs2.decode(input.slice(0, basicLength));
  if (output.some((code) => code >= FIRST_EXTENDED))
    throw new RangeError('Illegal input >= 0x80 (not a basic code point)');
  let [code, place, bias] = [FIRST_EXTENDED, 0, INITIAL_BIAS];
  for (let at = basicLength > 0 ? basicLength + 1 : 0; at < input.length;) {
    let delta = 0;
    for (let position = 0, weight = 1; ; position++) {
      const digit = at < input.length ? DIGITS.indexOf(input[at++].toLowerCase()) : -1;
      if (digit < 0) throw new RangeError('Invalid input');
      checkOverflow((delta += digit * weight));
      if (digit < thresholdAt(position, bias)) break;
      weight *= BASE - thresholdAt(position, bias);
    }
    const count = output.length + 1;
    bias = adaptBias(delta, count, place === 0);
    code += Math.floor((place + delta) / count);
    place = (place + delta) % count;
    output.splice(place++, 0, code);
  }
  return ucs2.encode(output);
}

/** @param {number} delta @param {number} bias */
function digitsOf(delta, bias) {
  checkOverflow(delta);
  let text = '';
  let rest = delta;
  for (let threshold; rest >= (threshold = thresholdAt(text.length, bias));) {
    text += DIGITS[threshold + ((rest - threshold) % (BASE - threshold))];
    rest = Math.floor((rest - threshold) / (BASE - threshold));
  }
  return text + DIGITS[rest];
}

/** @param {string} input */
function encode(input) {
  const codes = ucs2.decode(input);
  const basic = input.replace(/[^\0-\x7f]/g, '');
  let output = basic && `${basic}-`;
  let [previous, delta, bias, handled] = [FIRST_EXTENDED, 0, INITIAL_BIAS, basic.length];
  for (const next of setOf(codes.filter((code) => code >= FIRST_EXTENDED).sort((a, b) => a - b))) {
    delta += (next - previous) * (handled + 1);
    for (const code of codes) {
      if (code < next) delta++;
      if (code !== next) continue;
      output += digitsOf(delta, bias);
      bias = adaptBias(delta, handled + 1, handled === basic.length);
      [delta, handled] = [0, handled + 1];
    }
    [previous, delta] = [next + 1, delta + 1];
  }
  return output;
}

/**
 * The part of an email address before its `@` is left alone.
 * @param {string} name
 * @param {(label: string) => string} convert
 */
function convertLabels(name, convert) {
  const start = name.indexOf('@') + 1;
  return (
    name.slice(0, start) +
    name
      .slice(start)
      .split(/[.\u3002\uff0e\uff61]/)
      .map(convert)
      .join('.')
  );
}

module.exports = {
  version: '2.1.0',
  ucs2,
  decode,
  encode,
  toASCII: (/** @type {string} */ name) =>
    convertLabels(name, (label) => (/[^\0-\x7e]/.test(label) ? `xn--${encode(label)}` : label)),
  toUnicode: (/** @type {string} */ name) =>
    convertLabels(name, (label) => (label.startsWith('xn--') ? decode(label.slice(4).toLowerCase()) : label)),
};
