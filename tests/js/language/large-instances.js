// Objects with as many fields as a map can hold, and more.
'use strict';

const assert = require('node:assert');

for (const count of [127, 129, 257, 1000, 1001]) {
  const names = Array.from({ length: count }, (_, i) => `field${i}`);
  const Large = new Function(names.map((name, i) => `this.${name} = ${i};`).join(''));
  const large = new Large();
  const entries = names.map((name, i) => [name, i]);
  assert.deepStrictEqual(Object.entries(large), entries);
  assert.deepStrictEqual(Object.entries({ ...large }), entries);
  assert.deepStrictEqual(Object.entries(Object.assign(new Large(), large)), entries);
  assert.deepStrictEqual(Object.entries(JSON.parse(JSON.stringify(large))), entries);

  const seen = [];
  for (const name in large) seen.push([name, large[name]++]);
  assert.deepStrictEqual(seen, entries);
  // Twice, so that the second round finds what the first has cached.
  for (const [name, i] of [...entries, ...entries]) assert.strictEqual(large[name], i + 1);

  large[`computed${count}`] = 'added';
  delete large.field100;
  assert.deepStrictEqual(Object.keys(large), [...names.toSpliced(100, 1), `computed${count}`]);
  assert.strictEqual(large[names.at(-1)], count);
}
