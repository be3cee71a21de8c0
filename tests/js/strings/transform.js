'use strict';
const assert = require('node:assert');

assert.strictEqual('Hello, World @[`{'.toLowerCase(), 'hello, world @[`{');
assert.strictEqual('Hello, World @[`{'.toUpperCase(), 'HELLO, WORLD @[`{');
assert.strictEqual('straße ÿµ ﬃ 𐐨'.toUpperCase(), 'STRASSE ŸΜ FFI 𐐀');
assert.strictEqual('ΟΔΟΣ Σ ΑΣ.Α İ'.toLowerCase(), 'οδος σ ασ.α i̇');

for (const unit of ['a', 'ab', 'ĀbC', 'x'.repeat(300)]) {
  let expected = '';
  for (let count = 0; count < 300; count += 1 + (count >> 2)) {
    while (expected.length < count * unit.length) expected += unit;
    assert.strictEqual(unit.repeat(count), expected);
    assert.strictEqual('!'.padStart(expected.length, unit), `${expected.slice(0, -1)}!`);
  }
}
assert.throws(() => 'a'.repeat(-1), { name: 'RangeError', message: 'Invalid count value: -1' });
assert.throws(() => 'ab'.repeat(2 ** 29), { name: 'RangeError', message: 'Invalid string length' });
assert.throws(() => ''.padEnd(2 ** 30), { name: 'RangeError', message: 'Invalid string length' });

assert.strictEqual('\ufeff\u2028 a\u180e\t\xa0'.trim(), 'a\u180e');
assert.strictEqual('e\u0301'.normalize(), 'é');
assert.strictEqual('é'.normalize('NFD'), 'e\u0301');
assert.strictEqual('½ﬁ'.normalize('NFKC'), '1⁄2fi');
assert.strictEqual('\ude00😀\ud83d'.toWellFormed(), '\ufffd😀\ufffd');
assert.deepStrictEqual([...'a😀\ud83d'], ['a', '😀', '\ud83d']);
assert.deepStrictEqual(
  ['', '007', '999999999999999', '9007199254740993', '12 ', '1e3', '12a'].map(Number),
  [0, 7, 999999999999999, 9007199254740992, 12, 1000, NaN],
);
assert.strictEqual('a'.link('"b"'), '<a href="&quot;b&quot;">a</a>');
assert.throws(() => String.prototype.trim.call(null), { message: 'String.prototype.trim called on null or undefined' });

const wrapper = Object.assign(new String('ab'), { name: 1, 5: 1 });
assert.deepStrictEqual(Reflect.ownKeys(wrapper), ['0', '1', '5', 'length', 'name']);
assert.deepStrictEqual([Reflect.set(wrapper, 0, 'x'), Reflect.deleteProperty(wrapper, 1), wrapper[0]], [false, false, 'a']);
