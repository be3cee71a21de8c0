// Modes: default
// fetch sends a form, follows a redirect and inflates the answer.
const assert = require('assert');
const { once } = require('events');
const http = require('http');
const { gzipSync } = require('zlib');

const server = http.createServer(async (request, response) => {
  if (request.url === '/old') return response.writeHead(307, { location: '/new' }).end();
  const form = await new Response(request, { headers: request.headers }).formData();
  const answer = JSON.stringify([request.url, form.get('a'), await form.get('file').text()]);
  return response.setHeader('content-encoding', 'gzip').end(gzipSync(answer));
});

async function main() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const url = `http://127.0.0.1:${server.address().port}/old`;
  const body = new FormData();
  body.set('a', 'é');
  body.set('file', new Blob(['text']), 'a.txt');
  const response = await fetch(url, { method: 'POST', body });
  assert.deepStrictEqual([response.redirected, await response.json()], [true, ['/new', 'é', 'text']]);
  await assert.rejects(fetch(url, { signal: AbortSignal.abort() }), { name: 'AbortError' });
  await once(server.close(), 'close');
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
