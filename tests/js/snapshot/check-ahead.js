// Modes: default
// A program of many modules has its files checked ahead of their loads, and still sees a change that it has heard of.
const assert = require('node:assert');
const { createProject } = require('./fixtures/project.js');

const COUNT = 400;
const indices = Array.from({ length: COUNT }, (_, index) => index);
const project = createProject({
  ...Object.fromEntries(indices.map((index) => [`m${index}.js`, 'module.exports = 1'])),
  // The descriptor is open long before, so that only the write tells of the change.
  'app.js': `const fs = require('fs');
    const [changed, how] = [Number(process.argv[2]), process.argv[3]];
    const file = how === 'write' && fs.openSync('m' + changed + '.js', 'r+');
    const loads = [${indices.map((index) => `() => require('./m${index}.js')`)}];
    let sum = 0;
    for (const [index, load] of loads.entries()) {
      if (index === changed - 3 && how === 'write') fs.writeSync(file, '2', 17);
      if (index === changed - 3 && how === 'child') require('child_process').execSync('echo module.exports = 2 > m' + changed + '.js');
      sum += load();
    }
    console.log(sum);`,
});
project.build(['-q']);
const env = { JSNAP_CACHE: createProject({}).folder };
// A stamp is recorded only of a file that is no longer young.
Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 100);
for (let run = 0; run < 2; run++) assert.strictEqual(project.run([], env).stdout, `${COUNT}\n`);
for (let round = 1; round <= 10; round++) {
  const { stdout } = project.run([`${30 * round}`, round % 5 === 0 ? 'child' : 'write'], env);
  assert.strictEqual(stdout, `${COUNT + round}\n`);
}
