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

  await assert.rejects(text(ReadableStream.from([null]).pipeThrough(new CompressionStream('gzip'))), { code: 'ERR_STREAM_NULL_VALUES' });

  const unpack = (...chunks) => text(ReadableStream.from(chunks).pipeThrough(new DecompressionStream('gzip')));
  const zipped = new Uint8Array(require('node:zlib').gzipSync('whole'));
  assert.equal(await unpack(zipped.buffer), 'whole');
  await assert.rejects(unpack(zipped.subarray(0, -3)), TypeError);
  await assert.rejects(unpack(5), TypeError);

  // The source writes into the reader's own buffer, and gives it back after closing.
  let asked = 0;
  const direct = new ReadableStream({
    type: 'bytes',
    pull(controller) {
      if (++asked === 4) controller.close();
      else controller.byobRequest.view[0] = controller.byobRequest.view.byteOffset;
      controller.byobRequest.respond(asked === 4 ? 0 : 1);
    },
  }).getReader({ mode: 'byob' });
  assert.deepEqual(await direct.read(new Uint8Array(8).subarray(3), { min: 2 }), { value: Uint8Array.of(3, 4), done: false });
  assert.deepEqual(await direct.read(new Uint8Array(2), { min: 2 }), { value: Uint8Array.of(0), done: true });

  // Closing reaches a destination that wants no data.
  const steps = [];
  const full = new WritableStream({ close: () => steps.push('close') }, { highWaterMark: 0 });
  await new ReadableStream({ start: (controller) => controller.close() }).pipeTo(full);
  assert.deepEqual(steps, ['close']);

  const late = new Error('in flush');
  await assert.rejects(new TransformStream({ flush: (controller) => controller.error(late) }).writable.close(), late);
  assert.equal(new TextDecoder('shift_jis').decode(Uint8Array.of(0xff)), '\ufffd');
  const shifted = [...Buffer.from('a\x1b$BF|K\\\x1b(Bz')].map((byte) => Uint8Array.of(byte));
  assert.equal(await text(ReadableStream.from(shifted).pipeThrough(new TextDecoderStream('iso-2022-jp'))), 'a日本z');

  const controller = require('node:util').transferableAbortController();
  controller.abort('why');
  assert.equal(structuredClone(controller.signal, { transfer: [controller.signal] }).reason, 'why');
  const file = await require('node:fs/promises').open(process.execPath);
  const moved = structuredClone(file, { transfer: [file] });
  assert.deepEqual([file.fd, (await moved.stat()).isFile()], [-1, true]);
  await moved.close();
});
