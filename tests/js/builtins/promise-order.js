const assert = require('node:assert');

const log = [];
const note = (name) => () => log.push(name);
class Derived extends Promise {}

const { promise: later, resolve } = Promise.withResolvers();
later.then(note('first'));
later.then(note('second'));
new Promise((adopt) => adopt(Promise.resolve())).then(note('adopted'));
Promise.resolve({ then: (adopt) => adopt() }).then(note('thenable'));
Promise.resolve().then(note(1)).then(note(2)).then(note(3)).then(note(4));
Promise.reject(new Error('x')).finally(note('finally')).catch(note('caught'));
Derived.all([1, Derived.resolve(2)]).then(note('all'));
resolve();

require('../fixtures/complete.js')(async () => {
  await new Promise(setImmediate);
  assert.deepStrictEqual(log, [1, 'finally', 'first', 'second', 'thenable', 2, 'all', 'adopted', 3, 4, 'caught']);
  await assert.rejects(Promise.any([Promise.reject(1), Promise.reject(2)]), { name: 'AggregateError', errors: [1, 2] });
  const cycle = Promise.resolve().then(() => cycle);
  await assert.rejects(cycle, { message: 'Chaining cycle detected for promise #<Promise>' });
  assert.deepStrictEqual(await Array.fromAsync([Promise.resolve(1), 2], async (n) => n * 2), [2, 4]);
});
