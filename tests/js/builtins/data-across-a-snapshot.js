// Everything before the first look is made at build time in snapshot mode, and used after it.
'use strict';
const assert = require('node:assert/strict');
const zlib = require('node:zlib');

const [first, second] = [new Uint8Array(8), new Uint8Array(8)];
const view = new DataView(first.buffer, 4);
const big = 7n ** 50n;
const date = new Date(0);
const collator = new Intl.Collator('sv');
const money = new Intl.NumberFormat('en', { style: 'currency', currency: 'USD' });
const before = [collator.compare('ä', 'z'), money.format(1), `${zlib.gunzipSync(zlib.gzipSync('text'))}`];
let refusal;
try {
  zlib.gzipSync('text', { maxOutputLength: 1 });
} catch (error) {
  refusal = error.code;
}

process.env.TZ = 'Asia/Tokyo';

view.setUint8(0, 9);
assert.deepEqual([first[4], second[4], big / 7n ** 49n], [9, 0, 7n]);
assert.deepEqual([date.getHours(), refusal], [9, 'ERR_BUFFER_TOO_LARGE']);
assert.deepEqual([collator.compare('ä', 'z'), money.format(1), 'text'], before);
