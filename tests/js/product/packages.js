// Modes: default
// Each package does the main job away from the build tree.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { createProject, statisticsOf } = require('../snapshot/fixtures/project.js');
const { root, run, blocksOf } = require('./fixtures/checkout.js');

const project = createProject({
  'app.js': `
    const fibonacci = (n) => (n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2));
    console.log(fibonacci(Number(process.argv[2])));
    const loaded = require('node:fs').readFileSync('/proc/self/maps', 'utf8');
    if (loaded.includes(${JSON.stringify(`${root}/build/`)})) throw new Error('the build tree is in use');`,
  'parent.js': `require('node:child_process').spawnSync('node', ['--stats', 'app.js', '20'], { stdio: 'inherit' });`,
  'package.json': '{"private": true}',
  'sample.md': '# One\n# Two\n',
  'src/cli.ts': `
    import { readFileSync } from 'node:fs';
    const count = (text: string): number => text.split('#').length - 1;
    console.log(count(readFileSync(process.argv[2], 'utf8')));`,
  'build.mjs': blocksOf('docs/shipping.md', 'js')[0],
});
const { folder } = project;
const packages = run([path.join(root, 'scripts/package'), 'packages'], folder).stdout.trim().split('\n');
const packageFor = (ending) => packages.find((file) => file.endsWith(ending));

function doTheJob(prefix, env) {
  run([...prefix, 'jsc-aot', 'build', 'app.js', '--train', '15'], folder, env);
  const trained = run([...prefix, 'jsrun', '--stats', 'app.jsnap', '20'], folder, env);
  assert.strictEqual(trained.stdout, '6765\n');
  assert.strictEqual(statisticsOf(trained).mode, 'snapshot');
  assert.ok(statisticsOf(trained).snapshot_functions > 0);
  assert.ok(statisticsOf(run([...prefix, 'jsrun', '--stats', '--stress=opt', 'app.js', '15'], folder, env)).jit_functions > 0);
  run([...prefix, 'jsc-aot', 'build', 'app.js', '--exe'], folder, env);
  assert.strictEqual(run(['./app', '10'], folder, { PATH: '' }).stdout, '55\n');
  const cached = { ...env, JSNAP_CACHE: project.path('cache') };
  for (const words of [['--clear'], ['app.js', '15'], ['--wait']]) run([...prefix, 'jsnap', ...words], folder, cached);
  const asChild = run([...prefix, 'jsnap', 'parent.js'], folder, cached);
  assert.deepStrictEqual([asChild.stdout, statisticsOf(asChild).mode], ['6765\n', 'snapshot']);
  run([...prefix, 'jsnap', '--wait'], folder, cached);
  for (const made of ['app', 'app.jsnap']) fs.rmSync(project.path(made));
}

assert.match(run(['dpkg-deb', '--field', packageFor('.deb')]).stdout, /^Package: jsnap$[^]*^Architecture: amd64$|^Architecture: amd64$[^]*^Package: jsnap$/m);
run(['dpkg-deb', '--extract', packageFor('.deb'), 'deb'], folder);
doTheJob([], { PATH: project.path('deb/usr/bin') });
assert.ok(fs.existsSync(project.path('deb/usr/share/doc/jsnap/docs/command-line.md')));

fs.mkdirSync(project.path('any plácé'));
run(['tar', 'xf', packageFor('.tar.gz'), '--strip-components=1', '-C', 'any plácé'], folder);
doTheJob([], { PATH: project.path('any plácé/bin') });

run(['npm', 'install', '--offline', '--save-dev', packageFor('.tgz')], folder);
doTheJob(['npx', '--no', '--']);

// The package's own `node` is a program and no link, and must not be taken for the real one.
const handedOver = run(['node_modules/.bin/jsnap', 'node', '-p', 'process.execPath'], folder, { NODE_V8_COVERAGE: 'coverage' });
assert.doesNotMatch(handedOver.stdout, /jsnap\/node/);

// The manual's example of the plug-in. Its launcher finds jsrun in node_modules.
fs.symlinkSync(path.join(root, 'node_modules/esbuild'), project.path('node_modules/esbuild'));
run(['node', 'build.mjs'], folder);
const launched = run(['dist/cli', 'sample.md'], folder, { PATH: '', JSRUN_OPTIONS: '--stats' });
assert.deepStrictEqual([launched.stdout, statisticsOf(launched).mode], ['2\n', 'snapshot']);
fs.rmSync(project.path('sample.md'));
assert.throws(() => run(['node', 'build.mjs'], folder), /Build failed[^]*the training run "sample.md" exited/);

project.write('src/one.js', 'import("./late.js").then((late) => console.log(late.answer));');
project.write('src/late.js', 'export const answer = 42;');
project.write('split.cjs', `
  require('esbuild').build({ entryPoints: ['src/one.js'], bundle: true, splitting: true, format: 'esm', outdir: 'split',
    outExtension: { '.js': '.mjs' }, sourcemap: true, plugins: [require('jsnap/esbuild').jsnap()] });`);
run(['node', 'split.cjs'], folder);
assert.deepStrictEqual(fs.globSync('*.jsnap', { cwd: project.path('split') }), ['one.jsnap']);
assert.strictEqual(run(['node_modules/.bin/jsrun', 'split/one.jsnap'], folder).stdout, '42\n');
