// Modes: default
// What docs/limits.md states.
const assert = require('node:assert');
const { createProject } = require('../snapshot/fixtures/project.js');

const nest = (open, middle, close) => (depth) => open.repeat(depth) + middle + close.repeat(depth);
for (const source of [nest('(', '1', ')'), nest('[', '', ']'), nest('{', '', '}'), nest('function f(){', '', '};f()'), nest('`${', '1', '}`')]) {
  (0, eval)(source(2000));
  assert.throws(() => (0, eval)(source(1e6)), RangeError);
}
for (const json of [nest('[', '', ']'), nest('{"a":', '1', '}')]) {
  assert.strictEqual(JSON.stringify(JSON.parse(json(5000))), json(5000));
  assert.throws(() => JSON.parse(json(1e6)), RangeError);
}
let nested = [];
for (let i = 0; i < 3e5; i++) nested = [nested];
for (const walk of [JSON.stringify, String, structuredClone, (array) => array.flat(Infinity)]) assert.throws(() => walk(nested), RangeError);

const depthOf = (n) => (n === 0 ? 0 : depthOf(n - 1) + 1);
assert.strictEqual(depthOf(12500), 12500);
assert.throws(() => depthOf(1e7), RangeError);

assert.strictEqual('a'.repeat(2 ** 29 - 24).length, 2 ** 29 - 24);
assert.strictEqual(new Array(2 ** 32 - 1).length, 2 ** 32 - 1);
for (const tooLarge of [() => 'a'.repeat(2 ** 29 - 23), () => new Array(2 ** 32), () => new ArrayBuffer(2 ** 31), () => 1n << (2n ** 30n)])
  assert.throws(tooLarge, RangeError);
const unread = { length: 2 ** 32 - 1, get 0() { throw new Error('the separators alone are too long'); } };
assert.throws(() => Array.prototype.join.call(unread), RangeError);

const project = createProject({});
for (const option of ['--max-heap=32', '--max-old-space-size=32']) {
  const exhausted = project.jsrun([option, '-e', 'for (let list; ; ) list = { list };']);
  assert.deepStrictEqual([exhausted.status, exhausted.stderr], [134, 'jsnap: JavaScript heap out of memory\n']);
}

// So small a heap shows that these are refused before any element is made.
for (const length of ['2 ** 27 + 1', '2 ** 32 - 1']) {
  for (const use of [
    'holes.fill(0)', '[].fill.call({ length }, 0)', '[...holes]', 'Math.max(...holes)', 'Math.max.apply(null, holes)',
    'Array.from(holes)', 'Array.from(holes, () => 0)', 'Array.from({ length })', 'await Array.fromAsync({ length })',
    'holes.toReversed()', 'holes.toSorted()', 'holes.toSpliced(0, 0)', 'holes.with(0, 0)',
  ]) {
    const code = `const length = ${length}, holes = new Array(length); (async () => ${use})().catch((e) => console.log(e.name))`;
    assert.strictEqual(project.jsrun(['--max-heap=16', '-e', code]).stdout, 'RangeError\n', code);
  }
}
assert.strictEqual(new Array(2 ** 32 - 1).fill(7, -2).at(-1), 7);

// This starts as a table, and must become dense on the way.
assert.strictEqual(project.jsrun(['--max-heap=1200', '-p', 'new Array(2 ** 25 + 1).fill(1).at(-1)']).stdout, '1\n');

const full = {};
for (let i = 0; i < 8e6; i++) full[`k${i}`] = i;
for (const overfill of [
  () => (full.more = 1),
  () => (full[Symbol()] = 1),
  () => Object.defineProperty(full, 'more', { value: 1 }),
  () => Object.assign(full, { more: 1 }),
]) assert.throws(overfill, RangeError);
assert.ok(delete full.k0 && Reflect.set(full, 'more', 1));

// A sanitizer needs terabytes of address space before jsrun starts.
if (!process.env.JSNAP_SANITIZE) {
  // From too little for the heap, past too little for a thread, to too little for what libraries allocate.
  for (const [kibibytes, code] of [
    ...[9_490_000, 9_495_000, 9_500_000, 9_505_000].map((cap) => [cap, 'for (let i = 0; i < 3e7; i++);']),
    [9_600_000, '/a/.test("a")'],
    [10_300_000, 'require("fs").existsSync("é".repeat(2e8))'],
    [9_520_000, '3n ** 600000000n'],
  ]) {
    project.write('capped.js', code);
    const { signal, status, stderr } = project.spawn('sh', ['-c', `ulimit -v ${kibibytes}; exec jsrun capped.js`]);
    assert.strictEqual(signal, null, code);
    assert.match(stderr, status === 0 ? /^$/ : /^jsnap: .*(memory|address space|thread).*\n$/, code);
  }
  const cramped = project.spawn('sh', ['-c', 'ulimit -v 2000000; exec jsrun -p 1']);
  assert.deepStrictEqual([cramped.signal, /address space/.test(cramped.stderr)], [null, true]);
}
