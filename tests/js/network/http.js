// Modes: default
// An HTTP server and client exchange messages, and the server refuses what could be read in two ways.
const assert = require('assert');
const { once } = require('events');
const http = require('http');
const net = require('net');
const { text } = require('stream/consumers');

const seen = [];
const server = http.createServer(async (request, response) => {
  assert.throws(() => response.setHeader('a', 'b\r\nc: d'), { code: 'ERR_INVALID_CHAR' });
  const body = await text(request).catch(() => undefined);
  if (body === undefined) return;
  seen.push(request.url);
  response.end(JSON.stringify([request.method, request.url, request.headers.a, body, request.trailers]));
});

/** The status lines of the answers. */
async function send(pieces) {
  const socket = net.connect({ port: server.address().port, host: '127.0.0.1', noDelay: true });
  let answer = '';
  socket.on('data', (chunk) => (answer += chunk)).on('error', () => {});
  const closed = new Promise((resolve) => socket.on('close', resolve));
  for (const piece of pieces) await new Promise((resolve) => socket.write(piece, () => setImmediate(resolve)));
  await closed;
  return answer;
}

const CHUNKED = 'POST / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: chunked\r\n';
const AMBIGUOUS = [
  'GET / HTTP/1.1\nHost: a\r\n\r\n',
  'GET / HTTP/1.1\r\nHost: a\n\r\n',
  'GET / HTTP/1.1\r\nHost: a\r\n\n',
  'GET / HTTP/1.1\r\nHost: a\r\n\rX',
  'GET / HTTP/1.1\r\nHost: a\r\nX:\rTransfer-Encoding: chunked\r\n\r\n',
  'GET / HTTP/1.1\r\nHost: a\r\nX: 1\r\n Content-Length: 1\r\n\r\na',
  'GET / HTTP/1.1\r\nHost: a\r\nContent-Length : 1\r\n\r\na',
  'GET / HTTP/1.1\r\nHost: a\r\nContent-Length: 1\r\nContent-Length: 2\r\n\r\nab',
  'GET / HTTP/1.1\r\nHost: a\r\nContent-Length: +1\r\n\r\na',
  'GET / HTTP/1.1\r\nHost: a\r\nTransfer-Encoding: gzip\r\n\r\n',
  'GET /a\tb HTTP/1.1\r\nHost: a\r\n\r\n',
  'QUERIES / HTTP/1.1\r\nHost: a\r\n\r\n',
  `${CHUNKED}Content-Length: 1\r\n\r\n0\r\n\r\n`,
  `${CHUNKED}Transfer-Encoding: identity\r\n\r\n0\r\n\r\n`,
  `${CHUNKED}\r\n1\r\naXX0\r\n\r\n`,
  `${CHUNKED}\r\n1\r\na\n0\r\n\r\n`,
  `${CHUNKED}\r\n1\rXa\r\n0\r\n\r\n`,
  `${CHUNKED}\r\n1 \r\na\r\n0\r\n\r\n`,
  `${CHUNKED}\r\n1;a="\n"\r\na\r\n0\r\n\r\n`,
];

const masked = Buffer.alloc(7);
http.websocketMask(Buffer.of(1, 2, 3, 4, 5), Buffer.of(16, 32, 48, 64), masked, 1, 5);
assert.strictEqual(masked.toString('hex'), '00112233441500');

async function main() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/é`;
  for (const isReused of [false, true]) {
    const request = http.request(url, { method: 'PUT', headers: { a: ['1', '2'] } });
    request.write('é');
    request.addTrailers({ sum: '3' });
    const [response] = await once(request.end(Buffer.from('b')), 'response');
    assert.deepStrictEqual(JSON.parse(await text(response)), ['PUT', '/%C3%A9', '1, 2', 'éb', { sum: '3' }]);
    assert.strictEqual(request.reusedSocket, isReused);
    await new Promise(setImmediate);
  }

  const pipelined = `${CHUNKED}a:\r\n\r\n2;x=y\r\n \n\r\n0\r\n\r\nQUERY /q HTTP/1.1\r\nHost: a\r\nConnection: close\r\n\r\n`;
  for (const pieces of [[pipelined], [...pipelined]]) {
    const bodies = (await send(pieces)).match(/\[.*?\]/g);
    assert.deepStrictEqual(bodies, ['["POST","/",""," \\n",{}]', '["QUERY","/q",null,"",{}]']);
  }

  const leaving = net.connect(server.address().port, '127.0.0.1');
  leaving.write('GET / HTTP/1.1\r\nHost: a\r\n\r\n');
  await once(leaving, 'data');
  assert.strictEqual(await text(leaving.end()), '');

  seen.length = 0;
  for (const message of AMBIGUOUS) {
    for (const pieces of [[message], [...message]]) assert.match(await send(pieces), /^HTTP\/1.1 400 /, JSON.stringify(message));
  }
  assert.match(await send([`GET / HTTP/1.1\r\nHost: ${'a'.repeat(17000)}`]), /^HTTP\/1.1 431 /);
  assert.deepStrictEqual(seen, []);
  await once(server.close(), 'close');
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
