// Flags: --expose-gc
// Skip: snapshot
// Stacks are scanned conservatively, so a few dead objects may stay: these count instead.
const assert = require('node:assert');

const COUNT = 50;
const finalized = [];
const registry = new FinalizationRegistry((held) => finalized.push(held));
const kept = {};
const values = new WeakMap([[kept, { survives: true }]]);
const token = {};
registry.register(kept, 'kept');

const references = Array.from({ length: COUNT }, () => {
  const target = {};
  // An entry's value does not keep its own key alive.
  values.set(target, [target]);
  registry.register(target, 'dead');
  registry.register(target, 'unregistered', token);
  return new WeakRef(target);
});
assert.deepStrictEqual([registry.unregister(token), registry.unregister(token)], [true, false]);

globalThis.gc();
assert.ok(references.every((reference) => reference.deref() !== undefined));

const nextTask = () => new Promise((resolve) => setTimeout(resolve, 5));
require('../fixtures/complete.js')(async () => {
  await nextTask();
  // A registry's own lists are no business of the program's.
  const species = Object.getOwnPropertyDescriptor(Array, Symbol.species);
  let asked = 0;
  Object.defineProperty(Array, Symbol.species, { get: () => void asked++ });
  globalThis.gc();
  await nextTask();
  Object.defineProperty(Array, Symbol.species, species);
  assert.strictEqual(asked, 0);
  assert.ok(references.filter((reference) => reference.deref() === undefined).length > COUNT / 2);
  assert.ok(finalized.length > COUNT / 2);
  assert.deepStrictEqual([...new Set(finalized)], ['dead']);
  assert.ok(values.get(kept).survives);
});
