// indexOf and split against plain loops, on seeded texts of both widths and of lengths around those where the code changes.
'use strict';
const assert = require('node:assert');

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;

function naiveIndexOf(text, needle, from) {
  for (let i = from; i + needle.length <= text.length; i++) if (text.substr(i, needle.length) === needle) return i;
  return -1;
}

function naiveSplit(text, separator, limit) {
  const pieces = [];
  let start = 0;
  for (let found; (found = naiveIndexOf(text, separator, start)) >= 0; start = found + separator.length)
    pieces.push(text.slice(start, found));
  return [...pieces, text.slice(start)].slice(0, limit);
}

for (let round = 0; round < 150; round++) {
  const filler = ['x', '\u0161'][below(2)];
  const rarity = [2, 40, 400][below(3)];
  const length = [below(20), 60 + below(80), 505 + below(16)][below(3)];
  const text = Array.from({ length }, () => (below(rarity) === 0 ? ['a', 'b', 'ab'][below(3)] : filler)).join('');
  for (const needle of ['a', 'ab', '\u0161', `${filler}b`]) {
    const from = below(text.length + 1);
    assert.strictEqual(text.indexOf(needle), naiveIndexOf(text, needle, 0));
    assert.strictEqual(text.indexOf(needle, from), naiveIndexOf(text, needle, from));
    for (const limit of [undefined, below(4), text.length]) assert.deepStrictEqual(text.split(needle, limit), naiveSplit(text, needle, limit));
  }
}
