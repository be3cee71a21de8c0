// Modes: default
// At home the disk is the truth: whatever changes there, a snapshot prints what the sources print.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('./fixtures/project.js');

process.setMaxListeners(0);

const link = (project, target, name) => {
  fs.rmSync(project.path(name), { force: true, recursive: true });
  fs.symlinkSync(target, project.path(name));
};

const loads = `[require('dep'), require('./lib/a'), require('./lib/kind.js'), require('linked'), optional()].join()`;
const FILES = {
  'package.json': { name: 'app' },
  'src/app.js': `function optional() { try { return require('optional'); } catch (error) { return error.code; } }
    const load = () => ${loads};
    if (process.argv.includes('late')) setImmediate(() => console.log(load())); else console.log(load());`,
  'src/lib/a.js': 'module.exports = "a"',
  'src/lib/kind.js': 'if (typeof module === "object") module.exports = "commonjs"',
  'node_modules/dep/package.json': { main: 'one.js' },
  'node_modules/dep/one.js': 'module.exports = 1',
  'node_modules/dep/two.js': 'module.exports = 2',
  'store/1/index.js': 'module.exports = "first"',
  'store/2/index.js': 'module.exports = "second"',
};
const CHANGES = {
  'src/lib/a.js has changed'(project) {
    const { atime, mtime } = fs.statSync(project.path('src/lib/a.js'));
    project.write('src/lib/a.js', 'module.exports = "b"');
    fs.utimesSync(project.path('src/lib/a.js'), atime, mtime);
  },
  'src/lib/a has appeared': (project) => project.write('src/lib/a', 'module.exports = "bare"'),
  'src/lib/a.js is missing'(project) {
    fs.rmSync(project.path('src/lib/a.js'));
    project.write('src/lib/a/index.js', 'module.exports = "folder"');
  },
  'src/node_modules has appeared': (project) => project.write('src/node_modules/dep.js', 'module.exports = "near"'),
  'node_modules/dep/package.json has changed': (project) => project.write('node_modules/dep/package.json', { main: 'two.js' }),
  'node_modules/linked leads elsewhere': (project) => link(project, '../store/2', 'node_modules/linked'),
  'src/lib/package.json has appeared'(project) {
    project.write('src/lib/package.json', { type: 'module' });
    project.write('src/lib/a', '');
    project.write('src/app.js', FILES['src/app.js'].replace("require('./lib/a'), require('./lib/kind.js')", "typeof require('./lib/kind.js')"));
  },
  'the module optional has appeared': (project) => project.write('node_modules/optional/index.js', 'module.exports = "here"'),
};

const template = createProject(FILES);
link(template, '../store/1', 'node_modules/linked');
assert.strictEqual(template.aot(['build', '-q', 'src/app.js', '-o', 'app.jsnap']).stderr, '');
const copies = Object.keys(CHANGES).map(() => createProject({}));
for (const { folder } of copies) fs.cpSync(template.folder, folder, { recursive: true, verbatimSymlinks: true });
// A stamp is recorded only of a file that is no longer young.
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
for (const [index, [difference, change]] of Object.entries(CHANGES).entries()) {
  const project = copies[index];
  const env = { JSNAP_CACHE: createProject({}).folder };
  assert.strictEqual(project.spawn('sh', ['-c', 'ulimit -f 0; exec jsrun app.jsnap'], env).status, 0);
  const before = project.run([], env);
  assert.deepStrictEqual([before.stdout, before.mode, before.files, before.changes], ['1,a,commonjs,first,MODULE_NOT_FOUND\n', 'snapshot', 'home', []]);
  // Those of its sources and its own, whose names may be the same by chance.
  assert.ok([1, 2].includes(fs.readdirSync(`${env.JSNAP_CACHE}/stamps`).length));
  change(project);
  const expected = project.jsrun(['src/app.js']).stdout;
  assert.notStrictEqual(expected, before.stdout);
  const after = project.run([], env);
  assert.deepStrictEqual([after.stdout, after.mode], [expected, 'fallback'], difference);
  assert.ok([after.fallback_reason, ...after.changes].includes(difference), JSON.stringify(after));
  assert.strictEqual(project.run(['late'], env).stdout, expected, difference);
  assertRefused(project.jsrun(['--require-snapshot', 'app.jsnap'], env), /cannot use the snapshot/);
  assert.ok(project.aot(['check', 'app.jsnap']).stderr.includes(difference), difference);
}

