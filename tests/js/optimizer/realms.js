// Flags: --allow-natives-syntax
// Skip: snapshot
// Machine code of one context calls that of another, which must then run in its own.
const assert = require('node:assert');
const vm = require('node:vm');

const MAKERS = '[() => JSON.parse("[]"), () => "a b".split(" "), () => Object.keys({}), () => (0, eval)("[]")]';
const CALLER = '(callee) => callee()';
const other = vm.createContext();
const evaluators = [(text) => vm.runInThisContext(text), (text) => vm.runInContext(text, other)];

function optimize(subject, run) {
  %PrepareFunctionForOptimization(subject);
  run();
  %OptimizeFunctionOnNextCall(subject);
  run();
}

for (const [here, there] of [evaluators, evaluators.toReversed()]) {
  const makers = there(MAKERS);
  const call = here(CALLER);
  for (const make of makers) optimize(make, make);
  optimize(call, () => makers.forEach((make) => call(make)));
  for (const make of makers) assert.strictEqual(Object.getPrototypeOf(call(make)), there('Array.prototype'), `${make}`);
}

// (import "a" "f" (func $f)) (func (export "g") call $f)
const bytes = Buffer.from('0061736d0100000001040160000002070101610166000003020100070501016700010a0601040010000b', 'hex');
const store = vm.runInContext('var made; () => { made = JSON.parse("[]"); }', other);
optimize(store, store);
const { g } = new WebAssembly.Instance(new WebAssembly.Module(bytes), { a: { f: store } }).exports;
// Only repeated calls get machine code between the two.
for (let turn = 0; turn < 100; turn++) g();
assert.strictEqual(Object.getPrototypeOf(other.made), vm.runInContext('Array.prototype', other));
