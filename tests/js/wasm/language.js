// What each part of the language computes, and how it traps.
const assert = require('node:assert');
const { encode, instantiate } = require('./fixtures/assembler.js');

const trap = (message) => ({ name: 'RuntimeError', message });
const only = (type, code, rest) => instantiate({ functions: [{ name: 'f', type, code }], ...rest }).f;

// Division, by variables and by constants, which become multiplications.
const EDGES = [0, 1, -1, 2, 3, 7, -7, 10, 641, 65536, 0x7fffffff, -0x7fffffff, -0x80000000];
const DIVISIONS = { div_s: (a, b) => a / b, rem_s: (a, b) => a % b, div_u: (a, b) => (a >>> 0) / (b >>> 0), rem_u: (a, b) => (a >>> 0) % (b >>> 0) };
for (const [name, expected] of Object.entries(DIVISIONS)) {
  const general = only('ii:i', `local.get 0 local.get 1 i32.${name}`);
  for (const divisor of EDGES) {
    for (const divide of [general, only('i:i', `local.get 0 i32.const ${divisor} i32.${name}`)]) {
      for (const value of EDGES) {
        if (divisor === 0) assert.throws(() => divide(value, divisor), trap(/by zero/));
        else if (name === 'div_s' && value / divisor === 2 ** 31) assert.throws(() => divide(value, divisor), trap(/unrepresentable/));
        else assert.strictEqual(divide(value, divisor), expected(value, divisor) | 0, `${value} ${name} ${divisor}`);
      }
    }
  }
}
assert.strictEqual(only('ll:l', 'local.get 0 local.get 1 i64.rem_s')(-(2n ** 63n), -1n), 0n);
assert.throws(() => only('ll:l', 'local.get 0 local.get 1 i64.div_s')(-(2n ** 63n), -1n), trap(/unrepresentable/));

assert.deepStrictEqual([NaN, -1, 2 ** 63, 1e30].map(only('d:l', 'local.get 0 i64.trunc_sat_f64_u')), [0n, 0n, -(2n ** 63n), -1n]);
assert.throws(() => only('f:i', 'local.get 0 i32.trunc_f32_s')(2 ** 31), trap(/unrepresentable/));
assert.strictEqual(only('dd:d', 'local.get 0 local.get 1 f64.min')(0, -0), -0);
assert.strictEqual(only('i:i', 'local.get 0 i16x8.splat local.get 0 i16x8.splat i16x8.add_sat_s i16x8.extract_lane_s 5')(-20000), -32768);
// A local that is on the stack keeps the value that it had.
assert.strictEqual(only('i:i', 'local.get 0 local.get 0 i32.const 1 i32.add local.set 0 local.get 0 i32.mul')(6), 42);

// An access traps if any of its bytes is outside, whatever becomes of its result.
const memory = { memories: [{ initial: 1, maximum: 2 }] };
for (const code of ['i32.load 0 0 drop', 'i32.load 0 0 i32.const 255 i32.and drop', 'i32.load8_u 0 4294967295 drop', 'i64.const 0 i64.store 0 0']) {
  for (const address of [65533, -1]) assert.throws(() => only('i:', `local.get 0 ${code}`, memory)(address), trap(/out of bounds/));
}
assert.strictEqual(only(':i', 'i32.const 1 memory.grow 0 drop i32.const 131068 i32.load 0 0 i32.const 1 memory.grow 0 i32.add', memory)(), -1);
assert.throws(() => only(':', 'i32.const 65535 i32.const 0 i32.const 2 memory.fill 0', memory)(), trap(/out of bounds/));
assert.throws(() => only(':i', 'i32.const 2 i32.atomic.load 2 0', memory)(), trap(/unaligned/));

