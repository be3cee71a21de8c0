const assert = require('node:assert');
const fs = require('node:fs');
const Module = require('node:module');
const { scratch } = require('./fixtures/scratch.js');

const says = (text) => `module.exports = ${JSON.stringify(text)}`;
const root = scratch({
  'package.json': { name: 'self', exports: './file.js', imports: { '#dep/*': 'mapped/parts/*', '#own': './file.js' } },
  'file.js': `\ufeff${says('file')}`,
  'file/index.js': says('folder'),
  'data.json': '\ufeff{"a": 1}',
  'broken.json': '{',
  tool: `#!/usr/bin/env node\n${says('tool')}`,
  'first.js': 'exports.early = 1; exports.seen = require("./second").seen; exports.late = 2',
  'second.js': 'exports.seen = Object.keys(require("./first"))',
  'throws.js': 'throw new Error(String(globalThis.attempts = (globalThis.attempts ?? 0) + 1))',
  'detected.js': 'export default 1; export const named = 2',
  'waits.mjs': 'await 0',
  'chosen.mjs': 'const value = 3; export { value as "module.exports" }',
  'words.up': 'module.exports = "up"',
  'node_modules/legacy/package.json': { main: 'lib' },
  'node_modules/legacy/lib/index.js': says('legacy'),
  'node_modules/mapped/package.json': {
    exports: {
      '.': { import: './no.js', node: { require: './main.js' } },
      './parts/*': './lib/*.js',
      './parts/private/*': null,
      './escape': '../legacy/lib/index.js',
    },
  },
  'node_modules/mapped/main.js': says('mapped'),
  'node_modules/mapped/lib/a.js': says('part'),
  'store/linked/index.js': 'module.exports = __dirname',
});
fs.symlinkSync('../store/linked', `${root}/node_modules/linked`);
const load = Module.createRequire(`${root}/main.js`);

const found = {
  './file': 'file',
  './file/': 'folder',
  './tool': 'tool',
  legacy: 'legacy',
  mapped: 'mapped',
  self: 'file',
};
Object.assign(found, { 'mapped/parts/a': 'part', '#dep/a': 'part', '#own': 'file', linked: `${root}/store/linked` });
for (const [request, expected] of Object.entries(found)) assert.strictEqual(load(request), expected, request);

for (const [request, code] of Object.entries({
  './none': 'MODULE_NOT_FOUND',
  'mapped/main.js': 'ERR_PACKAGE_PATH_NOT_EXPORTED',
  'mapped/parts/private/a': 'ERR_PACKAGE_PATH_NOT_EXPORTED',
  'mapped/parts/../main': 'ERR_INVALID_MODULE_SPECIFIER',
  'mapped/escape': 'ERR_INVALID_PACKAGE_TARGET',
  '#none': 'ERR_PACKAGE_IMPORT_NOT_DEFINED',
  'node:none': 'ERR_UNKNOWN_BUILTIN_MODULE',
  './waits.mjs': 'ERR_REQUIRE_ASYNC_MODULE',
})) {
  assert.throws(() => load(request), { code }, request);
}

assert.deepStrictEqual(load('./data'), { a: 1 });
assert.throws(() => load('./broken'), { name: 'SyntaxError', message: /broken\.json: / });
assert.deepStrictEqual(load('./first').seen, ['early']);
assert.throws(() => load('./throws'), { message: '1' });
assert.throws(() => load('./throws'), { message: '2' });
assert.deepStrictEqual({ ...load('./detected') }, { __esModule: true, default: 1, named: 2 });
assert.strictEqual(load('./chosen.mjs'), 3);

const first = load('./first');
assert.deepStrictEqual(
  load.cache[`${root}/first.js`].children.map((child) => child.id),
  [`${root}/second.js`],
);
delete load.cache[load.resolve('./first')];
assert.notStrictEqual(load('./first'), first);
assert.strictEqual(require.resolve('legacy', { paths: [`${root}/file`] }), `${root}/node_modules/legacy/lib/index.js`);
assert.strictEqual(require.main, module);

load.extensions['.up'] = (loaded, name) => loaded._compile(fs.readFileSync(name, 'utf8').replace('"up"', '"UP"'), name);
assert.strictEqual(load('./words'), 'UP');
const resolveFilename = Module._resolveFilename;
Module._resolveFilename = (request, ...rest) => resolveFilename(request.replace('@', root), ...rest);
assert.strictEqual(load('@/file'), 'file');
