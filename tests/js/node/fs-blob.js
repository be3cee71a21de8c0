'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');
const { scratch } = require('./fixtures/scratch.js');

process.chdir(scratch({ text: 'héllo' }));

// Even the one that gives a promise throws at once.
for (const open of [fs.openAsBlob, fs.openAsBlobSync]) {
  assert.throws(() => open('none'), { code: 'ENOENT' });
  for (const args of [[0], ['text', null], ['text', { type: 1 }]])
    assert.throws(() => open(...args), { code: 'ERR_INVALID_ARG_TYPE' });
}

require('../fixtures/complete.js')(async () => {
  const blob = await fs.openAsBlob(pathToFileURL('text'), { type: 'Text/Plain' });
  assert.ok(blob instanceof Blob);
  assert.deepEqual([blob.size, blob.type, await blob.text()], [6, 'Text/Plain', 'héllo']);
  const part = fs.openAsBlobSync('text').slice(1, 4);
  assert.deepEqual([part.type, await part.text()], ['', 'él']);
});
