// Modes: default
// Tables that took a seed before the checkpoint work after it, and the build is still repeatable.
const assert = require('node:assert');
const { createProject } = require('./fixtures/project.js');

// This is hashChars. tests/unit/hash-tables checks the engine's against the same value.
function plainHash(text) {
  let state = BigInt(text.length);
  for (let i = 0; i < text.length; ) {
    let bits = 0n;
    const count = i + 4 < text.length ? 4n : 1n;
    for (let lane = 0n; lane < count; lane++) bits |= BigInt(text.charCodeAt(i++)) << (16n * lane);
    state = BigInt.asUintN(64, (((state << 23n) | (state >> 41n)) ^ bits) * 0x9e3779b97f4a7c15n);
  }
  return Number((state >> 32n) | 0x80000000n);
}
assert.strictEqual(plainHash('k123456'), 0x9593ef47);

// The snapshot's table of atoms has at most this many slots.
const SLOTS = 2 ** 15;
const keys = [];
for (let i = 0; keys.length < 400; i++) if (plainHash(`k${i}`) % SLOTS < 16) keys.push(`k${i}`);
const sameBucket = [];
for (let i = 0; sameBucket.length < 60; i++) if (plainHash(`b${i}`) % 1024 === 0) sameBucket.push(`b${i}`);
keys.push(...sameBucket);

const project = createProject({
  'app.js': `
    const assert = require('node:assert');
    const keys = ${JSON.stringify(keys)};
    let ${keys.map((key, i) => `${key} = ${i}`).join(', ')};
    const read = () => [${keys}];
    const [object, map] = [{}, new Map()];
    const add = (key, i) => map.set(key, (object[key] = i));
    keys.slice(0, -20).forEach(add);
    if (process.argv.length > 0) keys.forEach(add);
    keys.forEach((key, i) => {
      const copy = [...key].join('');
      assert.deepStrictEqual([object[copy], map.get(copy), read()[i]], [i, i, i]);
    });
    assert.deepStrictEqual([Object.keys(object), [...map.keys()]], [keys, keys]);
    console.log(keys.filter((key) => delete object[key] && map.delete(key) && !(key in object)).length);`,
});
assert.strictEqual(project.jsrun(['app.js']).stdout, '460\n');
assert.match(project.build(['--train', '']), /the arguments/);
const first = project.read('app.jsnap');
assert.strictEqual(project.run().stdout, '460\n');
project.build(['--train', '']);
assert.ok(first.equals(project.read('app.jsnap')));
