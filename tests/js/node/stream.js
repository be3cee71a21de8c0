'use strict';
const assert = require('node:assert/strict');
const { Duplex, PassThrough, Readable, Stream, Transform, Writable } = require('node:stream');
const { text } = require('node:stream/consumers');
const { finished, pipeline } = require('node:stream/promises');
const { inherits } = require('node:util');
const random = require('../fixtures/random.js')(3);

const log = [];
function watched(name, stream) {
  for (const type of ['end', 'finish', 'close', 'drain', 'error']) stream.on(type, () => log.push(`${name}.${type}`));
  return stream;
}
async function logged() {
  for (let turn = 0; turn < 6; turn++) await new Promise(setImmediate);
  return log.splice(0).join(' ');
}
const slowSink = (options) =>
  new Writable({
    highWaterMark: 2,
    write(chunk, _encoding, callback) {
      log.push(`${chunk}`);
      setImmediate(callback);
    },
    ...options,
  });

function Upper() {
  Transform.call(this);
}
inherits(Upper, Transform);
Upper.prototype._transform = (chunk, _encoding, callback) => callback(null, `${chunk}`.toUpperCase());
Upper.prototype._flush = (callback) => callback(null, '!');
assert.ok([Stream, Readable, Writable, Duplex].every((Kind) => new Upper() instanceof Kind));

assert.deepEqual(
  ['errored', 'closed', 'destroyed'].map((name) => Reflect.set(new Writable(), name, true)),
  [false, false, true],
);

const queued = new Readable({ read() {} });
for (const chunk of ['ab', 'cde', null]) queued.push(chunk);
queued.unshift('_');
assert.deepEqual([`${queued.read(4)}`, `${queued.read(4)}`, queued.read()], ['_abc', 'de', null]);

require('../fixtures/complete.js')(async () => {
  watched('r', Readable.from(['ab', 'cd'])).pipe(watched('w', slowSink()));
  assert.equal(await logged(), 'ab w.drain cd r.end r.close w.finish w.close');

  const batching = watched('w', slowSink({ writev: (writes, callback) => callback(null, log.push(writes.length)) }));
  batching.cork();
  batching.write('a');
  batching.end('b', () => log.push('ended'));
  assert.equal(await logged(), '2 ended w.finish w.close');

  const ended = watched('w', slowSink()).end();
  ended.write('late', (error) => log.push(error.code));
  assert.equal(await logged(), 'ERR_STREAM_WRITE_AFTER_END w.error w.close');

  const unbuffered = new Readable({ highWaterMark: 0, construct: setImmediate, read: () => unbuffered.push(null) });
  assert.deepEqual(await unbuffered.toArray(), []);

  assert.equal(await pipeline(['a', 'b'], new Upper(), text), 'AB!');
  const source = new Readable({ read: () => source.push('x') });
  await assert.rejects(
    pipeline(source, slowSink({ write: (_chunk, _encoding, callback) => callback(new Error('full')) })),
    /full/,
  );
  assert.ok(source.destroyed);
  await assert.rejects(finished(new PassThrough().destroy()), { code: 'ERR_STREAM_PREMATURE_CLOSE' });

  const doubled = Readable.from([1, 2, 3, 4]).map(async (n) => n * 2, { concurrency: 2 });
  assert.deepEqual(
    await doubled
      .filter((n) => n > 2)
      .take(2)
      .toArray(),
    [4, 6],
  );
  assert.equal(await text(Readable.from(['a']).compose(new Upper())), 'A!');

  // However bytes are cut and buffered, the same text comes out.
  const message = Buffer.from('añ€😀 '.repeat(4));
  for (let round = 0; round < 8; round++) {
    const chunks = [];
    for (let at = 0; at < message.length;) chunks.push(message.subarray(at, (at += 1 + random(9))));
    const decoding = new PassThrough({ highWaterMark: 1 + random(8), encoding: 'utf8' });
    assert.equal((await Readable.from(chunks).pipe(decoding).toArray()).join(''), `${message}`);
  }
});
