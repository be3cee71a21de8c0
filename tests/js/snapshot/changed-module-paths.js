// Modes: default
// A module that changes where it looks finds what it would from source, however it was loaded.
'use strict';
const assert = require('node:assert');
const { createProject } = require('./fixtures/project.js');

const project = createProject({
  'app.js': "void require.cache; console.log(require('./finder.js'));",
  'finder.js': "module.paths.unshift(`${__dirname}/lib`); module.exports = require('thing');",
  'lib/thing.js': "module.exports = 'from lib';",
  'node_modules/thing/index.js': "module.exports = 'installed';",
});
project.build();
assert.strictEqual(project.run().stdout, 'from lib\n');
