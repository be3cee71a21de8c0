// Conversion takes runs of ASCII at once, so other characters are tried at each place in a run.
'use strict';
const assert = require('node:assert');

for (const [character, bytes] of [
  ['é', [0xc3, 0xa9]],
  ['Ā', [0xc4, 0x80]],
  ['\u8000', [0xe8, 0x80, 0x80]],
  ['😀', [0xf0, 0x9f, 0x98, 0x80]],
]) {
  for (let before = 0; before < 35; before++) {
    for (const after of [0, 15, 16, 40]) {
      const text = 'a'.repeat(before) + character + 'b'.repeat(after);
      const encoded = Buffer.from([...Array(before).fill(0x61), ...bytes, ...Array(after).fill(0x62)]);
      assert.ok(Buffer.from(text).equals(encoded), text);
      assert.strictEqual(encoded.toString(), text);
    }
  }
}
