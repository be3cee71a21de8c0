// The iterators of Maps and Sets are inlined, and see what the natives have changed.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const { optimize, stays } = require('./fixtures/harness.js');

// The first `set` moves the entries to a larger array.
function afterGrowing(map, value) {
  const values = map.values();
  values.next();
  map.set('e', 0).set('b', value);
  return values.next().value;
}
const fullMap = () => new Map(Object.entries({ a: 1, b: 2, c: 3, d: 4 }));
const grow = (value) => afterGrowing(fullMap(), value);
optimize(grow, [7]);
stays(grow, [8], 8);

function total(values) {
  let sum = 0;
  for (const value of values) sum += value;
  return sum;
}
// Other loops have met other iterables.
for (const iterable of ['ab', new Map([[1, 2]]), new Uint8Array(1), [1].values(), (function* () {})()]) {
  for (const item of iterable) void item;
}
optimize(total, [new Set([1, 2, 3])]).lacks('Call[unknown]').loop.lacks('Call');
stays(total, [new Set([4, 5])], 9);
stays(total, [new Set()], 0);
