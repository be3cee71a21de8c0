// The little of DER that signatures and the parts of a certificate need.
'use strict';

const { Buffer } = require('buffer');

const INTEGER = 0x02;
const SEQUENCE = 0x30;

/** @typedef {{tag: number, whole: Uint8Array, contents: Uint8Array}} Element */

/**
 * The one that the bytes start with, unless they are cut short.
 * @param {Uint8Array} bytes
 * @returns {Element | undefined}
 */
function readElement(bytes) {
  const start = bytes[1] < 0x80 ? 2 : 2 + (bytes[1] & 0x7f);
  const length = bytes[1] < 0x80 ? bytes[1] : bytes.subarray(2, start).reduce((sum, byte) => sum * 256 + byte, 0);
  if (!(start + length <= bytes.length)) return undefined;
  return { tag: bytes[0], whole: bytes.subarray(0, start + length), contents: bytes.subarray(start, start + length) };
}

/** The members of the sequence that the bytes start with. @param {Uint8Array} bytes */
function readSequence(bytes) {
  const members = [];
  let rest = readElement(bytes)?.contents ?? bytes.subarray(0, 0);
  for (let member; (member = readElement(rest)); rest = rest.subarray(member.whole.length)) members.push(member);
  return members;
}

/** @param {number} tag @param {Uint8Array[]} parts Fewer than 256 bytes in all. @returns {Uint8Array} */
function writeElement(tag, parts) {
  const { length } = Buffer.concat(parts);
  return Buffer.concat([Uint8Array.from(length < 0x80 ? [tag, length] : [tag, 0x81, length]), ...parts]);
}

/** @param {Uint8Array} digits */
function writeInteger(digits) {
  const first = digits.findIndex((digit) => digit !== 0);
  const rest = digits.subarray(first < 0 ? digits.length : first);
  return writeElement(INTEGER, rest.length === 0 || rest[0] >= 0x80 ? [Uint8Array.of(0), rest] : [rest]);
}

/**
 * A signature's two numbers side by side, as IEEE P1363 has them.
 * @param {ArrayBuffer} signature
 * @param {number} width
 */
function toFixedWidth(signature, width) {
  const pair = new Uint8Array(2 * width);
  readSequence(new Uint8Array(signature)).forEach(({ contents }, index) => {
    const digits = contents.subarray(-width);
    pair.set(digits, (index + 1) * width - digits.length);
  });
  return pair.buffer;
}

/** Undefined if it has another length. @param {Uint8Array} pair @param {number} width */
const fromFixedWidth = (pair, width) =>
  pair.length === 2 * width
    ? writeElement(SEQUENCE, [writeInteger(pair.subarray(0, width)), writeInteger(pair.subarray(width))])
    : undefined;

module.exports = { SEQUENCE, fromFixedWidth, readSequence, toFixedWidth };
