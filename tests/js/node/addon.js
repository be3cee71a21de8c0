// Flags: --expose-gc
// Modes: default, stress-opt, stress-deopt, stress-gc
'use strict';
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const os = require('node:os');
const path = require('node:path');
const { setImmediate: nextTurn } = require('node:timers/promises');
const { Worker } = require('node:worker_threads');
const complete = require('../fixtures/complete.js');
const { buildAddon } = require('./fixtures/build-addon.js');

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'addon-'));
process.on('exit', () => fs.rmSync(folder, { recursive: true }));
const file = buildAddon(path.join(folder, 'addon.node'));
const addon = require(file);

assert.strictEqual(addon.add(2, 3), 5);
assert.throws(() => addon.add('2', 3), { name: 'TypeError', code: 'NOT_NUMBERS' });

// Stack traces and invalidation pass through the add-on's frames.
let step = 1;
const outer = () => addon.collect((index) => ({ index: index * step, stack: new Error().stack }));
for (let round = 0; round < 30; round++) {
  const made = outer();
  assert.strictEqual(made[49].index, 49 * step);
  assert.match(made[7].stack, /at outer /);
  if (round === 20) addon.collect(() => (step = 2));
}
assert.throws(() => addon.collect(() => assert.fail('inside')), { message: 'inside' });

class Doubler extends addon.Counter {
  twice() {
    return this.increment() + this.increment();
  }
}
assert.strictEqual(new Doubler().twice(), 3);
assert.throws(() => addon.Counter.prototype.increment.call({}), { message: 'Illegal invocation' });
assert.deepStrictEqual(addon.external(), Buffer.from([0, 0, 0, 9]));

const cut = path.join(folder, 'cut.node');
fs.writeFileSync(cut, fs.readFileSync(file).subarray(0, 5000));
fs.writeFileSync(path.join(folder, 'text.node'), 'no library'.repeat(20));
for (const damaged of [cut, path.join(folder, 'text.node')]) assert.throws(() => require(damaged), { code: 'ERR_DLOPEN_FAILED' });

// A loader hides the error behind its own.
const old = buildAddon(path.join(folder, 'old.node'), 'void node_module_register(void*); __attribute__((constructor)) void f() { node_module_register(0); }');
const hidden = spawnSync(process.execPath, ['-e', 'try { require(process.argv[1]); } catch { process.exit(3); }', old]);
assert.strictEqual(hidden.status, 3);
assert.match(`${hidden.stderr}`, /old\.node needs V8's C\+\+ interface/);

complete(async () => {
  assert.deepStrictEqual(await Promise.all([3, 4].map(addon.squareLater)), [9, 16]);

  const seen = [];
  await new Promise((resolve) => addon.countOnThread((value) => seen.push(value) === 100 && resolve()));
  assert.deepStrictEqual(seen, [...seen.keys()]);

  for (let i = 0; i < 100; i++) void [new addon.Counter(), addon.external()];
  for (let i = 0; i < 3; i++) await nextTurn(global.gc());
  assert.ok(addon.finalizedCount() > 150);

  // What a worker still holds is finalized when it ends, also while a thread calls into it.
  const before = addon.finalizedCount();
  const code = `const addon = require(${JSON.stringify(file)}); global.kept = new addon.Counter(); addon.countOnThread(() => process.exit(4));`;
  assert.deepStrictEqual(await once(new Worker(code, { eval: true }), 'exit'), [4]);
  assert.ok(addon.finalizedCount() > before);
});
