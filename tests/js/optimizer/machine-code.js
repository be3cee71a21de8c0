// What shows only in the machine code, or with the collector stressed.
// Modes: default
'use strict';

const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const path = require('node:path');

function run(source, ...flags) {
  const jsrun = path.join(process.env.JSNAP_BIN, 'jsrun');
  const { status, stdout, stderr } = spawnSync(jsrun, ['--allow-natives-syntax', ...flags, '-p', source], { encoding: 'utf8' });
  assert.strictEqual(status, 0, stderr);
  return { answer: stdout.trim(), trace: stderr };
}

// A function that calls nothing does not test the stack.
for (const [body, checksStack] of [['x + 1', false], ['x && f(x - 1) + 1', true]]) {
  const { answer, trace } = run(`const f = (x) => ${body}; f(2); %OptimizeFunctionOnNextCall(f); f(0) + f(1)`, '--print-code');
  assert.strictEqual(answer, checksStack ? '1' : '3');
  assert.strictEqual(/cmp rsp/.test(trace), checksStack, trace);
}

// A tight loop reaches an element in one instruction, and ends in its own test.
const tight = run(`function copy(from, to) { for (let i = 0; i < from.length; i++) to[i] = from[i] + 1; return to; }
  const make = () => Int32Array.from({ length: 9 }, (_, i) => i);
  copy(make(), make()); %OptimizeFunctionOnNextCall(copy); copy(make(), make()).join('')`, '--print-code', '--filter=copy');
assert.strictEqual(tight.answer, '123456789');
assert.match(tight.trace, /mov \w+, dword ptr \[(?!r14)\w+ \+ 4\*\w+.*\n[^]*mov dword ptr \[(?!r14)\w+ \+ 4\*\w+/);
const jumpsBack = [...tight.trace.matchAll(/^(\w+) +jl 0x(\w+)/gm)].filter(([, at, to]) => parseInt(to, 16) < parseInt(at, 16));
// A sanitizer's build checks each value's type, which makes the test too long to copy.
if (!process.env.JSNAP_SANITIZE) assert.strictEqual(jumpsBack.length, 1, tight.trace);

// A regexp that has searched much is compiled, and then scans 16 characters at a time.
const search = run(`const text = 'hay '.repeat(1e5) + 'needle7';
  Array.from({ length: 20 }, () => text.search(/needle\\d/)).pop()`, '--trace-opt', '--print-code');
assert.strictEqual(search.answer, '400000');
assert.match(search.trace, /\[compiling regexp \/needle/);
assert.match(search.trace, /pcmpeqb/);

// An exit makes a removed scope and closure, while every allocation collects and the heap is verified.
const remade = run(`function f(x) { let sum = x; const add = (y) => (sum += y); add(1); return add(x) + (() => sum)(); }
  let total = 0;
  for (let i = 0; i < 30; i++) { f(1); f(2); %OptimizeFunctionOnNextCall(f); total += f(i % 2 ? 'a' : 0.5).length ?? 1; }
  total`, '--stress=gc', '--verify', '--trace-deopt');
assert.strictEqual(remade.answer, '105');
assert.match(remade.trace, /\[deopt] f/);
