// Sealed and frozen objects keep maps, which sites share with open objects of the same keys.
'use strict';

const assert = require('node:assert');

const ROUNDS = 3000;
const attempt = (action) => {
  try {
    action();
    return true;
  } catch (error) {
    assert.ok(error instanceof TypeError);
    return false;
  }
};
const makers = {
  open: () => ({ x: 1, y: 2 }),
  closed: () => Object.preventExtensions({ x: 1, y: 2 }),
  sealed: () => Object.seal({ x: 1, y: 2 }),
  frozen: () => Object.freeze({ x: 1, y: 2 }),
  both: () => Object.freeze(Object.preventExtensions(Object.seal({ x: 1, y: 2 }))),
  resealed: () => Object.seal(Object.freeze({ x: 1, y: 2 })),
};
const actions = [
  [(object) => (object.x = 5), 'open closed sealed'],
  [(object) => Object.assign(object, { y: 5 }), 'open closed sealed'],
  [(object) => delete object.y, 'open closed'],
  [(object) => Object.defineProperty(object, 'x', { enumerable: false }), 'open closed'],
  [(object) => (object.z = 5), 'open'],
  [(object) => (object[0] = 5), 'open'],
  [(object) => Object.assign(object, { z: 5 }), 'open'],
  [(object) => Object.setPrototypeOf(object, null), 'open'],
  [(object) => (Object.create(object).x = 5), 'open closed sealed'],
  [(object) => ({ ...object }.z = 5), Object.keys(makers).join(' ')],
];
// A longer line of transitions passes through the map of the shorter object.
Object.seal({ x: 1, y: 2, z: 3 });
for (const [action, allowed] of actions) {
  for (let round = 0; round < ROUNDS / 100; round++) {
    const passing = Object.keys(makers).filter((name) => attempt(() => action(makers[name]())));
    assert.strictEqual(passing.join(' '), allowed, String(action));
  }
}
assert.deepStrictEqual(Object.values(makers).map((make) => Object.isFrozen(make())), [false, false, false, true, true, true]);
assert.deepStrictEqual(Object.values(makers).map((make) => Object.isSealed(make())), [false, false, true, true, true, true]);

const withElements = Object.freeze({ 0: 'a', x: 1, get y() { return this.x; } });
assert.ok(!attempt(() => (withElements[0] = 'b')));
assert.deepStrictEqual(Object.entries(withElements), [['0', 'a'], ['x', 1], ['y', 1]]);

// Private fields stay writable, and only what cannot change is a constant.
class Counter {
  #count = 0;
  step = 2;
  next() {
    return (this.#count += this.step);
  }
}
const frozen = Object.freeze(new Counter());
const sealed = Object.seal(new Counter());
const advance = () => frozen.next() + sealed.next();
for (let round = 1; round <= ROUNDS; round++) assert.strictEqual(advance(), 4 * round);
sealed.step = 3;
assert.strictEqual(advance(), 4 * ROUNDS + 5);

const arrayActions = [
  [(array) => (array[0] = 5), 'open sealed'],
  [(array) => array.reverse(), 'open sealed'],
  [(array) => (array.length = 3), 'open sealed'],
  [(array) => (array.length = 1), 'open'],
  [(array) => array.push(5), 'open'],
  [(array) => array.pop(), 'open'],
  [(array) => array.unshift(5), 'open'],
  [(array) => (array.name = 5), 'open'],
  [(array) => [...array].push(...array.slice().concat(array)), 'open sealed frozen'],
];
const restrictions = { open: (array) => array, sealed: Object.seal, frozen: Object.freeze };
for (const [action, allowed] of arrayActions) {
  for (let round = 0; round < ROUNDS / 100; round++) {
    const passing = Object.keys(restrictions).filter((name) => attempt(() => action(restrictions[name]([1, 2]))));
    assert.strictEqual(passing.join(' '), allowed, String(action));
  }
}
assert.deepStrictEqual([Object.freeze([]), Object.freeze([1]), Object.seal([1])].map(Object.isFrozen), [true, true, false]);
