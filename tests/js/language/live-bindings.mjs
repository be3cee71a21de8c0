// Imports follow their exporter's assignments, through cycles, re-exports and namespaces.
import assert from 'node:assert';
import { count, increment, seenEarly, self } from './fixtures/counter.mjs';
import * as slow from './fixtures/slow.mjs';

export function hoisted() {
  return 'hoisted';
}

assert.strictEqual(seenEarly, 'hoisted');
assert.strictEqual(slow.awaited, 'done');
for (let expected = 0; expected < 2000; expected++) {
  assert.ok(count === expected && slow.passedOn === expected && self.self.count === expected);
  increment();
}
assert.deepStrictEqual(Object.keys(self), ['count', 'increment', 'seenEarly', 'self']);
assert.throws(() => eval('count = 1'), TypeError);
assert.strictEqual(await import('./fixtures/slow.mjs'), slow);
