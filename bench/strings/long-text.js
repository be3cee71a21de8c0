'use strict';
const { measure } = require('../harness.js');

const SIZES = [100_000, 1_000_000];
const LINE = 'The quick brown fox jumps over the lazy dog again.\n';

/** @type {(size: number) => string} */
const textOf = (size) => LINE.repeat(size / LINE.length);

/** @type {(size: number) => number} */
const append = (size) => {
  let text = '';
  for (let i = 0; i < size; i += 2) text += i & 2 ? 'ab' : 'cd';
  return text.charCodeAt(size >> 1);
};

/** @type {(size: number) => number} */
const readCodes = (size) => {
  const text = textOf(size);
  let total = 0;
  for (let i = 0; i < text.length; i++) total += text.charCodeAt(i);
  return total;
};

/** @type {(size: number) => number} */
const iterate = (size) => {
  let count = 0;
  for (const character of textOf(size)) if (character === ' ') count++;
  return count;
};

/** @type {(size: number) => number} */
const consumeFromFront = (size) => {
  let count = 0;
  for (let rest = textOf(size); rest !== ''; rest = rest.slice(rest.indexOf('\n') + 1)) count++;
  return count;
};

/** @type {(size: number) => number} */
const searchNearMisses = (size) => {
  const side = 'a'.repeat(size / 1000);
  return 'a'.repeat(size).indexOf(`${side}b${side}`);
};

measure('append', append, SIZES);
measure('charCodeAt', readCodes, SIZES);
measure('iterate', iterate, SIZES);
measure('consume from the front', consumeFromFront, SIZES);
measure('indexOf, near misses', searchNearMisses, SIZES);
measure('indexOf, absent', (size) => textOf(size).indexOf('lazy cat'), SIZES);
measure('split lines', (size) => textOf(size).split('\n').length, SIZES);
measure('replaceAll', (size) => textOf(size).replaceAll('fox', 'wolf').charCodeAt(size >> 1), SIZES);
measure('toUpperCase', (size) => textOf(size).toUpperCase().length, SIZES);
measure('toUpperCase, Greek', (size) => 'Γαζέες καὶ μυρτιές '.repeat(size / 20).toUpperCase().length, SIZES);
