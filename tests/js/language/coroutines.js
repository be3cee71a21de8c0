// Resuming inside loops and finalizers, and the order of jobs.
const assert = require('node:assert');

function* nested() {
  outer: for (let i = 0; i < 3; i++) {
    try {
      for (const j of [0, 1]) {
        if (yield `${i}${j}`) continue outer;
      }
    } finally {
      yield `finally ${i}`;
    }
  }
}
const walk = nested();
assert.deepStrictEqual(
  [walk.next(), walk.next(), walk.next(), walk.next(), walk.next(true), walk.next(), walk.return(7), walk.next()].map(
    (step) => step.value,
  ),
  ['00', '01', 'finally 0', '10', 'finally 1', '20', 'finally 2', 7],
);

const reentrant = (function* () {
  yield reentrant.next();
})();
assert.throws(() => reentrant.next(), /^TypeError: Generator is already running/);
assert.deepStrictEqual(reentrant.next(), { value: undefined, done: true });

const events = [];
async function* source() {
  try {
    yield 1;
    yield* [Promise.resolve(2), 3];
  } finally {
    events.push('closed');
  }
}
async function consume() {
  for await (const value of source()) {
    events.push(value);
    if (value === 2) break;
  }
  await Promise.reject(new Error('rejected')).catch((error) => events.push(error.message));
}
consume();
Promise.resolve()
  .then(() => events.push('a'))
  .then(() => events.push('b'))
  .then(() => events.push('c'));
process.on('exit', () => assert.deepStrictEqual(events, ['a', 1, 'b', 'c', 2, 'closed', 'rejected']));
