'use strict';
const assert = require('node:assert/strict');
const crypto = require('node:crypto');
const { promisify } = require('node:util');

const SHA256_ABC = 'ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad';
const partial = crypto.createHash('RSA-SHA256').update('61', 'hex');
assert.equal(partial.copy().update(Buffer.from('bc')).digest('hex'), SHA256_ABC);
assert.deepEqual(partial.digest(), crypto.hash('sha256', 'a', 'buffer'));
assert.throws(() => partial.update('x'), { code: 'ERR_CRYPTO_HASH_FINALIZED' });
assert.equal(crypto.hash('md5', ''), 'd41d8cd98f00b204e9800998ecf8427e');
assert.equal(crypto.createHash('shake128', { outputLength: 3 }).digest('hex'), '7f9c2b');
assert.throws(() => crypto.createHash('sha0'), /Digest method not supported/);
assert.ok(crypto.getHashes().includes('sha3-256'));
assert.deepEqual(crypto.getHashes(), crypto.getHashes().sort());
for (const name of crypto.getHashes()) assert.ok(crypto.createHash(name, name.includes('shake') || name.includes('kmac') ? { outputLength: 1 } : {}).digest().length > 0);

for (const key of ['Jefe', crypto.createSecretKey('4a656665', 'hex')]) {
  assert.equal(
    crypto.createHmac('md5', key).update('what do ya want for nothing?').digest('hex'),
    '750c783e6ab0b503eaa86e310a5db738',
  );
}
assert.equal(crypto.createHmac('md5', '').digest('hex'), '74e6f7298a9c2d168935f58c001bad88');
assert.equal(crypto.scryptSync('', '', 8, { N: 16, r: 1 }).toString('hex'), '77d6576238657b20');
const derived = crypto.hkdfSync('sha256', Buffer.alloc(22, 11), '', '', 34);
assert.equal(
  Buffer.from(derived).toString('hex'),
  '8da4e775a563c18f715f802a063c5a31b8a11f5c5ee1879ec3454e5f3c738d2d9d20',
);

assert.deepEqual(
  [[1], [2]].map((byte) => crypto.timingSafeEqual(Buffer.from(byte), Uint8Array.of(1))),
  [true, false],
);
assert.match(crypto.randomUUID(), /^[\da-f]{8}-[\da-f]{4}-4[\da-f]{3}-[89ab][\da-f]{3}-[\da-f]{12}$/);
assert.notDeepEqual(crypto.randomBytes(16), globalThis.crypto.getRandomValues(Buffer.alloc(16)));
assert.deepEqual([...crypto.randomFillSync(new BigUint64Array(3), 1, 1)].map(Boolean), [false, true, false]);
assert.deepEqual(new Set(Array.from({ length: 200 }, () => crypto.randomInt(-1, 2))), new Set([-1, 0, 1]));

require('../fixtures/complete.js')(async () => {
  const key = await promisify(crypto.pbkdf2)('password', 'salt', 2, 8, 'sha1');
  assert.equal(key.toString('hex'), 'ea6c014dc72d6f8c');
  assert.equal(Buffer.from(await crypto.subtle.digest('SHA-256', Buffer.from('abc'))).toString('hex'), SHA256_ABC);
  assert.deepEqual(await crypto.createHash('sha256').setEncoding('hex').end('abc').toArray(), [SHA256_ABC]);
});
