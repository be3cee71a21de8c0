import assert from 'node:assert';
import fs, { promises, readFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import * as path from 'node:path';
import { pathToFileURL } from 'node:url';
import { scratch } from './fixtures/scratch.js';

const root = scratch({
  'package.json': { type: 'module' },
  'meta #1.js': 'export default import.meta',
  'indirect.js': 'export const load = new Function("name", "return import(name)")',
  'data.json': '{"a": 1}',
  'folder/index.js': '',
  'packages.js': 'export { default as dual } from "dual"; export { default as legacy } from "legacy"',
  'node_modules/dual/package.json': { exports: { require: './no.js', import: './yes.mjs' } },
  'node_modules/dual/yes.mjs': 'export default "dual"',
  'node_modules/legacy/index.js': 'module.exports = "legacy"',
  'names.cjs': `
    exports.a = module.exports['b c'] = 1;
    Object.defineProperty(exports, 'd', { enumerable: true, get: function () { return exports.a; } });
    // exports.comment = 1
    const text = \`exports.quoted = \${/exports.pattern = "/}\`;
    const __exportStar = (from) => Object.assign(exports, from);
    __exportStar(require('./more.cjs'));`,
  'more.cjs': 'const e = 2; module.exports = { e, f: e, g: 3, h: e }',
  'missing-name.js': 'import { none } from "./more.cjs"',
});
const load = (name, options) => import(`${pathToFileURL(root)}/${name}`, options);

const { default: meta } = await load('meta%20%231.js?x');
assert.deepStrictEqual(
  [meta.url, meta.filename, meta.dirname],
  [`file://${root}/meta%20%231.js?x`, `${root}/meta #1.js`, root],
);
assert.strictEqual(meta.resolve('./none.js'), `file://${root}/none.js`);
assert.notStrictEqual((await load('meta%20%231.js?y')).default, meta);
assert.deepStrictEqual(
  { ...(await (await load('indirect.js')).load('./packages.js')) },
  { dual: 'dual', legacy: 'legacy' },
);

const names = await load('names.cjs');
assert.deepStrictEqual(Object.keys(names), ['a', 'b c', 'd', 'default', 'e', 'f', 'module.exports']);
assert.deepStrictEqual([names.d, names.f, names.default.h], [1, 2, 2]);
await assert.rejects(load('missing-name.js'), SyntaxError);

assert.deepStrictEqual((await load('data.json', { with: { type: 'json' } })).default, { a: 1 });
await assert.rejects(load('data.json'), { code: 'ERR_IMPORT_ATTRIBUTE_MISSING' });
await assert.rejects(load('packages'), { code: 'ERR_MODULE_NOT_FOUND' });
await assert.rejects(load('folder'), { code: 'ERR_UNSUPPORTED_DIR_IMPORT' });
await assert.rejects(import('node:none'), { code: 'ERR_UNKNOWN_BUILTIN_MODULE' });
assert.strictEqual((await import('data:text/javascript,export default 7')).default, 7);

assert.strictEqual(promises, fs.promises);
assert.strictEqual(path.win32.sep, '\\');
const original = readFileSync;
fs.readFileSync = () => 'replaced';
syncBuiltinESMExports();
assert.strictEqual(readFileSync(), 'replaced');
fs.readFileSync = original;
