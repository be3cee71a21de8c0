// In a snapshot these paths are made lazily. No way of reading them may show that.
const assert = require('node:assert');
const paths = require('./fixtures/own-paths.js');

const shown = require('node:util').inspect(module.children[0]);
const folder = `${__dirname}/fixtures`;
assert.deepStrictEqual(
  [paths.shadowable(), paths.withScope(), paths.type, paths.shorthand, paths.grown],
  [`${folder}/own-paths.js`, folder, 'string', { __dirname: folder }, `${folder}/own-paths.js`],
);
assert.deepStrictEqual(require('./fixtures/wrapper-arguments.js'), [`${folder}/wrapper-arguments.js`, folder]);
assert.ok(shown.includes(`path: '${folder}'`));
const [child] = module.children;
assert.deepStrictEqual(Object.keys(child), ['id', 'path', 'exports', 'filename', 'loaded', 'children', 'paths']);
assert.deepStrictEqual(
  [child.id, child.path, child.paths[0]],
  [`${folder}/own-paths.js`, folder, `${folder}/node_modules`],
);
assert.strictEqual(require.cache[child.filename], child);
assert.ok('fs' in process.binding('natives'));
