// Modes: default
// Each method of multiplying, dividing and printing, on both sides of the lengths at which one gives way to the next.
const assert = require('node:assert');

let seed = 1;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const hex = (digits) => below(16 ** digits).toString(16).padStart(digits, '0');
const EDGES = ['0'.repeat(16), 'f'.repeat(16), '8'.padEnd(16, '0'), '7'.padEnd(16, 'f'), '1'.padStart(16, '0')];
function make(limbs) {
  const share = [0, 50, 97, 100][below(4)];
  const favourite = below(2) ? EDGES[below(2)] : undefined;
  const limb = () => (below(100) < share ? (favourite ?? EDGES[below(5)]) : hex(6) + hex(5) + hex(5));
  return BigInt(`0x${EDGES[1 + below(4)]}${Array.from({ length: limbs - 1 }, limb).join('')}`);
}

// Remainders by one limb take another way than any of the methods under test.
const PRIME = 2n ** 61n - 1n;
const ofDigits = (text, radix) =>
  text.match(/.{1,9}/g).reduce((sum, part) => (sum * BigInt(radix ** part.length) + BigInt(parseInt(part, radix))) % PRIME, 0n);

function check(a, b) {
  const product = a * b;
  assert.strictEqual(product % PRIME, ((a % PRIME) * (b % PRIME)) % PRIME);
  assert.strictEqual((a * a) % PRIME, (a % PRIME) ** 2n % PRIME);
  for (const rest of [0n, b - 1n, b >> 1n]) assert.ok((product + rest) / b === a && (product + rest) % b === rest);
  const remainder = a % b;
  assert.ok(remainder >= 0n && remainder < b && (a / b) * b + remainder === a);
  assert.ok(BigInt(String(a)) === a && BigInt(`0o${a.toString(8)}`) === a);
  const radix = 2 + below(35);
  assert.strictEqual(ofDigits(b.toString(radix), radix), b % PRIME);
}

for (let round = 0; round < 1500; round++) check(make(1 + below(6)), make(1 + below(6)));
for (let round = 0; round < 300; round++) check(make(1 + below(200)), make(1 + below(100)));
for (let round = 0; round < 20; round++) check(make(700 + below(3000)), make(700 + below(1500)));
for (const [a, b] of [[1024, 1025], [20000, 1000], [6100, 6001], [15000, 7000], [6500, 9000]]) check(make(a), make(b));
assert.strictEqual(String(10n ** 5000n), '1'.padEnd(5001, '0'));
assert.strictEqual(String(10n ** 5000n - 1n), '9'.repeat(5000));

// Signs, against definitions that use only sums, products and quotients.
const modulo = (a, m) => ((a % m) + m) % m;
for (let round = 0; round < 3000; round++) {
  const [a, b] = [0, 0].map(() => (make(1 + below(3)) - BigInt(below(2))) * (below(2) ? 1n : -1n));
  const bits = 1 + below(200);
  const unit = 2n ** BigInt(bits);
  assert.strictEqual((a & b) + (a | b), a + b);
  assert.strictEqual(a ^ b, (a | b) - (a & b));
  assert.strictEqual(a & (unit - 1n), modulo(a, unit));
  assert.strictEqual(a & -unit, a - modulo(a, unit));
  assert.strictEqual(a << BigInt(bits), a * unit);
  assert.strictEqual(a >> BigInt(bits), (a - modulo(a, unit)) / unit);
  assert.strictEqual(BigInt.asUintN(bits, a), modulo(a, unit));
  assert.strictEqual(BigInt.asIntN(bits, a), modulo(a + unit / 2n, unit) - unit / 2n);
  assert.strictEqual(a ** 3n, a * a * a);
  const rounded = Number(a);
  assert.strictEqual(rounded, Number(String(a)));
  assert.deepStrictEqual([a < rounded, a > rounded], [a < BigInt(rounded), a > BigInt(rounded)]);
}
assert.ok(2n ** 1024n > Number.MAX_VALUE && 2n ** 1024n < Infinity && BigInt(Number.MAX_VALUE) + 1n > Number.MAX_VALUE);
