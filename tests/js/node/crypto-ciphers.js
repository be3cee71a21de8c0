// Modes: default
'use strict';
const assert = require('node:assert/strict');
const crypto = require('node:crypto');

const hex = (text) => Buffer.from(text, 'hex');
const whole = (cipher, data) => Buffer.concat([cipher.update(data), cipher.final()]);

// FIPS 197, appendix C.1.
const block = crypto.createCipheriv('aes-128-ecb', hex('000102030405060708090a0b0c0d0e0f'), null).setAutoPadding(false);
assert.deepEqual(whole(block, hex('00112233445566778899aabbccddeeff')), hex('69c4e0d86a7b0430d8cdb78070b4c55a'));

const key = Buffer.alloc(32, 7);
const nonce = Buffer.alloc(12, 9);
for (const name of ['aes-256-gcm', 'aes-256-ccm', 'aes-256-ocb', 'chacha20-poly1305']) {
  for (const size of [0, 1, 16, 1000]) {
    const message = Buffer.alloc(size, 'message');
    const start = (create) => create(name, key, nonce, { authTagLength: 16 });
    const cipher = start(crypto.createCipheriv).setAAD(hex('01'), { plaintextLength: size });
    const sealed = whole(cipher, message);
    const open = (tag, associated) => {
      const decipher = start(crypto.createDecipheriv);
      if (tag) decipher.setAuthTag(tag);
      return whole(decipher.setAAD(associated, { plaintextLength: size }), sealed);
    };
    assert.deepEqual(open(cipher.getAuthTag(), hex('01')), message);
    assert.throws(() => open(cipher.getAuthTag(), hex('02')), Error, `${name} took other associated data`);
    assert.throws(() => open(Buffer.alloc(16), hex('01')), Error, `${name} took a wrong tag`);
    assert.throws(() => open(undefined, hex('01')), Error, `${name} took no tag`);
  }
}
// The start of the tag that Node 26 gives, by the length of the nonce.
for (const [name, tags] of [
  ['aes-256-gcm', { 8: '0330d408ef66', 12: '510a4aeac87f', 16: '2ae98924b422' }],
  ['aes-256-ccm', { 7: '942197562441', 12: '8808f38f4595', 13: '22612ca9e275' }],
  ['aes-256-ocb', { 8: 'f8b5db0a6419', 12: '50becffa496d', 15: 'ba4b03ae2dba' }],
  ['chacha20-poly1305', { 12: 'f585ebe6cd1d' }],
]) {
  for (const [length, tag] of Object.entries(tags)) {
    const cipher = crypto.createCipheriv(name, key, Buffer.alloc(Number(length), 9), { authTagLength: 16 });
    whole(cipher, 'text');
    assert.equal(cipher.getAuthTag().toString('hex', 0, 6), tag, `${name} with a nonce of ${length}`);
  }
}
assert.throws(() => crypto.createDecipheriv('aes-256-gcm', key, nonce).setAuthTag(Buffer.alloc(4)), {
  code: 'ERR_CRYPTO_INVALID_AUTH_TAG',
});
assert.throws(() => crypto.createCipheriv('aes-256-cbc', key, nonce), { code: 'ERR_CRYPTO_INVALID_IV' });
assert.throws(() => crypto.createCipheriv('aes-128-gcm', key, nonce), { code: 'ERR_CRYPTO_INVALID_KEYLEN' });

// However a message is cut, its digest is that of the whole. Some of these keep their state in the heap, up to a size.
const message = Buffer.alloc(20000, 'é😀a');
for (const name of ['md5', 'sha1', 'sha224', 'sha256', 'sha384', 'sha512', 'sha3-256', 'blake2b512']) {
  for (const step of [63, 5000, 20000]) {
    const longKey = message.subarray(0, step % 199);
    const [hash, hmac] = [crypto.createHash(name), crypto.createHmac(name, longKey)];
    for (let at = 0; at < message.length; at += step) {
      for (const digester of [hash, hmac]) digester.update(message.subarray(at, at + step));
    }
    assert.equal(hash.copy().digest('hex'), crypto.hash(name, message));
    assert.deepEqual(hmac.digest(), crypto.createMac('hmac', longKey, { digest: name }).update(message).final());
  }
}
assert.equal(new Set(Array.from({ length: 1000 }, () => crypto.randomUUID())).size, 1000);
