// The WebAssembly object, and values on their way in and out.
const assert = require('node:assert');
const { encode, instantiate } = require('./fixtures/assembler.js');

const { Global, LinkError, Memory, Module, Table } = WebAssembly;

// Enough calls for machine code on both sides, which must convert as the first call does.
const CONVERSIONS = { i: (value) => value | 0, f: Math.fround, d: (value) => +value, e: (value) => value };
const VALUES = [0, -0, 1, -1, 2 ** 31, -1.5, 0.1, 1e20, NaN, '7', true, null, undefined, { valueOf: () => 3 }];
for (const [type, convert] of Object.entries(CONVERSIONS)) {
  let [seen, answer] = [];
  const host = (_, value) => ((seen = value), answer);
  const signature = `d${type}:${type}`;
  const { f } = instantiate({ imports: [{ name: 'host', type: signature }], functions: [{ name: 'f', type: signature, code: 'local.get 0 local.get 1 call 0' }] }, { host });
  const check = (value, result) => {
    answer = result;
    return Object.is(value === undefined ? f(1) : f(1, value), convert(result)) && Object.is(seen, convert(value));
  };
  for (let i = 0; i < 5000; i++) assert.ok(check(VALUES[i % VALUES.length], VALUES[i % (VALUES.length - 1)]), `${type} ${i}`);
  if (type === 'e') continue;
  assert.throws(() => check(1, 1n), TypeError);
  assert.throws(() => check(1n, 1), TypeError);
}

const memory = new Memory({ initial: 1, maximum: 3 });
const { grow, read } = instantiate(
  {
    imports: [{ kind: 'memory', name: 'memory', initial: 1 }],
    data: [{ at: 'i32.const 1', bytes: 'hi' }],
    functions: [
      { name: 'grow', type: ':i', code: 'i32.const 1 memory.grow 0' },
      { name: 'read', type: 'i:i', code: 'local.get 0 i32.load8_u 0 0' },
    ],
  },
  { memory },
);
const before = new Uint8Array(memory.buffer);
before[0] = 5;
assert.deepStrictEqual([read(0), before[1], grow(), before.length, memory.buffer.byteLength], [5, 104, 1, 0, 2 << 16]);
assert.throws(() => memory.grow(2), RangeError);
assert.throws(() => memory.buffer.transfer(), TypeError);

const shared = new Memory({ initial: 1, maximum: 2, shared: true });
const twin = structuredClone(shared);
new Uint8Array(shared.buffer)[3] = 9;
shared.grow(1);
assert.deepStrictEqual([new Uint8Array(twin.buffer)[3], twin.buffer.byteLength], [9, 2 << 16]);
assert.throws(() => structuredClone(memory), { name: 'DataCloneError' });

const table = new Table({ element: 'anyfunc', initial: 1 });
assert.deepStrictEqual([table.grow(1, read), table.get(0), table.get(1)], [1, null, read]);
assert.throws(() => table.set(0, () => {}), TypeError);
assert.throws(() => table.get(2), RangeError);

// An object that only WebAssembly holds stays alive.
const holder = new Global({ value: 'externref', mutable: true });
const { swap } = instantiate(
  { imports: [{ kind: 'global', name: 'holder', type: 'e', mutable: true }], functions: [{ name: 'swap', type: 'e:e', code: 'global.get 0 local.get 0 global.set 0' }] },
  { holder },
);
for (let i = 0; i < 300; i++) assert.strictEqual(swap({ list: new Array(20000).fill(i) })?.list[0] ?? -1, i - 1);

for (const [wanted, given] of [
  [{ type: ':' }, 1],
  [{ type: ':' }, read],
  [{ kind: 'memory', initial: 3 }, memory],
  [{ kind: 'global', type: 'l' }, 1],
  [{ kind: 'global', type: 'e' }, holder],
]) {
  assert.throws(() => instantiate({ imports: [{ name: 'x', ...wanted }] }, { x: given }), LinkError);
}

const bytes = encode({ name: 'unit', functions: [{ name: 'inner', type: ':', code: 'nop unreachable' }, { name: 'outer', type: ':', code: 'call 0' }] });
assert.deepStrictEqual(Module.exports(structuredClone(new Module(bytes))).map(({ name, kind }) => name + kind), ['innerfunction', 'outerfunction']);
assert.strictEqual(Module.customSections(new Module(bytes), 'name').length, 1);

const spin = instantiate({ functions: [{ name: 'f', type: ':', code: 'loop void br 0 end' }] }).f;
assert.throws(() => require('node:vm').runInNewContext('spin()', { spin }, { timeout: 5 }), { code: 'ERR_SCRIPT_EXECUTION_TIMEOUT' });

process.exitCode = 1;
(async () => {
  await assert.rejects(WebAssembly.compile(bytes.subarray(1)), WebAssembly.CompileError);
  const { instance } = await WebAssembly.instantiate(bytes);
  const frames = /at unit\.inner \(wasm:\/\/wasm\/unit-\w{8}:wasm-function\[0\]:0x2c\)\n +at unit\.outer \(.*\[1\]:0x30\)\n +at /;
  assert.throws(instance.exports.outer, { stack: frames });
  process.exitCode = 0;
})();
