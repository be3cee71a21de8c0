// Modes: default
// TypeScript and module hooks give the same from source, from a snapshot, and from a snapshot without its files.
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject } = require('./fixtures/project.js');

function checkEverywhere(files, expected) {
  const project = createProject(files);
  const [entry] = Object.keys(files);
  const output = ({ stdout, stderr }) => stdout + stderr;
  assert.strictEqual(output(project.jsrun([entry])), expected);
  assert.strictEqual(output(project.aot(['build', entry, '--quiet', '-o', 'app.jsnap'])), '');
  assert.strictEqual(output(project.jsrun(['app.jsnap'])), expected);
  assert.strictEqual(output(project.aot(['build', entry, '--quiet', '--sealed', '-o', 'app.jsnap'])), '');
  for (const name of Object.keys(files)) fs.rmSync(project.path(name));
  assert.strictEqual(output(project.jsrun(['app.jsnap'])), expected);
}

const typed = {
  'twice.mts': 'export type Count = number; export const twice = <T extends Count>(value: T): Count => value * 2;',
  'seven.cts': 'const seven: number = 7; exports.seven = seven!;',
};
const imports = `import { twice, type Count } from './twice.mts'; import { seven } from './seven.cts'; console.log(twice(seven as Count));`;
const requires = `interface Unused {} console.log(require('./twice.mts').twice<number>(require('./seven.cts').seven));`;
for (const entry of [{ 'app.ts': imports }, { 'app.mts': imports }, { 'app.ts': requires }, { 'app.cts': requires }]) {
  checkEverywhere({ ...entry, ...typed }, '14\n');
}

const refused = createProject({ 'app.ts': 'let a: 1;\n  enum E {}' });
assert.match(refused.jsrun(['app.ts']).stderr, /^\/.*app\.ts:2:3\n {2}enum E {}\n {2}\^\n\nSyntaxError \[ERR_UNSUPPORTED_TYPESCRIPT_SYNTAX]/);
assert.match(refused.aot(['build', 'app.ts']).stderr, /^jsc-aot: app\.ts:2:3: SyntaxError/);

const words = { 'word.js': 'module.exports = "plain"', 'word.mjs': 'export default "plain"' };
const shout = `(loaded) => (loaded.source ? { ...loaded, source: String(loaded.source).replace('plain', 'HOOKED') } : loaded)`;
checkEverywhere(
  {
    'app.js': `require('module').registerHooks({ load: (url, context, next) => (${shout})(next(url, context)) });
      import('./word.mjs').then((word) => console.log(word.default, require('./word.js')));`,
    ...words,
  },
  'HOOKED HOOKED\n',
);

const hooks = `export const load = (url, context, next) => next(url, context).then(${shout});`;
checkEverywhere(
  {
    'app.js': `process.noDeprecation = true;
      require('module').register(${JSON.stringify(`data:text/javascript,${encodeURIComponent(hooks)}`)});
      import('./word.mjs').then((word) => console.log(word.default));`,
    ...words,
  },
  'HOOKED\n',
);
