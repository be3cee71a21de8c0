// Modes: default
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { root } = require('./fixtures/checkout.js');

const read = (page) => fs.readFileSync(path.join(root, page), 'utf8');
const manual = fs.globSync('docs/**/*.md', { cwd: root });
for (const page of manual) assert.ok(read('README.md').includes(`(${page})`), `the README does not list ${page}`);
for (const page of ['README.md', 'CHANGELOG.md', 'samples/README.md', ...manual]) {
  for (const [, target] of read(page).matchAll(/\]\(([\w./-]+)[\w#-]*\)/g))
    assert.ok(fs.existsSync(path.join(root, path.dirname(page), target)), `${page} links to ${target}`);
}
