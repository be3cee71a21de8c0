// URLs that need no change are parsed by a shorter way, with the same result.
// Modes: default
'use strict';
const assert = require('node:assert/strict');

// A leading space sends a URL through the whole parser.
let seed = 1;
const pick = (items) => items[(seed = (seed * 48271) % 0x7fffffff) % items.length];
const printable = Array.from({ length: 95 }, (_, i) => String.fromCharCode(32 + i));
const pieces = ['/', '/', '/a', '.', '..', '%2e', '?', '#', ':80', ':8', '1', 'b', '.c'];
for (let round = 0; round < 1500; round++) {
  let text = pick(['http://a', 'https://x.y', '/', '']);
  for (let i = round % 5; i > 0; i--) text += pick(pick([pieces, pieces, printable]));
  const base = pick(['http://u:p@h:1/d/e?q#f', 'file:///d', undefined]);
  assert.equal(URL.parse(text, base)?.href, URL.parse(` ${text}`, base)?.href, text);
}
