// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('../snapshot/fixtures/project.js');

const project = createProject({ 'app.js': 'console.log("hello")' });
assert.doesNotMatch(project.build(['--exe']), /carries/);
assert.ok(fs.statSync(project.path('app')).size <= 12e6);
const loaded = project.spawn('ldd', ['./app']).stdout.match(/^\s*lib\S+/gm).map((name) => name.trim());
assert.deepStrictEqual(loaded.sort(), ['libc.so.6', 'libm.so.6']);

// Empty files that come first on the loader's path stand for a system without these libraries.
for (const name of fs.readdirSync('/usr/lib/x86_64-linux-gnu')) {
  if (/^lib(icu|crypto|brotli|stdc\+\+|gcc_s)/.test(name)) project.write(`hidden/${name}`, '');
}
const bare = { LD_LIBRARY_PATH: project.path('hidden') };
project.write('app.js', `
  const zlib = require('node:zlib');
  console.log(new Intl.NumberFormat('de').format(1234.5));
  console.log(require('node:crypto').createHash('sha1').update('abc').digest('hex'));
  console.log(String(zlib.brotliDecompressSync(zlib.brotliCompressSync('there and back'))));`);
const summary = project.build(['--exe']);
assert.match(summary, /carries ICU, since app\.js names Intl\n/);
assert.match(summary, /carries Brotli, since app\.js names zlib\n/);
for (const env of [bare, {}]) {
  const { stdout, stderr } = project.spawn('./app', [], env);
  assert.strictEqual(stdout, '1.234,5\na9993e364706816aba3e25717850c26c9cd0d89d\nthere and back\n', stderr);
}
