// The names, eval origins and awaiting callers in a stack trace.
const assert = require('node:assert');
const vm = require('node:vm');

const run = (code) => vm.runInThisContext(code, { filename: 'f.js' });
const framesOf = (error, count) =>
  error.stack
    .split('\n')
    .slice(1, count + 1)
    .map((line) => line.slice('    at '.length));
const topOf = (code) => framesOf(run(`{${code}}`), 1)[0];
const nameOf = (code) => topOf(code).split(' (')[0];

assert.strictEqual(nameOf('const o = {}; o.z = function () { return new Error() }; o.z()'), 'o.z');
assert.strictEqual(nameOf('function Foo() {} Foo.prototype.bar = () => Error(); new Foo().bar()'), 'Foo.bar');
assert.strictEqual(nameOf('const o = {}; o.a = o.b = () => Error(); (0, o.a)()'), 'o.a.o.b');
assert.strictEqual(nameOf('const o = {}; const f = o.b = () => Error(); f()'), 'o.b');
assert.strictEqual(nameOf('const o = {}, k = "m"; o[k] = () => Error(); o.m()'), 'o.<computed> [as m]');
assert.strictEqual(nameOf('const o = {}; o["q"] = () => Error(); o.q()'), 'o.q');
assert.strictEqual(nameOf('function Bar() { this.m = () => Error() } new Bar().m()'), 'Bar.m');
assert.strictEqual(topOf('let x; [x == (() => Error()), () => Error()][1].call()'), 'f.js:1:38');

assert.strictEqual(
  topOf('(function f() { return eval("Error()") })()'),
  'eval (eval at f (f.js:1:25), <anonymous>:1:1)',
);
assert.strictEqual(topOf('new Function("return Error()")()'), 'eval (eval at <anonymous> (f.js:1:2), <anonymous>:3:8)');
assert.strictEqual(
  topOf('eval("(function g() { return eval(\'Error()\') })()")'),
  'eval (eval at g (eval at <anonymous> (f.js:1:2)), <anonymous>:1:1)',
);
assert.strictEqual(topOf('eval("Error()\\n//# sourceURL=made.js")'), 'eval (made.js:1:1)');
assert.strictEqual(topOf('Error()\n//# sourceURL=named.js\n'), 'named.js:1:2');

const madeAfterAwaits = run(`async function inner() { await 0; return Error() }
async function* each() { yield await inner() }
const o = { async middle() { for (let i = 0; i < 1; i++) return (await each().next()).value } };
async function outer() { await 0; return (await Promise.all([0, o.middle().then((x) => x)]))[1] }
outer()`);
require('../fixtures/complete.js')(async () => {
  assert.deepStrictEqual(framesOf(await madeAfterAwaits, 5), [
    'inner (f.js:1:42)',
    'async each (f.js:2:32)',
    'async Object.middle (f.js:3:66)',
    'async Promise.all (index 1)',
    'async outer (f.js:4:43)',
  ]);
});
