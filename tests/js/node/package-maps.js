'use strict';
const assert = require('node:assert/strict');
const { scratch } = require('./fixtures/scratch.js');

const folder = scratch({
  'package.json': { name: 'own', exports: { './indexed': { default: './a.js', 0: './a.js' }, './encoded': './..%2Fa.js' } },
  'a.js': String.raw`exports['\u{1F310}'] = exports['it\'s "so"'] = exports['\uD83C'] = 1;`,
});
const requireThere = require('node:module').createRequire(`${folder}/a.js`);
assert.throws(() => requireThere('own/indexed'), { code: 'ERR_INVALID_PACKAGE_CONFIG' });
assert.throws(() => requireThere('own/encoded'), { code: 'ERR_INVALID_MODULE_SPECIFIER' });

require('../fixtures/complete.js')(async () => {
  assert.deepEqual(Object.keys(await import(`${folder}/a.js`)), ['default', 'it\'s "so"', 'module.exports', '🌐']);
});
