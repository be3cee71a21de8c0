// Modes: default
'use strict';
const assert = require('node:assert/strict');
const { execFile } = require('node:child_process');
const { once } = require('node:events');
const https = require('node:https');
const { buffer, text } = require('node:stream/consumers');
const tls = require('node:tls');
const { promisify } = require('node:util');
const { ca, client, listen, pathOf, runToEnd, server: identity } = require('./fixtures/tls/index.js');

const host = '127.0.0.1';

for (const [name, altNames, isMatch] of [
  ['a.example.com', 'DNS:*.example.com', true],
  ['A.Example.com.', 'DNS:b.example.com, DNS:a.example.com', true],
  ['a.b.example.com', 'DNS:*.example.com', false],
  ['example.com', 'DNS:*.com', false],
  ['good.test', 'DNS:"bad.test\\u002c DNS:good.test"', false],
  ['good.test', 'URI:"x, DNS:good.test, y", DNS:bad.test', false],
  ['10.0.0.1', 'DNS:10.0.0.1', false],
]) {
  assert.equal(
    tls.checkServerIdentity(name, { subject: { CN: name }, subjectaltname: altNames }) === undefined,
    isMatch,
    altNames,
  );
}
assert.throws(() => tls.checkServerIdentity('a.test', { subjectaltname: 'DNS:"\\x"' }), { code: 'ERR_TLS_CERT_ALTNAME_FORMAT' });
assert.ok(tls.rootCertificates.length > 100);

async function verification() {
  const received = [];
  const server = tls.createServer({ ...identity, ca, requestCert: true }, (socket) => {
    socket
      .on('error', () => {})
      .on('data', (chunk) => {
        received.push(`${chunk}`);
        socket.end(socket.getPeerCertificate().subject.CN);
      });
  });
  const port = await listen(server);
  const ask = (options) => {
    const socket = tls.connect({ host, port, ...options });
    socket.write(options.word ?? 'secret');
    return text(socket);
  };
  await assert.rejects(ask({ ...client }), { code: /^(UNABLE_TO_VERIFY_LEAF_SIGNATURE|SELF_SIGNED_CERT_IN_CHAIN)$/ });
  await assert.rejects(ask({ ...client, ca, servername: 'other.test' }), { code: 'ERR_TLS_CERT_ALTNAME_INVALID' });
  await assert.rejects(ask({ ca }), { code: /ALERT_CERTIFICATE_REQUIRED|ECONNRESET|EPIPE/ });
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3'])
    assert.equal(await ask({ ...client, ca, maxVersion, word: 'hello' }), 'client');
  assert.equal(await ask({ ...client, ca: [...tls.rootCertificates, ca], word: 'last' }), 'client');
  await promisify(server.close.bind(server))();
  assert.deepEqual(received, ['hello', 'hello', 'last']);
}

async function backPressure() {
  const chunk = Buffer.alloc(1 << 20, 'chunk');
  const server = tls.createServer(identity);
  const socket = tls.connect({ host, port: await listen(server), ca });
  const [peer] = await once(server, 'secureConnection');
  for (let i = 0; i < 24; i++) peer.write(chunk);
  peer.end();
  await once(socket, 'readable');
  for (let turn = 0; turn < 200; turn++) await new Promise(setImmediate);
  assert.ok(socket.bytesRead < 4 * chunk.length && peer.writableLength > 0);
  assert.ok((await buffer(socket)).equals(Buffer.concat(new Array(24).fill(chunk))));
  server.close();
}

async function secureHttp() {
  const server = https.createServer(identity, (request, response) =>
    response.end(`${request.socket.isSessionReused()}`),
  );
  const url = `https://${host}:${await listen(server)}/`;
  const agent = new https.Agent({ ca });
  const get = async () => text((await once(https.get(url, { agent }), 'response'))[0]);
  assert.deepEqual([await get(), await get()], ['false', 'true']);
  const program = `fetch('${url}').then((answer) => console.log(answer.status), (error) => console.log(error.cause.code))`;
  const run = async (env) => (await promisify(execFile)(process.execPath, ['-e', program], { env })).stdout;
  assert.equal(await run({ NODE_EXTRA_CA_CERTS: pathOf('authority') }), '200\n');
  assert.equal(await run({}), 'UNABLE_TO_VERIFY_LEAF_SIGNATURE\n');
  server.close();
}

runToEnd(() => verification().then(backPressure).then(secureHttp));
