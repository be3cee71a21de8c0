// URLPattern.
const assert = require('assert');

const pattern = new URLPattern('https://*.example.com/books/:id(\\d+)', { ignoreCase: true });
const match = pattern.exec('https://shop.example.com/BOOKS/12');
assert.deepStrictEqual([match.hostname.groups[0], match.pathname.groups.id], ['shop', '12']);
assert.strictEqual(pattern.test({ pathname: '/books/x' }), false);
assert.strictEqual(pattern.exec('no url'), null);
assert.strictEqual(pattern.hasRegExpGroups, true);
assert.throws(() => new URLPattern('/relative'), { code: 'ERR_INVALID_URL_PATTERN' });
assert.throws(() => new URLPattern(1), { code: 'ERR_INVALID_ARG_TYPE' });
