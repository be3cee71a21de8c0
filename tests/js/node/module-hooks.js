'use strict';
const assert = require('node:assert/strict');
const { registerHooks } = require('node:module');
const { scratch } = require('./fixtures/scratch.js');

const folder = scratch({ 'real.js': 'module.exports = "disk"', 'later.js': 'module.exports = "disk"' });
const calls = [];
const older = registerHooks({
  resolve(specifier, context, next) {
    calls.push('older');
    return specifier.startsWith('virtual:') ? { url: specifier, shortCircuit: true } : next(specifier, context);
  },
  load(url, context, next) {
    if (url === 'virtual:script') return { format: 'commonjs', source: 'exports.answer = 42', shortCircuit: true };
    if (url === 'virtual:module') return { format: 'module', source: 'export default import.meta.url', shortCircuit: true };
    const loaded = next(url, context);
    return { ...loaded, source: `${loaded.source}`.replace('disk', 'hooked') };
  },
});
const newer = registerHooks({
  resolve(specifier, context, next) {
    calls.push('newer');
    return specifier === 'cut-short' ? { url: 'virtual:script' } : next(specifier, context);
  },
});

assert.equal(require(`${folder}/real.js`), 'hooked');
assert.deepEqual(calls, ['newer', 'older']);
assert.equal(require('virtual:script').answer, 42);
assert.throws(() => require('cut-short'), { code: /^ERR_(LOADER_CHAIN_INCOMPLETE|INVALID_RETURN_PROPERTY_VALUE)$/ });
assert.throws(() => registerHooks({ load: 1 }), { code: 'ERR_INVALID_ARG_TYPE' });

require('../fixtures/complete.js')(async () => {
  assert.equal((await import('virtual:module')).default, 'virtual:module');
  older.deregister();
  newer.deregister();
  assert.equal(require(`${folder}/later.js`), 'disk');
  await assert.rejects(import('virtual:other'), { code: 'ERR_UNSUPPORTED_ESM_URL_SCHEME' });
});
