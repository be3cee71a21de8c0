'use strict';
const assert = require('node:assert/strict');
const random = require('../fixtures/random.js')(11);

// Limbs of all ones and all zeros are where carries go wrong.
const limb = () => [0n, 1n, 2n ** 64n - 1n, 2n ** 63n, BigInt(random(2 ** 32)) * 0x100000001n][random(5)];
function any() {
  let value = 0n;
  for (let count = random(5); count > 0; count--) value = value * 2n ** 64n + limb();
  return random(2) ? value : -value;
}
const abs = (x) => (x < 0n ? -x : x);

for (let i = 0; i < 400; i++) {
  const [a, b, bits] = [any(), any(), random(200)];
  const scale = 2n ** BigInt(bits);
  const low = ((a % scale) + scale) % scale;
  assert.equal(a + b - b, a);
  assert.equal((a & b) + (a | b), a + b);
  assert.equal((a | b) - (a & b), a ^ b);
  assert.equal(a << BigInt(bits), a * scale);
  assert.equal(a >> BigInt(bits), (a - low) / scale);
  assert.equal(BigInt.asUintN(bits, a), low);
  assert.equal(BigInt.asIntN(bits, a), 2n * low >= scale ? low - scale : low);
  assert.equal(BigInt(`${a}`), a);
  assert.equal(BigInt(`0x${abs(a).toString(16)}`), abs(a));
  assert.equal(Number(a), Number(`${a}`));
  if (b !== 0n) assert.ok((a / b) * b + (a % b) === a && abs(a % b) < abs(b) && a * (a % b) >= 0n);
}

assert.equal(`${3n ** 100n}`, '515377520732011331036461129765621272702107522001');
assert.equal(Number(2n ** 200n + 2n ** 147n), 2 ** 200);
assert.equal(Number(2n ** 200n + 2n ** 147n + 1n), 2 ** 200 + 2 ** 148);
assert.equal(BigInt(-(2 ** 70)), -(2n ** 70n));
assert.deepEqual([' 12\n', '', '-0', '0b101', '000'].map(BigInt), [12n, 0n, 0n, 5n, 0n]);
for (const text of ['-', '0x', '-0x1', '1n', '1.0', '1_0']) assert.throws(() => BigInt(text), SyntaxError);
for (const grow of [() => 1n << (2n ** 30n), () => 3n ** (2n ** 40n), () => BigInt.asUintN(2 ** 40, -1n)]) {
  assert.throws(grow, { name: 'RangeError', message: 'Maximum BigInt size exceeded' });
}
assert.equal(-5n >> (2n ** 70n), -1n);
