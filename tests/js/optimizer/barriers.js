// A store marks its card, unless the value is no cell or the holder is new.
// Modes: default
'use strict';

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const path = require('node:path');

/** Runs `store` on an old holder while the collector is stressed, and counts the card marks in its code. */
function cardMarks(body, expected) {
  const source = `const store = (holder, x) => { ${body}; };
    const holder = { value: 0 };
    store(holder, 0);
    %OptimizeFunctionOnNextCall(store);
    for (let i = 0; i < 20; i++) {
      store(holder, i);
      for (let garbage = 0; garbage < 50; garbage++) new Array(20).fill(garbage);
    }
    console.log(JSON.stringify(holder.value));`;
  const flags = ['--allow-natives-syntax', '--stress=gc', '--print-code', '--filter=store'];
  const { stdout, stderr } = spawnSync(path.join(process.env.JSNAP_BIN, 'jsrun'), [...flags, '-e', source], {
    encoding: 'utf8',
  });
  assert.strictEqual(stdout, `${JSON.stringify(expected)}\n`, stderr);
  assert.match(stderr, /= Store/);
  return stderr.match(/mov byte ptr .*, 1$/gm)?.length ?? 0;
}

assert.strictEqual(cardMarks('holder.value = x + 1', 20), 0);
assert.strictEqual(cardMarks('holder.value = { x }', { x: 19 }), 1);
assert.strictEqual(cardMarks('holder.value = { inner: { x } }', { inner: { x: 19 } }), 1);
// Folded allocations are all new until the last is made.
assert.strictEqual(cardMarks('const outer = { list: null }; outer.list = [x]; holder.value = outer', { list: [19] }), 1);
