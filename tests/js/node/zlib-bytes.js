// Modes: default
// Tools hash compressed bytes and put them in their output, so they are Node's own. The digests are from Node 26.
'use strict';
const assert = require('node:assert/strict');
const { createHash } = require('node:crypto');
const { once } = require('node:events');
const zlib = require('node:zlib');

let seed = 1;
const below = (limit) => ((seed = (Math.imul(seed, 1103515245) + 12345) >>> 0) >>> 8) % limit;
const words = Array.from({ length: 400 }, () => below(36 ** (1 + below(4))).toString(36));
const text = (count) => Buffer.from(Array.from({ length: count }, () => words[below(1 + below(400))]).join(' '));
const noise = (length, values) => Buffer.from(Array.from({ length }, () => below(values)));
// Counts that double from symbol to symbol want codes longer than the format's 15 bits.
const skewed = Buffer.from(Array.from({ length: 70000 }, () => Math.clz32(below(2 ** 24))));
const inputs = [Buffer.alloc(0), Buffer.from('abc'), text(300), text(40000), noise(70000, 256), noise(9000, 2), skewed];
const FORMATS = [
  [zlib.deflateSync, zlib.inflateSync],
  [zlib.gzipSync, zlib.gunzipSync],
  [zlib.deflateRawSync, zlib.inflateRawSync],
];

function digestOf(variants) {
  const hash = createHash('md5');
  for (const options of variants) {
    for (const input of inputs) {
      const [compress, expand] = FORMATS[below(FORMATS.length)];
      const output = compress(input, options);
      assert.ok(expand(output, options).equals(input), JSON.stringify(options));
      hash.update(output);
    }
  }
  return hash.digest('hex');
}

const each = (name, values) => values.map((value) => ({ [name]: value }));
assert.equal(digestOf(each('level', [-1, 1, 2, 3, 4, 5, 6, 7, 8, 9])), '7fb234c392cc8d82b26e611a747d1bca');
assert.equal(digestOf(each('strategy', [1, 2, 3, 4])), 'dcc28d3c8a2623ffd24aa7b4d8ca3a3f');
assert.equal(digestOf([...each('memLevel', [1, 9]), ...each('windowBits', [9, 12])]), '278ce2cdf9c044b42d1b06e2065cf494');
assert.equal(digestOf(each('dictionary', [text(1), text(200), text(20000)])), '6832461726162e2d0ba120de609d7401');
digestOf(each('level', [0]));

/** Pieces of text, with `between` after each. */
async function streamed(between) {
  const stream = zlib.createDeflate();
  const [plain, output] = [[], []];
  stream.on('data', (chunk) => output.push(chunk));
  for (let piece = 0; piece < 60; piece++) {
    plain.push(text(below(1 + below(3000))));
    await new Promise((resolve) => stream.write(plain.at(-1), resolve));
    await new Promise((resolve) => between(stream, resolve));
  }
  await once(stream.end(), 'end');
  assert.ok(zlib.inflateSync(Buffer.concat(output)).equals(Buffer.concat(plain)));
  return createHash('md5').update(Buffer.concat(output)).digest('hex');
}

(async () => {
  assert.equal(await streamed((stream, done) => stream.flush([0, 1, 2, 3, 5][below(5)], done)), 'f985019304a52edff96f1b28eeb4cbc1');
  await streamed((stream, done) => stream.params(below(10), below(5), done));
})();
