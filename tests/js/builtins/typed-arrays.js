'use strict';
const assert = require('node:assert/strict');
const random = require('../fixtures/random.js')(9);

const TYPES = [Int8Array, Uint8Array, Uint8ClampedArray, Int16Array, Uint16Array, Int32Array, Uint32Array];
TYPES.push(globalThis.Float16Array, Float32Array, Float64Array);
const EDGES = [0, -0, NaN, Infinity, -Infinity, 0.5, 1.5, -1, 255.5, 2 ** 31, 2 ** 53];
const any = () => (random(4) ? random(2 ** 32) / (1 + random(2 ** 16)) - 2 ** 15 : EDGES[random(EDGES.length)]);
const ascending = (a, b) => (a !== a) - (b !== b) || a - b || Object.is(b, -0) - Object.is(a, -0);

for (const Type of TYPES) {
  for (const length of [20, 520]) {
    const array = new Type(Array.from({ length }, any));
    const plain = [...array];
    assert.deepEqual([...array.toSorted()], plain.toSorted(ascending));
    // V8's lastIndexOf misses half-precision numbers.
    for (const wanted of Type === globalThis.Float16Array ? [] : [...EDGES, plain[7]]) {
      for (const method of ['indexOf', 'lastIndexOf', 'includes']) {
        assert.equal(array[method](wanted, -9), plain[method](wanted, -9), `${Type.name} ${method} ${wanted}`);
      }
    }
  }
  const source = Type.from(EDGES);
  for (const Other of TYPES) assert.deepEqual([...new Other(source)], [...Other.from([...source])]);
}
assert.deepEqual([...BigInt64Array.of(1n, -1n, 2n ** 63n).sort()], [-(2n ** 63n), -1n, 1n]);

const bytes = Uint8Array.of(1, 2, 3, 4, 0, 0, 0, 0);
new Uint16Array(bytes.buffer).set(bytes.subarray(0, 4));
assert.equal(bytes.join(''), '10203040');

const resizable = new ArrayBuffer(4, { maxByteLength: 4096 });
const [tracking, fixed] = [new Uint8Array(resizable).fill(7), new Uint8Array(resizable, 0, 4)];
resizable.resize(2);
assert.deepEqual([tracking.length, fixed.length, fixed[0]], [2, 0, undefined]);
resizable.resize(4096);
assert.deepEqual([tracking.length, ...fixed], [4096, 7, 7, 0, 0]);

const view = new DataView(new ArrayBuffer(9));
view.setBigUint64(1, 2n ** 64n - 2n);
assert.deepEqual([view.getFloat64(1), view.getInt16(7), view.getUint16(7, true)], [NaN, -2, 0xfeff]);
assert.throws(() => view.getInt16(8), RangeError);

// A view of a resizable buffer takes the general path.
const [quick, general] = [undefined, { maxByteLength: 16 }].map(
  (options) => new DataView(new ArrayBuffer(16, options), 2),
);
const KINDS = ['Int8', 'Uint8', 'Int16', 'Uint16', 'Int32', 'Uint32', 'Float32', 'Float64'];
for (let i = 0; i < 400; i++) {
  const [written, read, value, littleEndian] = [KINDS[random(8)], KINDS[random(8)], any(), random(2)];
  const [to, from] = [random(7), random(7)];
  for (const each of [quick, general]) each[`set${written}`](to, value || 0, littleEndian);
  assert.equal(quick[`get${read}`](from, i % 2), general[`get${read}`](from, i % 2));
}

const shared = new Int32Array(new SharedArrayBuffer(8));
assert.deepEqual([Atomics.add(shared, 1, -3), Atomics.compareExchange(shared, 1, -3, 5), shared[1]], [0, -3, 5]);
assert.deepEqual([Atomics.wait(shared, 1, 5, 1), Atomics.wait(shared, 1, 6)], ['timed-out', 'not-equal']);
Atomics.waitAsync(shared, 0, 0);
assert.deepEqual([Atomics.notify(shared, 1), Atomics.notify(shared, 0), Atomics.notify(shared, 0)], [0, 1, 0]);

assert.equal(Uint8Array.fromHex('fbFF').toBase64({ alphabet: 'base64url', omitPadding: true }), '-_8');
assert.equal(Uint8Array.fromBase64(' +/8 =\n').toHex(), 'fbff');
assert.deepEqual(new Uint8Array(4).setFromBase64('AAAAAAAA'), { read: 4, written: 3 });

Object.defineProperty(Int16Array, Symbol.species, { value: Float64Array });
assert.deepEqual(Int16Array.of(1, 2).slice(1), Float64Array.of(2));

assert.throws(() => new ArrayBuffer(2 ** 50), RangeError);
const first = (array) => array[0];
for (let i = 0; i < 100; i++) first(bytes);
assert.equal(new Uint8Array(bytes.buffer.transfer())[0], 1);
assert.deepEqual([first(bytes), bytes.length], [undefined, 0]);
