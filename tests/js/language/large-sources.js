// Modes: default
// Generated code is long and deep. What is too deep is a RangeError, never a crash.
const assert = require('node:assert');

const run = (text) => new Function(text)();
const numbered = (count, make) => Array.from({ length: count }, (_, i) => make(i)).join('');

assert.strictEqual(run(`let one = 1; return 0${' + one'.repeat(50000)}`), 50000);
assert.strictEqual(run(`${numbered(70000, (i) => `let v${i} = ${i};`)} return v0 + v69999`), 69999);
assert.strictEqual(run(`let one = 1; return [${'one,'.repeat(70000)}].length`), 70000);
assert.strictEqual(run(`return ((...all) => all.length)(${'1,'.repeat(20000)})`), 20000);
assert.strictEqual(run(`return [...(function* () { ${'for (const x of [1]) yield x;'.repeat(500)} })()].length`), 500);
assert.strictEqual(typeof run(`return ${'(a = '.repeat(100)}1${') => a'.repeat(100)}`), 'function');

for (const opener of ['(', '[', '{', '!', 'x => ', 'new ', 'function f() {', '`${', 'class A extends ']) {
  assert.throws(() => run(opener.repeat(300000)), RangeError, opener);
}
