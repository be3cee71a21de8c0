// Maps and their live iterators against a list that marks deleted entries and never compacts.
const assert = require('node:assert');
const random = require('../fixtures/random.js')(3);

const objects = Array.from({ length: 12 }, (_, i) => (i % 2 ? {} : Symbol()));
const keyMakers = [
  () => random(12),
  () => random(12) / 2,
  () => `${'long enough to be a rope '.repeat(2)}${random(12)}`,
  () => BigInt(random(12)) << 70n,
  () => objects[random(12)],
  () => [NaN, -0, undefined, null, true, ''][random(6)],
];

const map = new Map();
const set = new Set();
const model = [];
const cursors = [];
for (let step = 0; step < 1500; step++) {
  const key = keyMakers[random(keyMakers.length)]();
  const entry = model.find((candidate) => candidate.live && [candidate.key].includes(key));
  assert.strictEqual(map.get(key), entry?.value);
  assert.strictEqual(set.has(key), entry !== undefined);
  if (step % 700 === 699) {
    map.clear();
    set.clear();
    for (const each of model) each.live = false;
  } else if (random(10) < (step % 400 < 150 ? 9 : 1)) {
    map.set(key, step);
    set.add(key);
    if (entry) entry.value = step;
    else model.push({ key: key === 0 ? 0 : key, value: step, live: true });
  } else {
    assert.strictEqual(map.delete(key), entry !== undefined);
    set.delete(key);
    if (entry) entry.live = false;
  }

  const slot = random(30);
  if (slot > 3) continue;
  const cursor = (cursors[slot] ??= { entries: map.entries(), values: set.values(), at: 0 });
  while (cursor.at < model.length && !model[cursor.at].live) cursor.at++;
  const expected = model[cursor.at++];
  assert.deepStrictEqual(cursor.entries.next().value, expected && [expected.key, expected.value]);
  assert.strictEqual(cursor.values.next().value, expected?.key);
  assert.strictEqual(map.size, model.filter((each) => each.live).length);
  if (!expected) cursors[slot] = undefined;
}

const [left, right] = [new Set([1, 2, 3]), new Set([4, 3])];
assert.deepStrictEqual([...left.union(right)], [1, 2, 3, 4]);
assert.deepStrictEqual([...left.intersection(right)], [3]);
assert.deepStrictEqual([...left.symmetricDifference(right)], [1, 2, 4]);
assert.deepStrictEqual(
  [...Map.groupBy([1, 2, 3], (n) => n % 2)],
  [
    [1, [1, 3]],
    [0, [2]],
  ],
);
assert.throws(() => Map.prototype.get.call({}), {
  message: 'Method Map.prototype.get called on incompatible receiver #<Object>',
});

// Copies are independent, and see a replaced adder or iterator.
const copy = new Map(map).set('only here', 1);
assert.deepStrictEqual([...copy].slice(0, -1), [...map]);
assert.ok([...set].every(Set.prototype.has, new Set(set)) && !map.has('only here'));
assert.deepStrictEqual([...new Set(new Array(2))], [undefined]);
assert.deepStrictEqual([...new Map([[1], [-0, 2]])].flat(), [1, undefined, 0, 2]);
assert.deepStrictEqual([...new Set(Object.assign(new Set([1]), { [Symbol.iterator]: () => [2].values() }))], [2]);
const { add } = Set.prototype;
Set.prototype.add = function (value) {
  return add.call(this, value * 2);
};
const doubled = new Set([1, 2]);
Set.prototype.add = add;
assert.deepStrictEqual([...doubled], [2, 4]);
assert.throws(() => new Set(1), { message: 'number 1 is not iterable (cannot read property Symbol(Symbol.iterator))' });
