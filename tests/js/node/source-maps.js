// Modes: default
const assert = require('node:assert');
const { run, scratch } = require('./fixtures/scratch.js');

const cwd = scratch({
  'out/app.js': 'throw new Error("mapped");\n//# sourceMappingURL=app.js.map\n',
  'out/app.js.map': { version: 3, sources: ['../app.ts'], names: [], mappings: 'AAIE,MAAM' },
});
assert.ok(run(['--enable-source-maps', 'out/app.js'], { cwd }).stderr.includes(`(${cwd}/app.ts:5:9)`));
assert.ok(run(['out/app.js'], { cwd }).stderr.includes(`${cwd}/out/app.js:1:7`));
