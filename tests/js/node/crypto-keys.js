// Modes: default
'use strict';
const assert = require('node:assert/strict');
const crypto = require('node:crypto');
const { ca, server } = require('./fixtures/tls/index.js');

const data = Buffer.from('data');
const pairs = { rsa: { modulusLength: 1024 }, ec: { namedCurve: 'P-521' }, ed25519: undefined };
for (const [type, options] of Object.entries(pairs)) {
  const { publicKey, privateKey } = (pairs[type] = crypto.generateKeyPairSync(type, options));
  const secret = { type: 'pkcs8', cipher: 'aes-128-cbc', passphrase: 'words' };
  for (const encoding of [{ format: 'jwk' }, { format: 'pem', ...secret }, { format: 'der', ...secret }]) {
    assert.ok(crypto.createPrivateKey({ ...encoding, key: privateKey.export(encoding) }).equals(privateKey));
  }
  assert.throws(() =>
    crypto.createPrivateKey({ key: privateKey.export({ format: 'pem', ...secret }), passphrase: 'x' }),
  );
  assert.equal(crypto.createPublicKey(privateKey).export({ format: 'jwk' }).d, undefined);
  assert.ok(structuredClone(privateKey).equals(privateKey));

  const digest = type === 'ed25519' ? null : 'sha256';
  for (const dsaEncoding of ['der', 'ieee-p1363']) {
    const signature = crypto.sign(digest, data, { key: privateKey, dsaEncoding });
    assert.ok(crypto.verify(digest, data, { key: publicKey, dsaEncoding }, signature));
    assert.ok(!crypto.verify(digest, Buffer.from('other'), { key: publicKey, dsaEncoding }, signature));
    assert.ok(!crypto.verify(digest, data, { key: publicKey, dsaEncoding }, Buffer.alloc(signature.length)));
    if (digest) assert.ok(crypto.createVerify(digest).update(data).verify({ key: publicKey, dsaEncoding }, signature));
  }
}
assert.deepEqual(crypto.privateDecrypt(pairs.rsa.privateKey, crypto.publicEncrypt(pairs.rsa.publicKey, data)), data);

for (const create of [() => crypto.createECDH('secp256k1'), () => crypto.getDiffieHellman('modp14')]) {
  const [alice, bob] = [create(), create()];
  const [fromAlice, fromBob] = [alice.generateKeys(), bob.generateKeys()];
  assert.deepEqual(alice.computeSecret(fromBob), bob.computeSecret(fromAlice));
  assert.throws(() => alice.computeSecret(Buffer.from([1])));
}
assert.deepEqual(
  [2n ** 127n - 1n, 2n ** 128n + 1n].map((number) => crypto.checkPrimeSync(number)),
  [true, false],
);

const [certificate, authority] = [server.cert, ca].map((pem) => new crypto.X509Certificate(pem));
assert.equal(certificate.subject, 'O=jsnap\nCN=server');
assert.equal(certificate.subjectAltName, 'DNS:server.test, DNS:*.server.test, IP Address:127.0.0.1');
assert.deepEqual(
  ['a.server.test', 'a.b.server.test'].map((name) => certificate.checkHost(name)),
  ['*.server.test', undefined],
);
assert.ok(certificate.verify(authority.publicKey) && !authority.verify(certificate.publicKey));
assert.ok(certificate.checkPrivateKey(crypto.createPrivateKey(server.key)));
assert.equal(`${certificate}`, `${server.cert}`);
