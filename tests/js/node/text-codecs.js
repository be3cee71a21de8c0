// Seeded random text through UTF-8 and base64, against plain definitions of both.
'use strict';
const assert = require('node:assert');

const below = require('../fixtures/random.js')(1);
const PIECES = ['a', 'seventeen letters', '\x7f', '\x80', 'ÿ', 'Ā', '\u07ff', '\u0800', '€', '😀', '\ud800', '\udc00'];
const FAULTS = ['80', 'c0af', 'c1bf', 'c3', 'e09f80', 'e282', 'eda080', 'f08f8080', 'f4908080', 'ff', 'c3a9a9'];
const bytesOf = (char) => [...unescape(encodeURIComponent(char))].map((unit) => unit.charCodeAt(0));

function base64Of(bytes) {
  const digits = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';
  const bits = [...bytes].map((byte) => byte.toString(2).padStart(8, '0')).join('');
  const text = bits.replace(/.{1,6}/g, (six) => digits[parseInt(six.padEnd(6, '0'), 2)]);
  return text.padEnd(Math.ceil(text.length / 4) * 4, '=');
}

for (let round = 0; round < 100; round++) {
  const variety = 1 + below(PIECES.length);
  const text = Array.from({ length: below(40) }, () => PIECES[below(variety)]).join('');
  const bytes = Buffer.from(text);
  assert.deepStrictEqual([...bytes], bytesOf(text.toWellFormed()));
  assert.strictEqual(Buffer.byteLength(text), bytes.length);
  assert.strictEqual(bytes.toString(), text.toWellFormed());
  assert.strictEqual(Buffer.concat([bytes, Buffer.of(0xe2, 0x82)]).toString(), `${text.toWellFormed()}\ufffd`);
  assert.strictEqual(Buffer.concat([Buffer.of(0x80), bytes]).toString(), `\ufffd${text.toWellFormed()}`);

  const room = below(bytes.length + 1);
  let whole = room;
  while ((bytes[whole] & 0xc0) === 0x80) whole--;
  const target = Buffer.alloc(room);
  assert.strictEqual(target.write(text), whole);
  assert.deepStrictEqual(target, Buffer.concat([bytes.subarray(0, whole)], room));

  const faulty = Buffer.from(FAULTS[below(FAULTS.length)], 'hex');
  const around = Buffer.concat([bytes, faulty, Buffer.from('a'), bytes]).toString();
  assert.strictEqual(around, `${text}${faulty}a${text}`.toWellFormed());

  const base64 = bytes.toString('base64');
  assert.strictEqual(base64, base64Of(bytes));
  assert.strictEqual(bytes.toBase64(), base64);
  assert.strictEqual(bytes.toString('base64url'), bytes.toBase64({ alphabet: 'base64url', omitPadding: true }));
  const cut = below(base64.length + 1);
  assert.deepStrictEqual(Buffer.from(base64, 'base64'), bytes);
  assert.deepStrictEqual(Buffer.from(bytes.toString('base64url'), 'base64'), bytes);
  assert.deepStrictEqual(Buffer.from(`${base64.slice(0, cut)}\n${base64.slice(cut)}`, 'base64'), bytes);
}
