// An entry whose format is not declared goes through the program's own loader, whatever its text looks like.
// Modes: default
'use strict';
const assert = require('node:assert');
const { createProject } = require('../snapshot/fixtures/project.js');

const project = createProject({
  'register.js': `
    const { readFileSync } = require('node:fs');
    require.extensions['.ts'] = (module, file) =>
      module._compile(readFileSync(file, 'utf8').replace(/import (\\w+) from (.*);/, 'const $1 = require($2);'), file);`,
  'main.ts': `import answer from './answer';\nconsole.log(answer, require.main === module);`,
  'answer.ts': 'module.exports = 42;',
});
assert.strictEqual(project.jsrun(['-r', './register.js', 'main.ts']).stdout, '42 true\n');
