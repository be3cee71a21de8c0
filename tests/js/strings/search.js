// Searches work on blocks and change method after many near misses; a naive search says what is right.
'use strict';
const assert = require('node:assert');

const below = require('../fixtures/random.js')(1);
const randomText = (length, rare) => Array.from({ length }, () => (below(12) === 0 ? rare : 'a')).join('');

for (let round = 0; round < 300; round++) {
  // 'š' is U+0161, whose low byte is that of 'a'.
  const text = randomText(below(200), ['b', 'š'][below(2)]);
  const needle = randomText(below(40), ['b', 'š'][below(2)]);
  const from = below(text.length + 1);
  const places = [];
  for (let i = 0; i <= text.length; i++) if (text.slice(i, i + needle.length) === needle) places.push(i);
  assert.strictEqual(text.indexOf(needle, from), places.find((place) => place >= from) ?? -1);
  assert.strictEqual(text.lastIndexOf(needle, from), places.findLast((place) => place <= from) ?? -1);
  assert.strictEqual(text.startsWith(needle, from), places.includes(from));
  assert.strictEqual(text.endsWith(needle, from), places.includes(from - needle.length));
}

const run = 'a'.repeat(41);
const shorterRuns = `b${run.slice(1)}b`.repeat(30);
for (const search of ['indexOf', 'lastIndexOf']) {
  assert.strictEqual(shorterRuns[search](run), -1);
  assert.strictEqual((shorterRuns + run + shorterRuns)[search](run), shorterRuns.length);
}

assert.deepStrictEqual('a,b,,c,'.split(','), ['a', 'b', '', 'c', '']);
assert.deepStrictEqual('a--b--c'.split('--', 2), ['a', 'b']);
assert.deepStrictEqual([''.split(''), ''.split('a'), 'ab'.split(''), 'ab'.split()], [[], [''], ['a', 'b'], ['ab']]);
assert.strictEqual('aaa'.replaceAll('aa', '<$&>'), '<aa>a');
assert.strictEqual('ab'.replaceAll('', '-'), '-a-b-');
assert.strictEqual(
  'ab'.replaceAll('', (_, position) => position),
  '0a1b2',
);
assert.throws(() => 'a'.includes(/a/), { message: /^First argument to String.prototype.includes must not be/ });
