// Modes: default
// A constant that machine code stores in an object of the snapshot outlives that code.
const assert = require('node:assert');
const { createProject } = require('./fixtures/project.js');

const project = createProject({
  'app.js': `
    const holders = Array.from({ length: 200 }, () => ({ value: 0 }));
    const optimize = process.argv.length > 0 && new Function('f', '%OptimizeFunctionOnNextCall(f)');
    holders.forEach((holder, n) => {
      const store = new Function('holder', \`holder.value = "text \${n}"\`);
      store({ value: 0 });
      optimize(store);
      store(holder);
    });
    for (let n = 0; n < 20000; n++) {
      globalThis.garbage = ['over', n].join('');
    }
    console.log(holders.filter(({ value }, n) => value === 'text ' + n).length);`,
});
project.build();
const { stdout, stderr } = project.jsrun(['--allow-natives-syntax', '--stress=gc', '--require-snapshot', 'app.jsnap']);
assert.strictEqual(stdout + stderr, '200\n');
