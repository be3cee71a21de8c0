'use strict';
const assert = require('node:assert/strict');
const random = require('../fixtures/random.js')(5);

const KEYS = ['a', 'b', 'ab', '', '0', 'é', '€', 'a"', 'a\\', '\n', 'toString'];
const LEAVES = [
  null,
  true,
  false,
  0,
  -7,
  2 ** 31,
  1e21,
  -0.25,
  '',
  'plain text of more than sixteen',
  '\0"\\',
  '😀\ud800',
];
function any(depth) {
  if (depth === 0 || random(4) === 0) return LEAVES[random(LEAVES.length)];
  const items = Array.from({ length: random(4) }, () => any(depth - 1));
  return random(3) ? Object.fromEntries(items.map((item) => [KEYS[random(KEYS.length)], item])) : items;
}
for (let i = 0; i < 60; i++) {
  const value = Array.from({ length: 5 }, () => any(3));
  const text = JSON.stringify(value, null, random(3));
  assert.deepEqual(JSON.parse(text), value);
  assert.deepEqual(
    JSON.parse(text, (_key, item, _context) => item),
    value,
  );
}

// A key that the previous object had must not be mistaken for text that only starts the same way.
assert.deepEqual(JSON.parse(String.raw`[{"a\\":1},{"a\"b":2},{"a":3},{"ab":4},{"a":5,"a":6},{}]`), [
  { 'a\\': 1 },
  { 'a"b': 2 },
  { a: 3 },
  { ab: 4 },
  { a: 6 },
  {},
]);
assert.deepEqual(Object.keys(JSON.parse('{"__proto__":1,"2":0,"1":0}')), ['1', '2', '__proto__']);
for (const size of [62, 63, 129]) {
  const wide = Object.fromEntries(Array.from({ length: size }, (_, i) => [`k${i}`, i]));
  assert.deepEqual(JSON.parse(JSON.stringify([wide, wide])), [wide, wide]);
}
const scattered = `{${Array.from({ length: 300 }, (_, i) => `"${i * 977}":${i}`)}}`;
assert.equal(JSON.stringify(JSON.parse(scattered)), scattered);
assert.deepEqual(JSON.parse('[-0, 1E2, 12345678901234567890, 1e400]'), [-0, 100, 12345678901234567000, Infinity]);

for (const [text, message] of [
  ['', 'Unexpected end of JSON input'],
  ['undefined', '"undefined" is not valid JSON'],
  ['[1,]', `Unexpected token ']', "[1,]" is not valid JSON`],
  ['{\r\n"a":1,}', 'Expected double-quoted property name in JSON at position 9 (line 2 column 7)'],
  ['"\\x"', 'Bad escaped character in JSON at position 2 (line 1 column 3)'],
  ['1 2', 'Unexpected non-whitespace character after JSON at position 2 (line 1 column 3)'],
  ['[1234567890, 12, oops, 1234567890]', `Unexpected token 'o', ..."7890, 12, oops, 1234"... is not valid JSON`],
]) {
  assert.throws(() => JSON.parse(text), { name: 'SyntaxError', message });
}

const exact = (_key, value, { source }) => (typeof value === 'number' ? BigInt(source) : value);
assert.deepEqual(JSON.parse('{"n": [9007199254740993]}', exact), { n: [9007199254740993n] });
assert.equal(
  JSON.parse('1.0', (...args) => args[2].source),
  '1.0',
);
assert.equal(JSON.stringify([JSON.rawJSON('1e1000'), () => {}, NaN, Object('s')]), '[1e1000,null,null,"s"]');
assert.equal(JSON.stringify({ b: [{}], a: 1, c: 2 }, ['a', 'b', 'a'], '€'), '{\n€"a": 1,\n€"b": [\n€€{}\n€]\n}');

const changing = { a: { toJSON: () => delete changing.b }, b: 1, c: 2 };
assert.equal(JSON.stringify(changing), '{"a":true,"c":2}');

const circle = { list: [] };
circle.list.push(circle);
assert.throws(() => JSON.stringify(circle), {
  message: `Converting circular structure to JSON
    --> starting at object with constructor 'Object'
    |     property 'list' -> object with constructor 'Array'
    --- index 0 closes the circle`,
});
for (const target of [0, 31, 32, 33, 40]) {
  const chain = [[]];
  for (let i = 0; i < 40; i++) chain[i].push((chain[i + 1] = []));
  assert.equal(JSON.stringify([chain[0], chain[0]]).length, 167);
  chain[40].push(chain[target]);
  assert.throws(() => JSON.stringify(chain[0]), /circular/);
}
assert.throws(() => JSON.stringify(0, () => [0]), RangeError);
