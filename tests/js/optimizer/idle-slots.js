// A value that machine code has spilled, and no longer needs, does not stay alive.
// Flags: --allow-natives-syntax --expose-gc
// Modes: default
'use strict';

const assert = require('node:assert');

const COUNT = 40;
let live = [];
const take = () => live.pop();
const use = (value) => value.length;
const collect = (isLast) => isLast && globalThis.gc();
for (const opaque of [take, use, collect]) %NeverOptimizeFunction(opaque);

// Each value is held across calls, and so has a slot of its own.
const names = Array.from({ length: COUNT }, (_, i) => `v${i}`);
const body = `${names.map((name) => `const ${name} = take();`).join('')} ${names.map((name) => `use(${name});`).join('')} collect(isLast);`;
const spill = new Function('take', 'use', 'collect', 'isLast', body);
const fill = () => (live = names.map((name) => [name]));

%PrepareFunctionForOptimization(spill);
for (let round = 0; round < 3; round++) {
  fill();
  spill(take, use, collect, false);
}
%OptimizeFunctionOnNextCall(spill);
const references = fill().map((value) => new WeakRef(value));
setImmediate(() => {
  spill(take, use, collect, true);
  const kept = references.filter((reference) => reference.deref() !== undefined).length;
  // A few may lie in registers, or in the frames of the runtime.
  assert.ok(kept < COUNT / 4, `${kept} are kept`);
});
