// Modes: default
// An agent with `proxyEnv` sends requests to the proxy, but not those that NO_PROXY names.
const assert = require('assert');
const { once } = require('events');
const http = require('http');
const { json } = require('stream/consumers');

const server = http.createServer((request, response) => {
  response.end(JSON.stringify([request.url, request.headers['proxy-authorization']]));
});

async function main() {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const place = `127.0.0.1:${server.address().port}`;
  const ask = async (NO_PROXY) => {
    const agent = new http.Agent({ proxyEnv: { HTTP_PROXY: `http://a:b@${place}`, NO_PROXY } });
    return json((await once(http.get(`http://${place}/x`, { agent }), 'response'))[0]);
  };
  assert.deepStrictEqual(await ask('127.0.0.2'), [`http://${place}/x`, 'Basic YTpi']);
  for (const rule of ['*', place, 'a.test, 127.0.0.0-127.0.0.9']) assert.deepStrictEqual(await ask(rule), ['/x', null]);
  server.close();
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
