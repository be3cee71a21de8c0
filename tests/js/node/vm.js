const assert = require('node:assert');
const vm = require('node:vm');

const sandbox = { given: 1 };
vm.createContext(sandbox);
assert.deepStrictEqual([vm.isContext(sandbox), vm.isContext({})], [true, false]);
vm.runInContext('var declared = given + 1; assigned = 3; let lexical = 4; function bump() { return ++given }', sandbox);
assert.deepStrictEqual(Object.keys(sandbox).sort(), ['assigned', 'bump', 'declared', 'given']);
sandbox.given = 10;
assert.deepStrictEqual([sandbox.bump(), sandbox.given, sandbox.declared], [11, 11, 2]);
assert.strictEqual(vm.runInContext('lexical + typeof process + this.given', sandbox), '4undefined11');
assert.ok(!(vm.runInContext('[]', sandbox) instanceof Array));
assert.throws(() => vm.runInContext('unknown', sandbox), { name: 'ReferenceError' });

const script = new vm.Script('count += 1');
globalThis.count = 0;
sandbox.count = 100;
assert.deepStrictEqual(
  [script.runInThisContext(), script.runInContext(sandbox), script.runInThisContext()],
  [1, 101, 2],
);
assert.throws(() => new vm.Script('('), SyntaxError);
assert.match(vm.runInThisContext('\nnew Error().stack', { filename: 'named.js', lineOffset: 10 }), /named\.js:12:1/);
assert.strictEqual(vm.compileFunction('return a + b', ['a', 'b'])(1, 2), 3);
assert.strictEqual(vm.compileFunction('return given', [], { parsingContext: sandbox })(), 11);