// A stamp spares the snapshot's checksums only until the file changes.
{
  const env = { JSNAP_CACHE: createProject({}).folder };
  for (let round = 0; round < 2; round++) assert.strictEqual(template.run([], env).mode, 'snapshot');
  const bytes = fs.readFileSync(template.path('app.jsnap'));
  bytes[1 << 20] ^= 1;
  fs.writeFileSync(template.path('app.jsnap'), bytes);
  assertRefused(template.jsrun(['app.jsnap'], env), /is damaged/);
}

// The program's own writes, in this run and in earlier ones.
const writer = createProject({
  'app.js': `const fs = require('fs'), { runs } = require('./state.json');
    fs.writeFileSync(__dirname + '/state.json', JSON.stringify({ runs: runs + 1 }));
    fs.writeFileSync(__dirname + '/later.mjs', 'export default ' + (runs + 5));
    fs.writeFileSync(__dirname + '/shadowed.js', 'module.exports = "script"');
    delete require.cache[require.resolve('./state.json')];
    import('./later.mjs').then((later) => console.log(runs, require('./state.json').runs, later.default, require('./shadowed')));`,
  'state.json': { runs: 0 },
  'later.mjs': 'export default 0',
  'shadowed.json': '"data"',
});
writer.build();
assert.deepStrictEqual([writer.run().stdout, writer.run().stdout], ['0 1 5 script\n', '1 2 6 script\n']);

// What an ES module can import from CommonJS rests on the files that it re-exports.
const names = createProject({
  'app.js': 'import * as all from "./outer.cjs"; console.log(Object.keys(all).filter((name) => name.length === 1).join())',
  'outer.cjs': 'module.exports = require("./inner.cjs")',
  'inner.cjs': 'exports.a = 1',
});
names.build();
names.write('inner.cjs', 'exports.b = 1');
assert.strictEqual(names.run().stdout, 'b\n');

// An upgrade that moves the entry is followed, and a file that only moved keeps its machine code.
const upgraded = createProject({});
function install(version) {
  fs.rmSync(upgraded.path('node_modules'), { recursive: true, force: true });
  const folder = `node_modules/.store/${version}/tool`;
  upgraded.write(`${folder}/package.json`, { name: 'tool' });
  upgraded.write(`${folder}/cli.js`, `console.log(${version}, require('./sum.js')(+process.argv[2]), require('./sum.js').place)`);
  upgraded.write(`${folder}/sum.js`, `module.exports = (n) => { let sum = 0; for (let i = 0; i < n; i++) sum += i % 7; return sum; };
    module.exports.place = /store.(\\d)/.exec(new Error().stack)[1] + /store.(\\d)/.exec(__filename)[1];`);
  link(upgraded, `.store/${version}/tool`, 'node_modules/tool');
}
install(1);
assert.strictEqual(upgraded.aot(['build', '-q', 'node_modules/tool/cli.js', '-o', 'app.jsnap', '--train', '50000']).stderr, '');
install(2);
const moved = upgraded.run(['700000'], { JSRUN_OPTIONS: '--no-jit' });
assert.strictEqual(moved.stdout, '2 2100000 22\n');
assert.ok(moved.interpreted_bytecodes < 1e5, `${moved.interpreted_bytecodes}`);

// Another file at the entry's path needs evidence that it is the same program.
const tool = createProject({ 'app.js': 'require("dep"); console.log("tool")', 'node_modules/dep.js': '1' });
tool.build();
tool.build(['--sealed', '-o', 'sealed.jsnap']);
tool.build(['--exe']);
tool.write('app.js', 'console.log("edited")');
assert.strictEqual(tool.run().stdout, 'edited\n');
assert.strictEqual(tool.jsrun(['sealed.jsnap']).stdout, 'tool\n');
assert.strictEqual(tool.spawn('./app', []).stdout, 'tool\n');
tool.write('package.json', { name: 'stranger' });
assertRefused(tool.jsrun(['app.jsnap']), /app\.js is not the file that app\.jsnap was built from.*--sealed/);

const conditional = createProject({
  'app.js': 'console.log(require("d"))',
  'node_modules/d/package.json': { exports: { development: './dev.js', default: './prod.js' } },
  'node_modules/d/dev.js': 'module.exports = "dev"',
  'node_modules/d/prod.js': 'module.exports = "prod"',
});
conditional.build();
assert.strictEqual(conditional.run([], { NODE_OPTIONS: '-C development' }).stdout, 'dev\n');
