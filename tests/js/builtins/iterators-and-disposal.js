const assert = require('node:assert');

let closed = 0;
function* naturals() {
  try {
    for (let n = 0; ; n++) yield n;
  } finally {
    closed++;
  }
}
const odd = naturals().filter((n) => n % 2);
assert.deepStrictEqual(
  odd
    .drop(1)
    .flatMap((n) => [n, -n])
    .take(3)
    .toArray(),
  [3, -3, 5],
);
assert.strictEqual(closed, 1);
assert.throws(() => naturals().map(assert.fail).next(), assert.AssertionError);
assert.strictEqual(closed, 2);
assert.deepStrictEqual([...Iterator.concat([1], new Set([2]))], [1, 2]);

const stack = new DisposableStack();
for (const name of ['first', 'second']) {
  stack.defer(() => {
    throw name;
  });
}
const moved = stack.move();
assert.throws(() => stack.use(null), ReferenceError);
assert.throws(() => moved.dispose(), { name: 'SuppressedError', error: 'first', suppressed: 'second' });
