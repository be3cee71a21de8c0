'use strict';
const assert = require('node:assert/strict');
const { isAscii, isUtf8, transcode } = require('node:buffer');
const { StringDecoder } = require('node:string_decoder');
const random = require('../fixtures/random.js')(1);

const hex = (...args) => Buffer.from(...args).toString('hex');
assert.equal(hex('aé€😀\ud800'), '61c3a9e282acf09f9880efbfbd');
assert.equal(hex('eight ch€'), '6569676874206368e282ac');
assert.equal(hex('é€', 'latin1'), 'e9ac');
assert.equal(hex('a€', 'UCS-2'), '6100ac20');
assert.equal(hex('0aFfz1', 'hex'), '0aff');
assert.equal(hex('-_+/ QQ\n==', 'base64'), 'fbffbf41');
assert.equal(hex('Ł😀QQ', 'base64') + hex('ŁŁ', 'hex'), '41');
assert.equal(hex([256, -1, '2']), '00ff02');
assert.equal(hex(Buffer.from('ab').toJSON()), '6162');
assert.equal(Buffer.from('fbff', 'hex').toString('base64'), '+/8=');
assert.equal(Buffer.from('fbff', 'hex').toString('base64url'), '-_8');
assert.equal(Buffer.from('e941', 'hex').toString('ascii'), 'iA');
assert.equal(Buffer.from('e28241f0ff', 'hex').toString(), '\ufffdA\ufffd\ufffd');
assert.throws(() => Buffer.from('a', 'utf9'), { code: 'ERR_UNKNOWN_ENCODING', message: 'Unknown encoding: utf9' });
assert.throws(() => Buffer.from(1), {
  name: 'TypeError',
  message:
    'The first argument must be of type string or an instance of Buffer, ArrayBuffer, or Array ' +
    'or an Array-like Object. Received type number (1)',
});

assert.throws(() => Buffer.alloc(-1), { name: 'RangeError', stack: /^RangeError \[ERR_OUT_OF_RANGE\]: The value/ });

// A character is written whole or not at all.
const small = Buffer.alloc(4);
assert.equal(small.write('a€é'), 4);
assert.equal(small.write('€', 2), 0);

const shared = new ArrayBuffer(4);
Buffer.from(shared, 1, 2).slice(1).fill(7);
assert.equal(hex(shared), '00000700');
assert.equal(Buffer.alloc(5, 'ab').toString(), 'ababa');
assert.equal(Buffer.concat([Buffer.from('ab'), Uint8Array.of(99)], 4).toString(), 'abc\0');
assert.ok(Buffer.isBuffer(Buffer.from('a').map((byte) => byte + 1)));
assert.deepEqual(
  ['b', 'ab', 'a']
    .map((text) => Buffer.from(text))
    .sort(Buffer.compare)
    .map(String),
  ['a', 'ab', 'b'],
);

const text = Buffer.from('abcabc');
assert.deepEqual(
  [text.indexOf('c', -2), text.lastIndexOf('ab'), text.lastIndexOf(97, 2), text.indexOf('x')],
  [5, 3, 0, -1],
);
assert.equal(text.copy(text, 1, 0, 3), 3);
assert.equal(text.toString(), 'aabcbc');

const numbers = Buffer.alloc(8);
assert.equal(numbers.writeIntBE(-(2 ** 40) - 3, 1, 6), 7);
assert.equal(numbers.toString('hex'), '00fefffffffffd00');
assert.equal(numbers.readIntBE(1, 6), -(2 ** 40) - 3);
assert.equal(numbers.readUint32LE(), 0xfffffe00);
numbers.writeDoubleBE(1.5);
assert.equal(numbers.readBigInt64BE(), 0x3ff8000000000000n);
assert.throws(() => numbers.readUInt16LE(7), { message: /It must be >= 0 and <= 6\. Received 7$/ });
assert.throws(() => numbers.writeInt8(128), { code: 'ERR_OUT_OF_RANGE' });

// safer-buffer and its like copy the statics with for-in.
assert.ok(['from', 'alloc', 'isBuffer', 'concat'].every((name) => Object.keys(Buffer).includes(name)));

assert.deepEqual(
  ['c3a9', 'c080', 'eda080', 'f4908080'].map((bytes) => isUtf8(Buffer.from(bytes, 'hex'))),
  [true, false, false, false],
);
assert.deepEqual([isAscii(Buffer.from('nine byte')), isAscii(Buffer.from('eight byé'))], [true, false]);
assert.equal(transcode(Buffer.from('é€'), 'utf8', 'latin1').toString('hex'), 'e93f');
assert.equal(atob(' /w== '), 'ÿ');
assert.equal(btoa('ÿ'), '/w==');
assert.throws(() => btoa('€'), { name: 'InvalidCharacterError', code: 5 });

assert.equal(new TextDecoder().decode(Buffer.from('\ufeffa')), 'a');
assert.equal(new TextDecoder('latin1').decode(Uint8Array.of(0x80, 0xe9)), '€é');
assert.equal(new TextDecoder('sjis').decode(Uint8Array.of(0x93, 0xfa)), '日');
assert.throws(() => new TextDecoder('utf-8', { fatal: true }).decode(Uint8Array.of(0xff)), {
  code: 'ERR_ENCODING_INVALID_ENCODED_DATA',
});
assert.deepEqual(new TextEncoder().encodeInto('😀€', new Uint8Array(6)), { read: 2, written: 4 });

// Decoding does not depend on where the chunks are cut, and the byte encodings lose nothing.
const BYTES = [0x41, 0x80, 0xc3, 0xa9, 0xe2, 0x82, 0xac, 0xf0, 0x9f, 0x3d, 0xd8, 0xdc, 0xff];
for (let round = 0; round < 60; round++) {
  const bytes = Buffer.from(Array.from({ length: random(24) }, () => BYTES[random(BYTES.length)]));
  const cut = random(bytes.length + 1);
  const [first, second] = [bytes.subarray(0, cut), bytes.subarray(cut)];
  for (const encoding of ['utf8', 'utf16le', 'base64']) {
    const decoder = new StringDecoder(encoding);
    assert.equal(decoder.write(first) + decoder.end(second), bytes.toString(encoding));
  }
  for (const encoding of ['utf-8', 'utf-16be']) {
    const decoder = new TextDecoder(encoding);
    const pieces = decoder.decode(first, { stream: true }) + decoder.decode(second);
    assert.equal(pieces, new TextDecoder(encoding).decode(bytes));
  }
  for (const encoding of ['hex', 'base64', 'base64url', 'latin1']) {
    assert.ok(Buffer.from(bytes.toString(encoding), encoding).equals(bytes));
  }
}
