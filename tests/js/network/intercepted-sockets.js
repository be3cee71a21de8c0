// Modes: default
// Mocking libraries take over a client's socket below its public methods: they connect it, shake hands and answer.
'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const http = require('node:http');
const https = require('node:https');
const net = require('node:net');
const { text } = require('node:stream/consumers');
const tls = require('node:tls');

const lookup = (_host, _options, found) => process.nextTick(found, null, '127.0.0.1', 4);
const place = { host: 'mock.test', port: 9, lookup, autoSelectFamily: false };

/** Answers a request with its first line. Nothing reaches the system. */
function intercept(socket) {
  socket._read = () => {};
  socket._writeGeneric = (isList, data, _encoding, done) => {
    const [line] = `${isList ? data[0].chunk : data}`.split('\r\n');
    if (line) setImmediate(() => socket.push(`HTTP/1.1 200 OK\r\nContent-Length: ${line.length}\r\n\r\n${line}`));
    done();
  };
  return socket.once('connectionAttempt', () => {
    const handle = socket._handle;
    handle.readStart = handle.readStop = () => 0;
    handle.connect = (request) => void setImmediate(() => request.oncomplete(0, handle, request, true, true));
  });
}

function pretendHandshake(socket) {
  const key = Object.getOwnPropertySymbols(socket).find(({ description }) => description === 'connect-options');
  socket[key].checkServerIdentity = () => {};
  Object.assign(socket._handle, {
    start() {},
    verifyError() {},
    getCipher: () => ({ name: 'pretended' }),
    getALPNNegotiatedProtocol: () => 'http/1.1',
  });
  return socket.once('connect', () => socket._handle.onhandshakedone());
}

async function ask(client, socket) {
  const request = client.get({ host: place.host, path: '/a', createConnection: () => socket });
  assert.equal(await text((await once(request, 'response'))[0]), 'GET /a HTTP/1.1');
}

async function main() {
  await ask(http, intercept(net.connect(place)));

  const secure = pretendHandshake(intercept(tls.connect(place)));
  let seen;
  secure.once('secureConnect', () => (seen = [secure.getCipher().name, secure.alpnProtocol]));
  await ask(https, secure);
  assert.deepEqual(seen, ['pretended', 'http/1.1']);
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
