// Modes: default
// Nothing that is installed needs more than glibc 2.34, nor any other library.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { bin } = require('../snapshot/fixtures/project.js');
const { run } = require('./fixtures/checkout.js');

const files = [bin, path.join(bin, '../lib')]
  .flatMap((folder) => fs.readdirSync(folder).map((name) => path.join(folder, name)))
  .filter((file) => fs.statSync(file).isFile() && fs.readFileSync(file).toString('latin1', 0, 4) === '\x7fELF');
assert.ok(files.length >= 6);
for (const file of files) {
  const { stdout } = run(['readelf', '--dynamic', '--version-info', '--wide', file]);
  const needed = [...stdout.matchAll(/\(NEEDED\).*\[(.*)\]/g)].map(([, name]) => name);
  assert.deepStrictEqual(needed.filter((name) => !/^(libc|libm|ld-linux-x86-64)\.so\./.test(name)), [], file);
  const versions = stdout.match(/GLIBC_[\w.]+/g) ?? [];
  assert.deepStrictEqual(versions.filter((name) => !(Number(name.split('.')[1]) <= 34)), [], file);
  assert.doesNotMatch(stdout, /\(RELR\)/, file);
}
