// Modes: default
// A sealed program carries its add-on, and the library that comes with it in another package.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('./fixtures/project.js');

const project = createProject({
  'app.js': 'console.log(require("binding"))',
  'node_modules/binding/package.json': { main: 'binding.node' },
  'node_modules/library/answer.c': 'int answer(void) { return 42; }',
  'binding.c': `int answer(void); int napi_create_int32(void* env, int number, void** value);
    void* napi_register_module_v1(void* env, void* exports) { napi_create_int32(env, answer(), &exports); return exports; }`,
});
const compile = (...args) => assert.strictEqual(project.spawn('clang-19', ['-shared', '-fPIC', ...args]).stderr, '');
compile('node_modules/library/answer.c', '-o', 'node_modules/library/libanswer.so');
compile('binding.c', '-Lnode_modules/library', '-lanswer', '-Wl,-rpath,$ORIGIN/../library', '-o', 'node_modules/binding/binding.node');
project.build(['--sealed']);
fs.rmSync(project.path('node_modules'), { recursive: true });
assert.strictEqual(project.run([], { JSNAP_CACHE: project.path('cache') }).stdout, '42\n');
