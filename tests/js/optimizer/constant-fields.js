// A field of a known object is a constant, until a property of its name is overwritten anywhere.
// Flags: --allow-natives-syntax
// Modes: default
'use strict';

const assert = require('node:assert');
const { isOptimized, optimize, stays } = require('./fixtures/harness.js');

const changes = [
  (object, name) => (object[name] = 2),
  (object, name) => new Function('object', `object.${name} = 2`)(object),
  (object, name) => Object.assign(object, { [name]: 2 }),
  (object, name) => Object.defineProperty(object, name, { get: () => 2 }),
  (object, name) => delete object[name] && Object.setPrototypeOf(object, { [name]: 2 }),
  (object, name) => {
    // A site learns to add the name to a dictionary, and then meets an object that has become one.
    const put = new Function('object', `object.${name} = 2`);
    const table = Object.assign(Object.create(null), { other: 0 });
    put(table);
    delete object.first;
    put(object);
  },
];
let serial = 0;
/** Now and then a name shares its bit with one that is overwritten, so this tries several. */
function foldedField() {
  assert.ok(serial < 100);
  const name = `level${serial++}`;
  const [settings, read] = new Function(`const settings = { first: 0, ${name}: 1, last: 0 };
    return [settings, function read() { return settings.${name}; }]`)();
  return optimize(read, []).count('Load') === 0 ? { name, settings, read } : foldedField();
}
changes.forEach((change) => {
  const { name, settings, read } = foldedField();
  stays(read, [], 1);
  change(settings, name);
  assert.strictEqual(read(), 2);
  optimize(read, []).has('Return');
  assert.ok(isOptimized(read));
  stays(read, [], 2);
});

// Code that overwrites the field of a new object tells too, though training never saw it do so.
const fixed = { rarelyWritten: 1 };
const peek = () => fixed.rarelyWritten;
function poke(really, sample) {
  const target = sample.rarelyWritten && really ? sample : null;
  if (target !== null) target.rarelyWritten = 5;
}
optimize(poke, [false, fixed]);
optimize(peek, []);
poke(true, fixed);
assert.strictEqual(peek(), 5);

// What is frozen needs no assumption.
const limits = Object.freeze({ low: 2, high: 9 });
const span = () => limits.high - limits.low;
optimize(span, []).lacks('Load', 'CheckedSubtract');
stays(span, [], 7);
