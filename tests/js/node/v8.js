const assert = require('node:assert');
const v8 = require('node:v8');

const cyclic = { list: [] };
cyclic.list.push(cyclic);
const sparse = Object.assign([], { 2: 'x', named: true });
const error = Object.assign(new RangeError('m', { cause: 1 }), { stack: 's' });

// Node writes these same bytes.
for (const [value, hex] of [
  [[undefined, null, true, -3, 0.5, -0], 'ff0f41065f305449054e000000000000e03f4e0000000000000080240006'],
  [
    { 7: 'é', wide: 'λ', big: -(2n ** 64n) },
    'ff0f6f490e2201e92204776964656302bb0322036269675a21000000000000000001000000000000007b03',
  ],
  [[cyclic, sparse], 'ff0f41026f22046c69737441015e012400017b016103490422017822056e616d656454400203240002'],
  [new Map([[[1], new Set([new Date(1), /a/dgiy])]]), 'ff0f3b410149022400012744000000000000f03f522201618b012c023a02'],
  [
    [Buffer.from('ab'), Int16Array.of(-2), new ArrayBuffer(1), Object('s'), error],
    'ff0f41055c0a0261625c0302feff4201007322017372526d22016d732201736349022e240005',
  ],
]) {
  assert.strictEqual(v8.serialize(value).toString('hex'), hex);
  const bytes = Buffer.from(hex, 'hex');
  assert.deepStrictEqual(v8.deserialize(bytes), value);
  for (let length = 0; length < bytes.length; length++) assert.throws(() => v8.deserialize(bytes.subarray(0, length)));
}
assert.throws(() => v8.serialize({ method() {} }), /could not be cloned/);
