// Modes: default
// What a snapshot holds of WebAssembly, and .wasm imports.
const assert = require('node:assert');
const fs = require('node:fs');
const { createCachedProject } = require('../snapshot/fixtures/cached-project.js');
const { createProject } = require('../snapshot/fixtures/project.js');
const { encode } = require('./fixtures/assembler.js');

const adding = (amount) =>
  encode({
    memories: [{ name: 'memory', initial: 1 }],
    functions: [{ name: 'add', type: ':i', code: `i32.const 8 i32.const 8 i32.load 0 0 i32.const ${amount} i32.add i32.store 0 0 i32.const 8 i32.load 0 0` }],
  });
const heldBy = (project) => project.inspect().webassembly;

const early = createProject({
  'app.js': `const bytes = Buffer.from('${Buffer.from(adding(3)).toString('base64')}', 'base64');
    const { add, memory } = new WebAssembly.Instance(new WebAssembly.Module(bytes)).exports;
    const words = new Int32Array(memory.buffer, 4);
    add();
    words[1] += Number(process.argv[2]);
    console.log(add(), words[1], memory.grow(1), words.length, add());`,
});
early.build(['--train', '1']);
assert.strictEqual(heldBy(early).memories, 1);
const resumed = early.run(['10']);
assert.deepStrictEqual([resumed.stdout, resumed.mode, resumed.jit_functions], ['16 16 1 0 19\n', 'snapshot', 0]);

const late = createProject({
  'app.js': `for (const file of process.argv.slice(2)) {
    console.log(new WebAssembly.Instance(new WebAssembly.Module(require('fs').readFileSync(file))).exports.add());
  }`,
  'node_modules/sums/sums.wasm': adding(1),
  'input.wasm': adding(2),
});
late.build(['--train', 'node_modules/sums/sums.wasm input.wasm']);
assert.deepStrictEqual(heldBy(late).modules.map((module) => module.compiled_functions), [1]);
const summary = ({ stdout, jit_functions: compiled }) => [stdout, compiled];
assert.deepStrictEqual(summary(late.run(['node_modules/sums/sums.wasm'])), ['1\n', 0]);
const learning = createCachedProject({ 'app.js': late.read('app.js').toString(), 'node_modules/sums/sums.wasm': adding(1) });
const learn = () => summary(learning.measure(['app.js', learning.path('node_modules/sums/sums.wasm')]));
assert.deepStrictEqual([learn(), learn(), learn()], [['1\n', 1], ['1\n', 0], ['1\n', 0]]);
late.write('node_modules/sums/sums.wasm', adding(5));
assert.deepStrictEqual(summary(late.run(['node_modules/sums/sums.wasm', 'input.wasm'])), ['5\n2\n', 2]);
assert.match(late.aot(['inspect', 'app.jsnap', '--disassemble', 'wasm-function[0]']).stdout, /r15/);

const importing = createProject({
  'app.js': `import('./twice.wasm').then(({ twice, limit }) => console.log(twice(), limit));`,
  'base.mjs': 'export const base = () => 21;',
  'twice.wasm': encode({
    imports: [{ from: './base.mjs', name: 'base', type: ':i' }],
    globals: [{ name: 'limit', type: 'l', value: 'i64.const 9' }],
    functions: [{ name: 'twice', type: ':i', code: 'call 0 call 0 i32.add' }],
  }),
});
importing.build(['--sealed']);
for (const name of ['app.js', 'base.mjs', 'twice.wasm']) fs.rmSync(importing.path(name));
assert.strictEqual(importing.jsrun(['app.jsnap']).stdout, '42 9n\n');
