// Modes: default
// A resolver asks a DNS server of this test's, over UDP, and reads or refuses its answers.
const assert = require('assert');
const dgram = require('dgram');
const { Resolver } = require('dns/promises');
const { once } = require('events');

const QUESTION_NAME = [0xc0, 12];
const DATA = {
  1: () => [10, 0, 0, 7],
  15: () => [0, 5, 2, ...Buffer.from('mx'), ...QUESTION_NAME],
  16: () => [1, 97, 2, 98, 99],
  // A name that points to itself.
  2: (offset) => [0xc0, offset],
};

const server = dgram.createSocket('udp4', (query, { address, port }) => {
  const question = query.subarray(12, query.indexOf(0, 12) + 5);
  const type = question.at(-3);
  const data = DATA[type]?.(12 + question.length + 12);
  const header = Buffer.from([query[0], query[1], 0x81, data ? 0x80 : 0x83, 0, 1, 0, data ? 1 : 0, 0, 0, 0, 0]);
  const record = data ? [...QUESTION_NAME, 0, type, 0, 1, 0, 0, 0, 60, 0, data.length, ...data] : [];
  server.send([header, question, Buffer.from(record)], port, address);
});

async function main() {
  await once(server.bind(0, '127.0.0.1'), 'listening');
  const resolver = new Resolver({ timeout: 1000, tries: 1 });
  resolver.setServers([`127.0.0.1:${server.address().port}`]);
  assert.deepStrictEqual(await resolver.resolve4('a.test', { ttl: true }), [{ address: '10.0.0.7', ttl: 60 }]);
  assert.deepStrictEqual(await resolver.resolveMx('a.test'), [{ exchange: 'mx.a.test', priority: 5, type: 'MX' }]);
  assert.deepStrictEqual(await resolver.resolve('a.test', 'TXT'), [['a', 'bc']]);
  await assert.rejects(resolver.resolveSrv('a.test'), { code: 'ENOTFOUND', syscall: 'querySrv' });
  await assert.rejects(resolver.resolveNs('a.test'), { code: /^(EBADRESP|ETIMEOUT)$/ });

  const rival = dgram.createSocket({ type: 'udp4', reuseAddr: true });
  const [taken] = await once(rival.bind(server.address().port, '127.0.0.1'), 'error');
  assert.strictEqual(taken.code, 'EADDRINUSE');
  rival.close();
  server.close();
}

process.exitCode = 1;
main().then(() => (process.exitCode = 0));