// Arguments and results for which there are no registers, through a tail call.
const many = 'id'.repeat(15);
const reversed = [...many].map((_, i) => `local.get ${many.length - 1 - i}`).join(' ');
const forward = [...many].map((_, i) => `local.get ${i}`).join(' ');
const manyType = `${many}:${'di'.repeat(15)}`;
const numbers = [...many].map((type, i) => (type === 'i' ? i : i + 0.5));
const flip = instantiate({ functions: [{ type: manyType, code: reversed }, { name: 'f', type: manyType, code: `${forward} return_call 0` }] }).f;
assert.deepStrictEqual(flip(...numbers), numbers.toReversed());

// Tail calls take no stack, even between two instances, each of which keeps its own global.
const table = new WebAssembly.Table({ element: 'anyfunc', initial: 2 });
const [ping, pong] = [0, 1].map((own) =>
  instantiate(
    {
      types: ['i:i'],
      imports: [{ kind: 'table', name: 'table', initial: 2 }],
      globals: [{ name: 'calls', type: 'i', mutable: true, value: 'i32.const 0' }],
      elements: [{ at: `i32.const ${own}`, functions: [0] }],
      functions: [
        {
          name: 'f',
          type: 'i:i',
          code: `global.get 0 i32.const 1 i32.add global.set 0 local.get 0 i32.eqz if void i32.const ${own} return end
            local.get 0 i32.const 1 i32.sub i32.const ${1 - own} return_call_indirect 0 0`,
        },
      ],
    },
    { table },
  ),
);
assert.deepStrictEqual([ping.f(1_000_001), ping.calls.value, pong.calls.value], [1, 500_001, 500_001]);

for (const locals of ['', 'v'.repeat(2000)]) {
  const uses = [...locals].map((_, i) => `i32.const 0 v128.load 0 0 local.set ${i}`).join(' ');
  const keeps = [...locals].map((_, i) => `i32.const 0 local.get ${i} v128.store 0 0`).join(' ');
  const { f } = instantiate({ ...memory, functions: [{ name: 'f', type: ':', locals, code: `${uses} call 0 ${keeps}` }] });
  assert.throws(f, RangeError);
}

// Exceptions pass through JavaScript, and traps pass all handlers.
let action;
const handlers = instantiate({
  tags: [{ name: 'tag', type: 'i:' }],
  functions: [
    { name: 'raise', type: 'i:', code: 'local.get 0 throw 0' },
    { name: 'fail', type: ':', code: 'unreachable' },
  ],
});
for (const code of [
  'try :i call 0 i32.const 0 catch 0 catch_all i32.const -1 end',
  'block void block :i try_table :i 2 #0 0 0 #2 1 call 0 i32.const 0 end end return end i32.const -1',
]) {
  const imports = [
    { name: 'act', type: ':' },
    { kind: 'tag', name: 'tag', type: 'i:' },
  ];
  const { guard } = instantiate({ imports, functions: [{ name: 'guard', type: ':i', code }] }, { act: () => action(), tag: handlers.tag });
  const outcomeOf = (act) => ((action = act), guard());
  for (let turn = 0; turn < 15; turn++) {
    assert.deepStrictEqual([() => {}, () => handlers.raise(7), () => assert.fail()].map(outcomeOf), [0, 7, -1]);
    assert.throws(() => outcomeOf(handlers.fail), trap('unreachable'));
  }
}
assert.throws(() => handlers.raise(9), (error) => error.is(handlers.tag) && error.getArg(handlers.tag, 0) === 9);

// No part of a module is a module, and a wrong type is found where nothing runs.
const whole = encode({ functions: [{ type: ':i', code: 'i32.const 1' }] });
for (const length of [0, 4, 9, whole.length - 1]) assert.throws(() => new WebAssembly.Module(whole.subarray(0, length)), WebAssembly.CompileError);
for (const code of ['i64.const 1', '', 'unreachable i64.const 1', 'i32.const 1 i32.const 1', 'br 1', 'local.get 0']) {
  assert.strictEqual(WebAssembly.validate(encode({ functions: [{ type: ':i', code }] })), false, code);
}
