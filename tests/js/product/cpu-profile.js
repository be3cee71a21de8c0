// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const { createProject, assertRefused } = require('../snapshot/fixtures/project.js');

// Recursion keeps `busy` from vanishing into its caller, and the other work makes and drops functions.
const project = createProject({
  'app.js': `const until = (ms) => { const end = Date.now() + ms; return () => Date.now() < end; };
function busy(n) { return n < 2 ? n : busy(n - 1) + busy(n - 2); }
function outer() { for (const going = until(150); going(); ) busy(22); }
process.chdir('/');
outer();
for (let i = 0; i < 200; i++) new Function('n', 'return new Array(n).fill(' + i + ').map(String).length')(500);
globalThis.gc?.();
const asleep = Date.now();
setTimeout(() => { console.log(Date.now() - asleep >= 49); process.exit(4); }, 50);`,
  'jsnap.json': '{"train": [{"status": 4}]}',
  'deep.js': 'function deep() { deep(); }\nfor (let i = 0; i < 300; i++) try { deep(); } catch {}',
});
project.build(['--config', 'jsnap.json']);

function checkShape({ nodes, samples, timeDeltas, startTime, endTime }) {
  const ids = nodes.map((node) => node.id);
  assert.strictEqual(nodes[0].callFrame.functionName, '(root)');
  assert.deepStrictEqual(nodes.flatMap((node) => node.children).sort((a, b) => a - b), ids.slice(1));
  for (const node of nodes) assert.strictEqual(node.hitCount, samples.filter((id) => id === node.id).length);
  assert.strictEqual(timeDeltas.length, samples.length);
  assert.ok(timeDeltas.every((delta) => delta >= 0));
  assert.ok(startTime + timeDeltas.reduce((sum, delta) => sum + delta, 0) <= endTime);
}

for (const words of [['--no-opt', '--expose-gc', 'app.js'], ['--stress=deopt', 'app.js'], ['app.js'], ['app.jsnap']]) {
  const { status, stdout, stderr } = project.jsrun(['--cpu-prof', '--cpu-prof-name=p.cpuprofile', ...words]);
  assert.deepStrictEqual([status, stdout, stderr], [4, 'true\n', '']);
  const profile = JSON.parse(project.read('p.cpuprofile'));
  checkShape(profile);
  const named = (name) => profile.nodes.filter((node) => node.callFrame.functionName === name);
  const hits = (name) => named(name).reduce((sum, node) => sum + node.hitCount, 0);
  assert.ok(hits('busy') > hits('outer') && hits('(idle)') > 0, words.join(' '));
  assert.ok(named('outer').some(({ children }) => named('busy').some(({ id }) => children.includes(id))));
  assert.match(named('busy')[0].callFrame.url, /app\.js$/);
  assert.strictEqual(named('busy')[0].callFrame.lineNumber, 1);
}

const both = project.jsrun(['--cpu-prof', '--cpu-prof-interval=50', '--stats', 'deep.js']);
assert.strictEqual(JSON.parse(both.stderr).mode, 'source');
checkShape(JSON.parse(project.read(fs.readdirSync(project.folder).find((name) => /^CPU\..*\.cpuprofile$/.test(name)))));
assertRefused(project.jsrun(['--cpu-prof', '--cpu-prof-name=no/such/folder', 'app.js']), /cannot write no\/such/);
assertRefused(project.jsrun(['--cpu-prof-name=p', 'app.js']), /requires --cpu-prof/);
