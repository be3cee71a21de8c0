'use strict';
const assert = require('node:assert/strict');
const { once } = require('node:events');
const { Readable } = require('node:stream');
const { promisify } = require('node:util');
const zlib = require('node:zlib');

const data = Buffer.from(Array.from({ length: 3000 }, (_, i) => i * i).join());
const PAIRS = [
  ['Gzip', 'Gunzip'],
  ['Deflate', 'Inflate'],
  ['DeflateRaw', 'InflateRaw'],
  ['Gzip', 'Unzip'],
  ['BrotliCompress', 'BrotliDecompress'],
  ['ZstdCompress', 'ZstdDecompress'],
];
const verb = (name) => name[0].toLowerCase() + name.slice(1);

assert.equal(`${zlib.inflateSync(Buffer.from('eJxLTEoGAAJNASc=', 'base64'))}`, 'abc');
assert.equal(zlib.crc32('456789', zlib.crc32('123')), 0xcbf43926);
assert.equal(`${zlib.gunzipSync(Buffer.concat([zlib.gzipSync('a'), zlib.gzipSync('b'), Buffer.alloc(4)]))}`, 'ab');
assert.throws(() => zlib.gunzipSync('plain text'), {
  code: 'Z_DATA_ERROR',
  errno: -3,
  message: 'incorrect header check',
});
assert.throws(() => zlib.gunzipSync(zlib.gzipSync(data), { maxOutputLength: 99 }), { code: 'ERR_BUFFER_TOO_LARGE' });
assert.throws(() => zlib.gzipSync('', { level: 10 }), { code: 'ERR_OUT_OF_RANGE' });

assert.throws(() => zlib.brotliDecompressSync('not brotli'), {
  code: 'ERR__ERROR_FORMAT_PADDING_2',
  errno: zlib.constants.BROTLI_DECODER_ERROR_FORMAT_PADDING_2,
});
assert.throws(() => zlib.brotliDecompressSync('\x11'), { code: 'ERR__ERROR_FORMAT_WINDOW_BITS', errno: -13 });
for (const [compress, params, code] of [
  [zlib.brotliCompressSync, { 9: 1 }, 'ERR_BROTLI_INVALID_PARAM'],
  [zlib.brotliCompressSync, { 4: 111 }, 'ERR_ZLIB_INITIALIZATION_FAILED'],
  [zlib.zstdCompressSync, { 999: 1 }, 'ERR_ZSTD_INVALID_PARAM'],
  [zlib.zstdCompressSync, { 101: 99 }, 'ERR_ZLIB_INITIALIZATION_FAILED'],
]) {
  assert.throws(() => compress('', { params }), { code });
}

const dictionary = data.subarray(0, 99);
assert.deepEqual(zlib.inflateSync(zlib.deflateSync(data, { dictionary }), { dictionary }), data);
assert.throws(() => zlib.inflateSync(zlib.deflateSync(data, { dictionary })), { code: 'Z_NEED_DICT' });

require('../fixtures/complete.js')(async () => {
  for (const [pack, unpack] of PAIRS) {
    const packed = zlib[`${verb(pack)}Sync`](data);
    assert.ok(packed.length < data.length / 2);
    assert.deepEqual(await promisify(zlib[verb(unpack)])(packed), data);
    assert.throws(() => zlib[`${verb(unpack)}Sync`](packed.subarray(0, -5)), { code: 'Z_BUF_ERROR' });
    await assert.rejects(zlib[`create${unpack}`]().end(packed.subarray(0, -5)).toArray(), { code: 'Z_BUF_ERROR' });

    const small = { chunkSize: 512, highWaterMark: 512 };
    const source = Readable.from([data.subarray(0, 7), data.subarray(7)]);
    const chunks = await source.pipe(new zlib[pack](small)).pipe(new zlib[unpack](small)).toArray();
    assert.deepEqual(Buffer.concat(chunks), data);
  }

  const deflate = zlib.createDeflate();
  const inflate = deflate.pipe(zlib.createInflate());
  deflate.write('so far');
  deflate.flush();
  assert.equal(`${await once(inflate, 'data')}`, 'so far');
});

assert.strictEqual(zlib.crc32c('123456789'), 0xe3069283);

// Large work leaves the event loop free, and any size gives the same bytes in every form.
process.setMaxListeners(0);
for (const size of [0, 100, 1 << 17, (1 << 18) + 1, 3 << 20]) {
  const plain = Buffer.alloc(size, 'a phrase that repeats');
  let pending = 3;
  process.on('exit', () => assert.strictEqual(pending, 0));
  const check = (bytes) => {
    assert(bytes.equals(plain));
    pending--;
  };
  zlib.gzip(plain, (_, packed) => check(zlib.gunzipSync(packed)));
  zlib.gunzip(zlib.gzipSync(plain), (_, bytes) => check(bytes));
  zlib
    .createGunzip()
    .end(zlib.gzipSync(plain))
    .toArray()
    .then((chunks) => check(Buffer.concat(chunks)));
}
zlib.createGzip().end(Buffer.alloc(1 << 20)).destroy();
