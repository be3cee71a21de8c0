'use strict';
const assert = require('node:assert/strict');

assert.deepEqual(
  [(1.005).toFixed(2), (2.5).toFixed(), (-1e-7).toFixed(2), (1e21).toFixed(2)],
  ['1.00', '3', '-0.00', '1e+21'],
);
assert.equal((-1e20).toFixed(100).length, 123);
assert.deepEqual(
  [(0.00001).toPrecision(1), (123.456).toPrecision(2), (0).toExponential(2)],
  ['0.00001', '1.2e+2', '0.00e+0'],
);
assert.deepEqual(
  [(255.5).toString(16), (-35).toString(36), (0.1).toString(3)],
  ['ff.8', '-z', '0.0022002200220022002200220022002201'],
);
assert.equal((2 ** 70).toString(2), `1${'0'.repeat(70)}`);

assert.deepEqual(
  [parseInt('\u2003-0x1fz'), parseInt('-0'), parseInt('12', 37), parseInt('zz', 36)],
  [-31, -0, NaN, 1295],
);
assert.equal(parseInt('9007199254740993000001'), Number(9007199254740993000001n));
assert.deepEqual(['1e', '.5.5', '-Infinityx', 'inf', '1e999', '+-1', '2€'].map(parseFloat), [
  1,
  0.5,
  -Infinity,
  NaN,
  Infinity,
  NaN,
  2,
]);

assert.deepEqual([0.49999999999999994, -0.5, 2.5, -2.5, 2 ** 52 + 1].map(Math.round), [0, -0, 3, -2, 2 ** 52 + 1]);
assert.deepEqual([Math.max(-0, 0), Math.min(0, -0), Math.max(NaN, 1), Math.min()], [0, -0, NaN, Infinity]);
assert.deepEqual([Math.hypot(3 * 2 ** 1000, 4 * 2 ** 1000), Math.hypot(NaN, -Infinity)], [5 * 2 ** 1000, Infinity]);
for (let n = 1; n < 300; n++) assert.equal(Math.cbrt(n ** 3), n);
assert.equal(Math.f16round(1 + 2 ** -11 + 2 ** -40), 1 + 2 ** -10);
for (const [angle, sine, cosine] of [
  [-0, -0, 1],
  [1e-5, 0.000009999999999833334, 0.99999999995],
  [0.5, 0.479425538604203, 0.8775825618903728],
  [2.5, 0.5984721441039564, -0.8011436155469337],
  [-7.25, -0.8230808790115055, 0.5679241732886948],
  [Math.PI, 1.2246467991473532e-16, -1],
  [Math.PI / 2, 1, 6.123233995736766e-17],
  [12345.678, -0.7040813137533816, 0.7101193587160628],
  [1e22, -0.8522008497671888, 0.523214785395139],
  [Infinity, NaN, NaN],
])
  assert.deepEqual([Math.sin(angle), Math.cos(angle)], [sine, cosine]);

assert.equal(encodeURIComponent('a é€😀/'), 'a%20%C3%A9%E2%82%AC%F0%9F%98%80%2F');
assert.equal(decodeURI('%2f%41%F0%9F%98%80'), '%2fA😀');
for (const text of ['%', '%C0%80', '%ED%A0%80', '%E2%82', '%F4%90%80%80'])
  assert.throws(() => decodeURI(text), URIError);
assert.throws(() => encodeURI('\ud800'), URIError);
assert.equal(escape('é€ +'), '%E9%u20AC%20+');
assert.equal(unescape('%u20AC%e9%u1%'), '€é%u1%');

for (let root = -2000; root <= 2000; root++) assert.strictEqual(Math.cbrt((root / 8) ** 3), root / 8);
assert.deepStrictEqual([7.5 % 2, -4.5 % 1.5, 1e308 % 0.75, 5e-324 % 1, 1.5 % 0], [1.5, -0, 0.5, 5e-324, NaN]);
assert.deepStrictEqual([Math.hypot('3', 4), Math.hypot(NaN, -Infinity), Math.hypot(NaN, 0), Math.hypot(-0)], [5, Infinity, NaN, 0]);
