'use strict';
// JSON.stringify writes a long text in pieces, and remembers which shapes have no toJSON.
const assert = require('node:assert');

const quoted = (text) => `"${text.replaceAll('"', '\\"').replaceAll('\n', '\\n')}"`;
for (const special of ['', '"', '\n', '\u00e9', '\u20ac']) {
  const texts = Array.from({ length: 3000 }, (_, i) => 'x'.repeat(i % 70) + special + 'y'.repeat(i % 19));
  texts.push('z'.repeat(600_000) + special);
  assert.strictEqual(JSON.stringify(texts), `[${texts.map(quoted)}]`);
}
assert.strictEqual(JSON.stringify('ab"'.repeat(9).slice(0, 17)), '"ab\\"ab\\"ab\\"ab\\"ab\\"ab"');
assert.strictEqual(JSON.stringify([2 ** 53 - 1, -(2 ** 40), 2 ** 53 * 8, -0, 1e21]), '[9007199254740991,-1099511627776,72057594037927940,0,1e+21]');

class Item {
  x = 1;
}
const teacher = { toJSON: () => void (Item.prototype.toJSON = () => 'taught') };
assert.strictEqual(JSON.stringify([new Item(), teacher, new Item()]), '[{"x":1},null,"taught"]');
assert.throws(() => JSON.stringify(new Array(600).fill('x'.repeat(2 ** 20))), RangeError);
