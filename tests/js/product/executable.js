// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('../snapshot/fixtures/project.js');

// None of this names a library, and the last line hides its use of one.
const project = createProject({
  'app.js': `
    console.log(String(new Date(0)), new URL('http://日本語.jp').host, 'é'.normalize('NFD').length);
    try { globalThis['ltnI'.split('').reverse().join('')].NumberFormat('de').format(0.5); } catch (error) { console.log(error.message); }`,
});
assert.doesNotMatch(project.build(['--exe']), /carries/);
assert.ok(fs.statSync(project.path('app')).size <= 10e6);
const german = { TZ: 'Europe/Berlin', LANG: 'de_DE.UTF-8' };
const { stdout } = project.spawn('./app', [], german);
assert.match(stdout, /^Thu Jan 01 1970 01:00:00 GMT\+0100 \(Mitteleuropäische Normalzeit\) xn--wgv71a119e\.jp 2\n.*built without libjsnap-intl/);
assert.strictEqual(project.spawn('/lib64/ld-linux-x86-64.so.2', ['./app'], german).stdout, stdout);

// It carries no base snapshot, and can still be the engine of another program.
project.write('other.js', `console.log(/\\p{Script=Greek}/u.test('λ'), require('node:vm').runInNewContext('[2].map(String)[0]'), typeof Temporal);`);
project.write('app.js', 'require(process.argv[2]).fork("other.js");');
project.build(['--exe']);
assert.strictEqual(project.spawn('./app', ['child_process']).stdout, 'true 2 object\n');

const notices = project.jsrun(['--notices']).stdout;
assert.match(notices, /^==== libuv ====$[^]*^Permission is hereby granted/m);
assert.strictEqual(project.spawn('./app', [], { JSNAP_NOTICES: '1' }).stdout, notices);

project.write('app.js', `
  const zlib = require('node:zlib');
  console.log(new Intl.NumberFormat('de').format(1234.5), new TextDecoder('sjis').decode(Buffer.of(0x82, 0xa0)));
  console.log([...new Intl.Segmenter('ja', { granularity: 'word' }).segment('今日は天気')].length, 'ä'.localeCompare('z', 'sv'));
  console.log(require('node:crypto').createHash('sha1').update('abc').digest('hex'));
  console.log(String(zlib.brotliDecompressSync(zlib.brotliCompressSync('there and back'))));`);
const summary = project.build(['--exe']);
assert.match(summary, /carries ICU, since app\.js names Intl\n/);
assert.match(summary, /carries Brotli and zstd, since app\.js names zlib\n/);
assert.strictEqual(project.spawn('./app').stdout, '1.234,5 あ\n3 1\na9993e364706816aba3e25717850c26c9cd0d89d\nthere and back\n');
