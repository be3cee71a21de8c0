const assert = require('node:assert');
const random = require('../fixtures/random.js')(2);

for (const length of [0, 1, 2, 7, 63, 64, 65, 200, 513]) {
  for (const keyAt of [() => random(20), (i) => i, (i) => -i, (i) => i % 70]) {
    const items = Array.from({ length }, (_, index) => ({ key: keyAt(index), index }));
    const sorted = items.toSorted((a, b) => a.key - b.key);
    assert.strictEqual(new Set(sorted).size, length);
    const follows = (a, b) => a.key < b.key || (a.key === b.key && a.index < b.index);
    assert.ok(sorted.every((item, i) => i === 0 || follows(sorted[i - 1], item)));
  }
}

assert.deepStrictEqual([10, 9, 'abcde', 1, 'abcd', 'abcd\0', 'é', 'Ā'].sort(), [
  1,
  10,
  9,
  'abcd',
  'abcd\0',
  'abcde',
  'é',
  'Ā',
]);
assert.deepStrictEqual(['1', 1].sort(), ['1', 1]);

const holey = Object.assign(new Array(4), { 0: undefined, 2: 2, 3: 1 }).sort();
assert.deepStrictEqual(Object.entries(holey).flat(), ['0', 1, '1', 2, '2', undefined]);

// Inconsistent comparators give Node's order.
assert.deepStrictEqual(
  [3, 1, 2].sort((a, b) => a > b),
  [3, 1, 2],
);
assert.deepStrictEqual(
  [3, 1, 2].sort(() => -1),
  [2, 1, 3],
);
assert.deepStrictEqual(
  [4, 1, 5, 2, 3].sort((a) => (a % 2 ? -1 : 1)),
  [3, 5, 1, 4, 2],
);

const untouched = [3, 2, 1];
assert.throws(() => untouched.sort(() => assert.fail('stop')), /stop/);
assert.deepStrictEqual(untouched, [3, 2, 1]);

const compared = [];
[3, 2, 1].sort((a, b) => (compared.push(`${a}${b}`), a - b));
assert.deepStrictEqual(compared, ['23', '13', '12']);
