// Modes: default
'use strict';
const assert = require('node:assert/strict');
const nodeCrypto = require('node:crypto');
const { runToEnd } = require('./fixtures/tls/index.js');

const { subtle } = crypto;
const hex = (bytes) => Buffer.from(bytes).toString('hex');
const data = Buffer.alloc(40, 'data');
process.removeAllListeners('warning');

runToEnd(async () => {
  const rsa = { modulusLength: 1024, publicExponent: Uint8Array.of(1, 0, 1), hash: 'SHA-256' };
  for (const algorithm of [
    { name: 'RSA-PSS', saltLength: 8, ...rsa },
    { name: 'ECDSA', namedCurve: 'P-256', hash: 'SHA-384' },
    'Ed25519',
  ]) {
    const { publicKey, privateKey } = await subtle.generateKey(algorithm, false, ['sign', 'verify']);
    const signature = await subtle.sign(algorithm, privateKey, data);
    for (const format of ['jwk', 'spki']) {
      const key = await subtle.importKey(format, await subtle.exportKey(format, publicKey), algorithm, true, [
        'verify',
      ]);
      assert.ok(await subtle.verify(algorithm, key, signature, data));
      assert.ok(!(await subtle.verify(algorithm, key, signature, data.subarray(1))));
    }
    await assert.rejects(subtle.exportKey('pkcs8', privateKey), { name: 'InvalidAccessError' });
    await assert.rejects(subtle.sign(algorithm, publicKey, data), { name: 'InvalidAccessError' });
  }

  // The last byte alone counts, and wraps around after the first block.
  const secret = Buffer.alloc(16, 1);
  const counter = Buffer.alloc(16, 0xff);
  const counting = await subtle.importKey('raw', secret, 'AES-CTR', false, ['encrypt']);
  const stream = (iv, part) => nodeCrypto.createCipheriv('aes-128-ctr', secret, iv).update(part, undefined, 'hex');
  assert.equal(
    hex(await subtle.encrypt({ name: 'AES-CTR', counter, length: 8 }, counting, data)),
    stream(counter, data.subarray(0, 16)) + stream(Buffer.from(counter).fill(0, 15), data.subarray(16)),
  );

  const gcm = { name: 'AES-GCM', length: 256, iv: new Uint8Array(12) };
  const material = await subtle.importKey('raw', new Uint8Array(), 'HKDF', false, ['deriveKey']);
  const key = await subtle.deriveKey({ name: 'HKDF', hash: 'SHA-256', salt: data, info: data }, material, gcm, true, [
    'encrypt',
    'decrypt',
  ]);
  assert.equal(hex(await subtle.exportKey('raw', key)), hex(nodeCrypto.hkdfSync('sha256', '', data, data, 32)));
  const input = Buffer.from(data);
  const sealing = subtle.encrypt(gcm, key, input);
  input.fill(0);
  const sealed = new Uint8Array(await sealing);
  assert.equal(hex(await subtle.decrypt(gcm, key, sealed)), hex(data));
  sealed[0] ^= 1;
  await assert.rejects(subtle.decrypt(gcm, key, sealed), { name: 'OperationError' });

  // NIST's first sample of KMAC128.
  const macKey = await subtle.importKey(
    'raw-secret',
    Uint8Array.from({ length: 32 }, (_, i) => 0x40 + i),
    'KMAC128',
    false,
    ['sign'],
  );
  assert.equal(
    hex(await subtle.sign({ name: 'KMAC128', outputLength: 256 }, macKey, Uint8Array.of(0, 1, 2, 3))),
    'e5780b0d3ea6f7d3a429c5706aa43a00fadbd7d49628839e3187243f456ee14e',
  );
});
