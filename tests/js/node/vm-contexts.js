// Each context, however it was made, has built-ins of its own, and its code is compiled.
'use strict';
const assert = require('node:assert');
const vm = require('node:vm');

const probe = new vm.Script(`
  const before = [[].marked, typeof Map.prototype.get, new DataView(new Float32Array([1.5]).buffer).getFloat32(0, true)];
  Array.prototype.marked = id;
  delete Map.prototype.get;
  function total(items) { let sum = 0; for (const item of items) sum += item.n; return sum; }
  let sum = 0;
  for (let i = 0; i < 3000; i++) sum += total([{ n: i }, { n: [].marked }]);
  JSON.stringify([before, sum, [3, 1, 2].toSorted(), /b+/.exec('abbc')[0], new Error('e') instanceof Error]);
`);
const contexts = [0, 1, 2, 3].map((id) => vm.createContext({ id }));
for (const context of contexts) {
  const expected = [[null, 'function', 1.5], 4498500 + 3000 * context.id, [1, 2, 3], 'bb', true];
  assert.deepStrictEqual(JSON.parse(probe.runInContext(context)), expected);
}
assert.strictEqual(new Set(contexts.map((context) => vm.runInContext('Object.getPrototypeOf([])', context))).size, 4);
assert.strictEqual([].marked, undefined);

const wrapper = vm.runInContext('(function (__dirname) { return __dirname; })', contexts[0]);
assert.strictEqual(wrapper('/here'), '/here');

const noEval = vm.createContext({}, { codeGeneration: { strings: false } });
for (const code of ['eval("1")', '(0, eval)("1")', 'new Function("")']) assert.throws(() => vm.runInContext(code, noEval), { name: 'EvalError' });

let turns = 0;
const spin = () => {
  for (;;) turns++;
};
for (const code of ['spin()', '/(a+)+b/.test("a".repeat(80) + "cb")', 'for (;;) try { spin(); } catch {}']) {
  assert.throws(() => vm.runInNewContext(code, { spin }, { timeout: 30 }), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });
}
assert.ok(turns > 0);

const emptyModule = 'new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))';
assert.throws(() => vm.runInNewContext(emptyModule, {}, { contextCodeGeneration: { wasm: false } }), { name: 'CompileError' });
assert.strictEqual(vm.runInNewContext(`${emptyModule} instanceof WebAssembly.Module`), true);
