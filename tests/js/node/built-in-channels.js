'use strict';
const assert = require('node:assert/strict');
const { subscribe } = require('node:diagnostics_channel');
const { PassThrough } = require('node:stream');

require('../fixtures/complete.js')(async () => {
  const output = new PassThrough();
  subscribe('console.warn', (args) => args.push('added'));
  new console.Console(output).warn('given');
  assert.equal(`${output.read()}`, 'given added\n');

  const loaded = [];
  subscribe('tracing:module.require:end', ({ id, result }) => loaded.push([id, result]));
  subscribe('tracing:module.import:asyncEnd', ({ url, result }) => loaded.push([url, result]));
  const os = require('node:os');
  const path = await import('node:path');
  assert.deepEqual(loaded, [
    ['node:os', os],
    ['node:path', path],
  ]);
});
