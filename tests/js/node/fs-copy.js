'use strict';
const assert = require('node:assert/strict');
const fs = require('node:fs');
const { scratch } = require('./fixtures/scratch.js');

const recursive = true;
const read = (path) => fs.readFileSync(path, 'utf8');

require('../fixtures/complete.js')(async () => {
  for (const copy of [async (...args) => fs.cpSync(...args), fs.promises.cp]) {
    const root = scratch({ 'tree/b.txt': 'b', 'tree/a/c.js': 'c', 'tree/.hidden': '', 'other/kept': 'kept' });
    process.chdir(root);
    const link = (target, name) => (fs.symlinkSync(`${root}/${target}`, name), name);

    fs.utimesSync('tree/a', 1000, 1000);
    await copy('tree', 'x/copy', { recursive, preserveTimestamps: true, filter: (from) => !from.endsWith('.txt') });
    assert.deepEqual(fs.readdirSync('x/copy'), ['.hidden', 'a']);
    assert.equal(fs.statSync('x/copy/a').mtimeMs, 1e6);
    await assert.rejects(copy('tree', 'tree/a/inner', { recursive }), { code: 'ERR_FS_CP_EINVAL' });
    await assert.rejects(copy('tree', 'y', { recursive, force: 'no' }), { code: 'ERR_INVALID_ARG_TYPE' });
    const bothWays = { recursive, dereference: true, verbatimSymlinks: true };
    await assert.rejects(copy('tree', 'y', bothWays), { code: 'ERR_INCOMPATIBLE_OPTION_PAIR' });
    const exclusively = { recursive, force: false, errorOnExist: true };
    await assert.rejects(copy('tree', 'other', exclusively), { code: 'ERR_FS_CP_EEXIST' });

    // A link is replaced, and what it led to stays.
    await copy('tree/b.txt', link('other/kept', 'to-file'));
    assert.deepEqual([fs.lstatSync('to-file').isFile(), read('to-file'), read('other/kept')], [true, 'b', 'kept']);
    await copy(link('tree/a', 'to-a'), link('other', 'to-other'), { recursive });
    assert.equal(fs.readlinkSync('to-other'), `${root}/tree/a`);

    link('tree', 'to-tree');
    await assert.rejects(copy('to-tree', 'to-a', { recursive }), { code: 'ERR_FS_CP_EINVAL' });
    await assert.rejects(copy('to-a', 'to-tree', { recursive }), { code: 'ERR_FS_CP_SYMLINK_TO_SUBDIRECTORY' });
    await assert.rejects(copy('other', 'to-tree', { recursive }), { code: 'ERR_FS_CP_DIR_TO_NON_DIR' });
    assert.deepEqual([fs.readlinkSync('to-a'), fs.readlinkSync('to-tree')], [`${root}/tree/a`, `${root}/tree`]);
  }
  await assert.rejects(fs.promises.cp('tree', 'to-tree/a/inner', { recursive }), { code: 'ERR_FS_CP_EINVAL' });
});
