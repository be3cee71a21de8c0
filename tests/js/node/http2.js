// Modes: default
'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const fs = require('node:fs');
const http2 = require('node:http2');
const https = require('node:https');
const { buffer, text } = require('node:stream/consumers');
const { ca, listen, runToEnd, server: identity } = require('./fixtures/tls/index.js');

const large = Buffer.alloc(3 << 20, 'large');
const routes = {
  '/echo': (request, response) => request.pipe(response),
  '/version': (request, response) => response.end(request.httpVersion),
  '/file': (request) => request.stream.respondWithFile(__filename),
  '/large': (request, response) => response.end(large),
  '/split': (request, response) => response.writeHead(200, { a: 'x\r\nb: y', c: 'x\u010ab: y' }).end(),
  '/cut': (request, response) => response.write('part', () => response.destroy(new Error('cut'))),
  '/trailers'(request, response) {
    response.addTrailers({ sum: '7' });
    response.end('body');
  },
};

runToEnd(async () => {
  const server = http2.createSecureServer({ ...identity, allowHTTP1: true }, (request, response) =>
    routes[request.url](request, response),
  );
  const origin = `https://127.0.0.1:${await listen(server)}`;
  const [refusal] = await once(http2.connect(origin), 'error');
  assert.equal(refusal.code, 'UNABLE_TO_VERIFY_LEAF_SIGNATURE');
  assert.equal(await text((await once(https.get(`${origin}/version`, { ca, agent: false }), 'response'))[0]), '1.1');

  const session = http2.connect(origin, { ca });
  const get = (path, headers) => session.request({ ':path': path, ...headers });
  // One that nobody reads takes no more than its window, and holds up no other.
  const unread = get('/large');
  assert.ok((await buffer(session.request({ ':path': '/echo', ':method': 'POST' }).end(large))).equals(large));
  assert.ok(unread.readableLength <= 2 * 65535);
  assert.ok((await buffer(unread)).equals(large));

  assert.deepEqual(
    await Promise.all(Array.from({ length: 150 }, () => text(get('/version')))),
    new Array(150).fill('2.0'),
  );
  assert.equal(await text(get('/file')), fs.readFileSync(__filename, 'utf8'));
  assert.equal((await once(get('/trailers').resume(), 'trailers'))[0].sum, '7');
  assert.deepEqual(Object.keys((await once(get('/split').resume(), 'response'))[0]), [':status', 'date']);
  await assert.rejects(text(get('/cut')), { code: 'ERR_HTTP2_STREAM_ERROR' });
  const many = Object.fromEntries(Array.from({ length: 200 }, (_, i) => [`h${i}`, 'x']));
  await assert.rejects(text(get('/version', many)), /ENHANCE_YOUR_CALM/);
  session.close();
  await new Promise((resolve) => server.close(resolve));
});
