'use strict';
const assert = require('node:assert/strict');
const { Readable } = require('node:stream');
const { text } = require('node:stream/consumers');

require('../fixtures/complete.js')(async () => {
  const halves = ReadableStream.from(['a\ud83d', '\ude00']);
  assert.equal(await text(halves.pipeThrough(new TextEncoderStream()).pipeThrough(new TextDecoderStream())), 'a😀');
  assert.deepEqual(
    await Promise.all(
      ReadableStream.from([1, 2])
        .tee()
        .map((branch) => Array.fromAsync(branch)),
    ),
    [
      [1, 2],
      [1, 2],
    ],
  );

  let pulls = 0;
  let cancelled;
  const endless = new ReadableStream(
    { pull: (controller) => controller.enqueue(pulls++), cancel: (reason) => (cancelled = reason) },
    { highWaterMark: 3 },
  );
  await new Promise(setImmediate);
  assert.equal(pulls, 3);
  const failure = new Error('full');
  await assert.rejects(endless.pipeTo(new WritableStream({ write: () => Promise.reject(failure) })), failure);
  assert.equal(cancelled, failure);
  assert.equal(endless.locked, false);

  const written = [];
  const writer = new WritableStream({
    write: (chunk) => written.push(chunk),
    close: () => written.push('closed'),
  }).getWriter();
  writer.write(1);
  assert.equal(writer.desiredSize, 0);
  await writer.close();
  assert.deepEqual(written, [1, 'closed']);
  await assert.rejects(writer.write(2), { code: 'ERR_INVALID_STATE' });

  const blob = new Blob(['ab', Uint8Array.of(99), new Blob(['de'])], { type: 'Text/Plain' });
  assert.deepEqual([blob.size, blob.type, await blob.slice(1, -1).text()], [5, 'text/plain', 'bcd']);
  const reader = new Blob(['abcde']).stream().getReader({ mode: 'byob' });
  assert.deepEqual(await reader.read(new Uint8Array(2)), { value: Uint8Array.of(97, 98), done: false });

  for (const format of ['gzip', 'deflate', 'deflate-raw', 'brotli']) {
    const packed = Readable.toWeb(Readable.from([Buffer.from('again')])).pipeThrough(new CompressionStream(format));
    assert.equal(await text(Readable.fromWeb(packed.pipeThrough(new DecompressionStream(format)))), 'again');
  }
});
