// A loader for another kind of file also gets the files that a snapshot embeds.
const assert = require('node:assert');

require.extensions['.txt'] = (loaded) => (loaded.exports = 'loaded as text');
assert.strictEqual(require('./fixtures/notes.txt'), 'loaded as text');
