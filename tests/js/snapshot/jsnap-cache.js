// Modes: default
// Whatever happens to the cache costs only speed.
const assert = require('node:assert');
const fs = require('node:fs');
const zlib = require('node:zlib');
const { createCachedProject } = require('./fixtures/cached-project.js');
const { assertRefused } = require('./fixtures/project.js');

const project = createCachedProject({
  'app.js': `const quiet = process.argv.includes('-quiet') || process.env.APP_QUIET;
    require('node:fs').appendFileSync('effects', 'x');
    const config = require(require('node:path').resolve('private.js'));
    const table = { [process.argv[2]]: 1, ...config };
    const found = new RegExp(config.password).test((0, eval)(JSON.stringify(process.env.TOKEN ?? '')));
    if (!quiet) console.log(Object.keys(table).length, found);`,
  'private.js': 'module.exports = { password: "HUSHVALUE", HUSHKEY: 1 };',
  'other.js': 'console.log(2)',
  'third.js': 'console.log(3)',
  'slow.js': 'for (let i = 0; i < 2e7; i++); console.log("slow")',
  'broken.js': 'let let = 1',
});
let effects = 0;
function assertRuns(mode, env) {
  const run = project.measure(['app.js', '--HUSHARGUMENT'], { TOKEN: 'HUSHTOKEN', HUSHVARIABLE: '1', ...env });
  assert.deepStrictEqual([run.stdout, run.mode, project.read('effects').length], ['3 false\n', mode, ++effects]);
}

assertRuns('source');
assertRuns('snapshot');
const [entry] = project.entries();
for (const name of ['', ...fs.readdirSync(project.cache, { recursive: true })]) {
  const status = fs.statSync(`${project.cache}/${name}`);
  assert.strictEqual(status.mode & 0o077, 0, name);
  if (status.isDirectory()) continue;
  const parts = [fs.readFileSync(`${project.cache}/${name}`)];
  const unpackers = { '28b52ffd': zlib.zstdDecompressSync, 7801: zlib.inflateSync };
  for (const [magic, unpack] of Object.entries(unpackers)) {
    for (let at = 0; (at = parts[0].indexOf(magic, at, 'hex')) >= 0; at++) {
      try {
        parts.push(unpack(parts[0].subarray(at)));
      } catch {}
    }
  }
  const holds = (word) => parts.some((part) => part.includes(word) || part.includes(word, 'utf16le'));
  assert.ok(!holds('HUSH'), name);
  if (name.endsWith('/profile')) assert.ok(holds('length'), 'the search sees into the profile');
}

// A guard that a run fails is not taken again.
for (const [args, env] of [[['app.js'], { APP_QUIET: '1' }], [['app.js', '-quiet']]]) {
  const modes = [1, 2].map(() => project.measure(args, env).mode);
  assert.deepStrictEqual(modes, ['fallback', 'snapshot']);
  effects += 2;
}

// Nor is one that holds only without a terminal, or without a variable that many set.
project.write('colours.js', 'console.log(require("node:tty").isatty(1), process.env.NO_COLOR)');
for (let run = 0; run < 2; run++) assert.strictEqual(project.measure(['colours.js']).stdout, 'false undefined\n');
assert.strictEqual(project.measure(['colours.js'], { NO_COLOR: '1' }).stdout, 'false 1\n');
for (const mode of ['fallback', 'snapshot']) {
  const { stdout } = project.jsnap(['script', '-qec', 'node --stats colours.js', '/dev/null'], { NO_COLOR: '1' });
  assert.match(stdout, new RegExp(`^true 1\r\n{"mode":"${mode}"`));
}

const damage = {
  'a flipped bit': (bytes) => bytes.fill(bytes.at(-99) ^ 1, bytes.length - 99, bytes.length - 98),
  'a cut': (bytes) => bytes.subarray(0, bytes.length >> 1),
  'other bytes': (bytes) => bytes.fill(0xa5),
};
for (const spoil of Object.values(damage)) {
  fs.rmSync(`${entry}/record`);
  assertRuns('source');
  assertRuns('snapshot');
  for (const name of ['snapshot', 'profile']) fs.writeFileSync(`${entry}/${name}`, spoil(fs.readFileSync(`${entry}/${name}`)));
  assertRuns('source');
  assertRuns('snapshot');
}
fs.writeFileSync(`${entry}/record`, damage['other bytes'](fs.readFileSync(`${entry}/record`)));
assertRuns('source');
assertRuns('snapshot');

// Another user could have put anything there.
for (const shared of [project.cache, entry, `${entry}/snapshot`]) {
  const { mode } = fs.statSync(shared);
  fs.chmodSync(shared, mode | 0o002);
  assertRuns('source');
  if (shared === project.cache) assertRefused(project.jsnap(['--list']), /is not used, since another user/);
  fs.chmodSync(shared, mode);
}

// A cache that is restored somewhere else, as in CI.
fs.cpSync(project.cache, `${project.cache}-moved`, { recursive: true });
assertRuns('snapshot', { JSNAP_CACHE: `${project.cache}-moved` });

// A home that cannot be written, or none.
for (const HOME of ['/proc/self', '']) assertRuns('source', { JSNAP_CACHE: '', HOME });

// A full disk.
project.jsnap(['--clear']);
assert.match(project.list(), /^0 programs/);
for (const blocks of [0, 600]) assert.strictEqual(project.jsnap(['sh', '-c', `ulimit -f ${blocks}; node other.js`]).stdout, '2\n');
assert.match(project.list(), /other\.js \(the build failed: .*File (too large|size limit)/);
assert.deepStrictEqual([1, 2].map(() => project.measure(['other.js']).mode), ['source', 'snapshot']);

// Many runs at once.
project.jsnap(['--clear']);
assert.strictEqual(project.jsnap(['sh', '-c', 'for i in 1 2 3 4 5 6 7 8; do node other.js & done; wait']).stdout, '2\n'.repeat(8));
assert.strictEqual(project.measure(['other.js']).mode, 'snapshot');

// A builder that is killed. Nothing waited for it, since it is still there after the run.
project.spawn('sh', ['-c', 'jsnap slow.js'], project.environment);
const isBuilder = (file) => {
  try {
    return fs.readFileSync(file, 'latin1').includes(`--learn\0${project.cache}/`);
  } catch {
    return false;
  }
};
let builders = [];
for (let tries = 0; builders.length === 0 && tries < 100000; tries++) builders = fs.globSync('/proc/[0-9]*/cmdline').filter(isBuilder);
process.kill(Number(builders[0].split('/')[2]), 'SIGKILL');
assert.deepStrictEqual([1, 2].map(() => project.measure(['slow.js']).mode), ['source', 'snapshot']);

assert.strictEqual(project.jsnap(['broken.js']).status, 1);
assert.match(project.list(), /broken\.js \(the build failed: .*SyntaxError/);

// There is room for two snapshots, and the one used least lately goes.
project.jsnap(['--clear']);
project.measure(['other.js']);
const room = { JSNAP_CACHE_MIB: String(Math.ceil((fs.statSync(`${project.entries()[0]}/snapshot`).size * 2.4) / 2 ** 20)) };
for (const name of ['third.js', 'other.js', 'app.js']) project.measure([name], room);
assert.deepStrictEqual(project.list().match(/\w+\.js/g), ['app.js', 'other.js']);
