// Flags: --expose-gc
// Skip: snapshot
// Buffers inside and outside the cage, detached and resized under hot code.
'use strict';
const assert = require('assert');

const MiB = 1 << 20;

function sum(array) {
  let total = 0;
  for (let i = 0; i < array.length; i++) total += array[i];
  return total;
}
const at = (array, index) => array[index];
const put = (array, index, value) => void (array[index] = value);
function warm(array) {
  for (let i = 0; i < 3000; i++) {
    put(array, i % array.length, 1);
    assert.strictEqual(at(array, i % array.length), 1);
    sum(array);
  }
}

for (const size of [64, 20 * MiB]) {
  const buffer = new ArrayBuffer(size);
  const view = new Int32Array(buffer, size - 32, 8);
  const other = new Int32Array(8);
  warm(view);
  const moved = buffer.transfer();
  warm(other);
  put(view, 0, 9);
  assert.deepStrictEqual([view.length, at(view, 0), sum(view), sum(other)], [0, undefined, 0, 8]);
  assert.strictEqual(sum(new Int32Array(moved, size - 32)), 8);
}

for (const maxByteLength of [64, 1 << 30]) {
  const buffer = new ArrayBuffer(32, { maxByteLength });
  const [tracking, fixed, data] = [new Int32Array(buffer, 8), new Int32Array(buffer, 8, 4), new DataView(buffer)];
  warm(tracking);
  warm(fixed);
  buffer.resize(20);
  assert.deepStrictEqual([sum(tracking), sum(fixed), at(tracking, 3), at(fixed, 0)], [3, 0, undefined, undefined]);
  assert.throws(() => data.getInt32(17), RangeError);
  buffer.resize(4);
  assert.deepStrictEqual([tracking.length, at(tracking, 0)], [0, undefined]);
  buffer.resize(64);
  data.setInt32(60, 5, true);
  assert.deepStrictEqual([tracking.length, sum(tracking), fixed.length, sum(fixed)], [14, 5, 4, 0]);
}

const growable = new SharedArrayBuffer(8, { maxByteLength: MiB });
const bytes = new Uint8Array(growable);
warm(bytes);
growable.grow(MiB);
put(bytes, MiB - 1, 7);
assert.deepStrictEqual([bytes.length, at(bytes, MiB - 1), growable.byteLength], [MiB, 7, MiB]);

// Far more than the heap holds, alive at once, and then given back.
const inBuffers = () => Math.round(process.memoryUsage().arrayBuffers / MiB);
const before = inBuffers();
const large = Array.from({ length: 12 }, () => new Uint8Array(500 * MiB));
assert.ok(inBuffers() - before > 5900);
large.length = 0;
for (let i = 0; i < 2; i++) global.gc();
setTimeout(() => assert.ok(inBuffers() - before < 3000), 20);
