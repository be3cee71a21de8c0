// Modes: default
// What jsrun cannot run goes to Node, with one line that says why.
const assert = require('node:assert');
const fs = require('node:fs');
const { createCachedProject } = require('./fixtures/cached-project.js');
const { assertRefused } = require('./fixtures/project.js');

const project = createCachedProject({
  'app.js': 'console.log("jsrun")',
  'dies.js': 'console.log("begun");\nPromise.resolve().then(() => require("node:inspector").open());',
  'probes.js': 'try {\n  require("node:inspector").open();\n} catch {}\nconsole.log("jsrun");\nprocess.exitCode = 1;',
  'imports.mjs': 'import { open } from "node:inspector";\nconsole.log("begun");\nopen();',
  'npm-cli.js': 'console.log("jsrun")',
  'yarn.js': 'console.log("jsrun")',
});
const assertStays = (args, env) => assert.strictEqual(project.jsnap(args, env).stdout, 'jsrun\n', args.join(' '));
/** Gives the `node` that its children would find. */
function assertHandedOver(args, cause) {
  const { stdout, stderr } = project.jsnap(args);
  assert.match(stderr, /^jsnap: running with Node, since .*\n$/);
  assert.match(stderr, cause);
  const [words, node] = stdout.trimEnd().split('; ');
  assert.strictEqual(words, `Node: ${args.join(' ')}`);
  return node;
}

const died = project.jsnap(['dies.js']);
assert.deepStrictEqual([died.status, died.stdout], [1, 'begun\n']);
assert.match(died.stderr, /inspector\.open is not implemented[^]*jsnap: from now on, this program runs with Node\n$/);
assertHandedOver(['dies.js', 'x'], /inspector\.open is not implemented/);
assert.match(project.list(), /dies\.js \(runs with Node: .*inspector\.open/);
assert.strictEqual(project.jsnap(['dies.js'], { JSNAP_NO_NODE: '1' }).stdout, 'begun\n');

for (let run = 0; run < 2; run++) {
  assertStays(['probes.js']);
  assertHandedOver(['imports.mjs'], /node:inspector/);
}

assert.match(project.jsnap(['app.js'], { NODE_V8_COVERAGE: 'coverage' }).stdout, /^Node: app\.js/);
assert.match(project.jsnap(['node', '--permission', 'app.js']).stdout, /^Node: --permission app\.js/);

for (const line of ['npm-cli.js install x', 'npm-cli.js --prefix here ci', 'yarn.js', 'yarn.js --frozen-lockfile', 'yarn.js add x']) {
  assert.strictEqual(assertHandedOver(line.split(' '), /an install/), project.realNode);
}
assertRefused(project.jsnap(['npm-cli.js', 'i'], { JSNAP_NO_NODE: '1' }), /an install .* JSNAP_NO_NODE/);
project.environment.JSNAP_CACHE = '/proc/none';
for (const line of ['npm-cli.js test install', 'npm-cli.js -s run install', 'yarn.js lint', 'yarn.js --version']) assertStays(line.split(' '));

assert.match(process.versions.node, /^26\./);
const ranges = {
  taken: ['', '*', '>=18', '>= 26.9.1', '^20.19.0 || >=22', '26.x', '~26.4', '>25', '<=26', '20 - 26', '^26.0.0-rc.1', 'latest'],
  excluded: ['20', '^22.1', '~25.9.0', '>=18 <26', '>26', '>= 27', '18 - 24', '^18 || ^20', '24.x', '=22.1.0'],
};
for (const node of [...ranges.taken, ...ranges.excluded]) {
  project.write('package.json', `\ufeff${JSON.stringify({ engines: { node } })}`);
  if (ranges.taken.includes(node)) assertStays(['app.js']);
  else assert.strictEqual(assertHandedOver(['app.js'], /package\.json asks for Node/), project.realNode);
}
assert.strictEqual(project.jsnap(['sh', '-c', 'command -v node']).stdout, `${project.realNode}\n`);
fs.rmSync(project.path('package.json'));
for (const pinned of ['26\n', 'v26.1.0\r\n', 'lts/*', 'node', '# Not 20.\n26', '']) {
  project.write('.nvmrc', pinned);
  assertStays(['app.js']);
}
for (const pinned of ['\ufeffv20.11.1\r\n', '24 # For now.', 'lts/iron\n']) {
  project.write('.nvmrc', pinned);
  assertHandedOver(['app.js'], /\.nvmrc asks for Node/);
}
assertRefused(project.jsnap(['app.js'], { PATH: '/nowhere' }), /\.nvmrc asks for Node lts\/iron, and there is no node/);
