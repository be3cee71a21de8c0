'use strict';
const assert = require('node:assert/strict');
const { AsyncLocalStorage } = require('node:async_hooks');
const { once } = require('node:events');
const http = require('node:http');

require('../fixtures/complete.js')(async () => {
  const storage = new AsyncLocalStorage();
  const server = http.createServer((request, response) => response.end('ok')).listen(0, '127.0.0.1');
  await once(server, 'listening');
  for (const keepAlive of [true, false]) {
    const agent = new http.Agent({ maxSockets: 1, keepAlive });
    const seenAtEnd = (resolve) =>
      http.get({ agent, host: '127.0.0.1', port: server.address().port }, (response) => {
        response.on('end', () => resolve(storage.getStore())).resume();
      });
    const stores = [1, 2, 3];
    assert.deepEqual(await Promise.all(stores.map((store) => storage.run(store, () => new Promise(seenAtEnd)))), stores);
    agent.destroy();
  }
  server.close();
});
