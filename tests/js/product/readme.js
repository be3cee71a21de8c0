// Modes: default
// The README's commands: installs from a fresh clone, which is then removed, and speeds up a tool from npm.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { createProject, statisticsOf } = require('../snapshot/fixtures/project.js');
const { root, run, blocksOf } = require('./fixtures/checkout.js');

// An unpacked archive of the sources has nothing to clone.
if (!fs.existsSync(path.join(root, '.git'))) process.exit(77);

const [install, use, ...others] = blocksOf('README.md', 'sh');
assert.deepStrictEqual(others, []);

const home = createProject({ 'empty/.keep': '' });
run(['git', 'clone', '--quiet', `file://${root}`, 'clone'], home.folder);
const installing = { HOME: home.folder, CCACHE_DIR: run(['ccache', '--get-config', 'cache_dir']).stdout.trim() };
const PATH = run(['bash', '--norc', '-ec', `${install}\necho "$PATH" >&2`], home.path('clone'), installing).stderr.trimEnd().split('\n').at(-1);
fs.rmSync(home.path('clone'), { recursive: true });
assert.strictEqual(run(['sh', '-c', 'command -v jsrun'], '/', { PATH }).stdout, `${home.path('.local/bin/jsrun')}\n`);

const folder = home.path('empty');
const { stdout } = run(['bash', '--norc', '-ec', `${use}\njsnap --wait\njsnap --list`], folder, { PATH, JSNAP_CACHE: home.path('cache'), npm_config_prefer_offline: 'true' });
assert.match(stdout, /snapshot .* ms[^]*source .* ms[^]*node .* ms[^]*markdown-it\.mjs \(warm/);
assert.doesNotMatch(stdout, /prints something else/);
const input = 'node_modules/argparse/README.md';
assert.match(String(home.read('empty/page.html')), /^<h1>argparse<\/h1>/);
assert.strictEqual(String(home.read('empty/page.html')), run(['node', 'node_modules/.bin/markdown-it', input], folder).stdout);
const statistics = statisticsOf(run(['./md.jsnap', input], folder, { PATH, JSRUN_OPTIONS: '--stats' }));
assert.strictEqual(statistics.mode, 'snapshot');
assert.ok(statistics.snapshot_functions > 50);
