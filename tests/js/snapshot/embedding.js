// Modes: default
// What a snapshot carries of a program's files, shown by running it without them.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('./fixtures/project.js');

function runWithout(files, options, removed) {
  const project = createProject(files);
  const summary = project.build(options);
  for (const name of removed) fs.rmSync(project.path(name), { recursive: true });
  return { project, summary, ...project.run() };
}

const mixed = runWithout(
  {
    'app.js': `const { mark } = require('lib'); require('node:trace_events');
      import('./src/late.mjs').then(({ sum }) => console.log(sum, require(process.cwd() + '/plugin.js') === mark));`,
    'src/late.mjs': `import { two } from 'lib'; import data from './data.json' with { type: 'json' };
      export const sum = two + data.three;`,
    'src/data.json': '{"three": 3}',
    'node_modules/lib/index.js': 'exports.two = 2; exports.mark = {}; exports.folder = () => __dirname;',
    'plugin.js': 'module.exports = require.main.require("lib").mark',
  },
  [],
  ['app.js', 'src', 'node_modules'],
);
assert.deepStrictEqual([mixed.stdout, mixed.mode], ['5 true\n', 'snapshot']);
assert.match(mixed.summary, /app\.js uses node:trace_events/);
assert.match(mixed.summary, /stops the checkpoint: the working folder/);

const included = runWithout(
  {
    'app.js': `const fs = require('fs');
      process.chdir(__dirname);
      console.log(fs.readdirSync('data', { recursive: true }).join(), fs.statSync('data/a.txt').size, require('./data/sub/' + 'b'));
      fs.createReadStream('data/a.txt').pipe(process.stdout);`,
    'data/a.txt': 'text',
    'data/sub/b.js': 'module.exports = "module"',
  },
  ['--include', 'data/**'],
  ['app.js', 'data'],
);
assert.strictEqual(included.stdout, 'a.txt,sub,sub/b.js 4 module\ntext');

// The folder of jsnap.json is no glob, whatever its name, and a wildcard leads through links.
const odd = '[id] {a,b} *\\';
const configured = createProject({
  [`${odd}/app.js`]: 'console.log(require("fs").readFileSync(`${__dirname}/store/a.txt`, "utf8"))',
  [`${odd}/store/a.txt`]: 'embedded',
  [`${odd}/jsnap.json`]: { entry: 'app.js', include: ['li*/*.txt'] },
});
fs.symlinkSync('store', configured.path(`${odd}/link`));
assert.strictEqual(configured.aot(['build', '--quiet', '--sealed', '--config', `${odd}/jsnap.json`]).stderr, '');
fs.rmSync(configured.path(`${odd}/store`), { recursive: true });
assert.strictEqual(configured.jsrun([`${odd}/app.jsnap`]).stdout, 'embedded\n');

const external = runWithout(
  { 'app.js': 'console.log(require("outer"), require("./inner"))', 'node_modules/outer/index.js': '', 'inner.js': '' },
  ['--sealed', '--external', 'outer'],
  [],
).project;
for (const name of ['node_modules/outer/index.js', 'inner.js']) external.write(name, 'module.exports = "edited"');
assert.strictEqual(external.run().stdout, 'edited {}\n');
external.write('first.js', 'console.log("first")');
assert.strictEqual(external.jsrun(['-r', './first.js', 'app.jsnap']).stdout, 'first\nedited {}\n');

const staged = runWithout(
  {
    'app.js': `const { startupSnapshot: stages } = require('v8'), log = [stages.isBuildingSnapshot(), preloaded];
      stages.setDeserializeMainFunction(() => console.log(log.join(), stages.isBuildingSnapshot(), new Error().stack.includes('app.ts')));
      stages.addDeserializeCallback((name) => log.push(name), 'deserialize');
      stages.addSerializeCallback((name) => log.push(name), 'serialize');
      //# sourceMappingURL=app.map`,
    'app.map': '{"version": 3, "sources": ["app.ts"], "mappings": "AAAA"}',
    'first.js': 'globalThis.preloaded = "preloaded"',
  },
  ['-r', './first.js', '--enable-source-maps'],
  ['app.js', 'app.map', 'first.js'],
);
assert.strictEqual(staged.stdout, 'true,preloaded,serialize,deserialize false true\n');

const wandering = runWithout(
  {
    'app.js': '\ufeffrequire("./where");',
    'where.js': '\ufeff#!/bin/node\r\nprocess.chdir("/");\r\nconsole.log(__dirname)',
  },
  [],
  ['app.js', 'where.js'],
);
assert.strictEqual(wandering.stdout, `/proc/self/root${wandering.project.folder}\n`);

const parent = createProject({
  'app.js': `if (process.argv.length === 2) require('child_process').fork('child.js'); else console.log('itself');`,
  'child.js': 'console.log("child", Object.keys(process.env).filter((name) => name.startsWith("JSNAP")))',
});
parent.build(['--exe', '-o', 'app']);
assert.strictEqual(parent.spawn(parent.path('app'), []).stdout, 'child []\n');
