const assert = require('node:assert');
const fs = require('node:fs');
const { pathToFileURL } = require('node:url');
const { scratch } = require('./fixtures/scratch.js');

process.chdir(scratch({ 'tree/b.txt': 'b', 'tree/a/c.js': 'c', 'tree/.hidden': '' }));

fs.writeFileSync('text', '\ufeffé😀\r\n');
fs.appendFileSync(pathToFileURL('text'), '41', 'hex');
assert.strictEqual(fs.readFileSync('text', 'utf8'), '\ufeffé😀\r\nA');
assert.strictEqual(fs.readFileSync(Buffer.from('text'), { encoding: 'hex' }), 'efbbbfc3a9f09f98800d0a41');
assert.ok(Buffer.isBuffer(fs.readFileSync('text')));
assert.match(fs.readFileSync('/proc/self/status', 'utf8'), /^Name:/);

const fd = fs.openSync('data', 'w+', 0o600);
assert.strictEqual(fs.writeSync(fd, 'héllo'), 6);
assert.strictEqual(fs.writeSync(fd, Buffer.from('xyz'), 1, 1, 0), 1);
assert.strictEqual(fs.writevSync(fd, [Buffer.from('a'), Buffer.from('b')]), 2);
const into = Buffer.alloc(6, '.');
assert.strictEqual(fs.readSync(fd, into, { offset: 1, length: 4, position: 4 }), 4);
assert.strictEqual(`${into}`, '.loab.');
assert.throws(() => fs.readSync(fd, into, 4, 4), { code: 'ERR_OUT_OF_RANGE' });
fs.ftruncateSync(fd, 1);
fs.futimesSync(fd, 1.5, new Date(2001));
const stats = fs.fstatSync(fd);
assert.deepStrictEqual(
  [stats.size, stats.mode & 0o777, stats.isFile(), stats.atimeMs, +stats.mtime],
  [1, 0o600, true, 1500, 2001],
);
assert.strictEqual(fs.statSync('data', { bigint: true }).atimeNs, 1_500_000_000n);
fs.closeSync(fd);
assert.throws(() => fs.closeSync(fd), { code: 'EBADF', message: 'EBADF: bad file descriptor, close' });

assert.throws(() => fs.readFileSync('none'), {
  message: "ENOENT: no such file or directory, open 'none'",
  errno: -2,
  syscall: 'open',
  path: 'none',
});
assert.throws(() => fs.readFileSync('tree'), { code: 'EISDIR' });
assert.throws(() => fs.renameSync('none', 'other'), { code: 'ENOENT', dest: 'other' });
assert.throws(() => fs.writeFileSync('text', 'x', { flag: 'wx' }), { code: 'EEXIST' });
assert.throws(() => fs.writeFileSync('text', 5), { code: 'ERR_INVALID_ARG_TYPE' });
assert.throws(() => fs.unlinkSync('text\0.bak'), { code: 'ERR_INVALID_ARG_VALUE' });
assert.strictEqual(fs.statSync('text').size, 12);
assert.strictEqual(fs.statSync('none', { throwIfNoEntry: false }), undefined);
assert.deepStrictEqual([fs.existsSync('text'), fs.existsSync('none')], [true, false]);

assert.match(fs.mkdirSync('x/y/z', { recursive: true }), /(^|\/)x$/);
assert.strictEqual(fs.mkdirSync('x/y', { recursive: true }), undefined);
assert.throws(() => fs.mkdirSync('text', { recursive: true }), { code: 'EEXIST' });
assert.throws(() => fs.mkdirSync('text/a/b', { recursive: true }), { code: 'ENOTDIR' });

assert.deepStrictEqual(fs.readdirSync('tree'), ['.hidden', 'a', 'b.txt']);
assert.deepStrictEqual(fs.readdirSync('tree', { recursive: true }).sort(), ['.hidden', 'a', 'a/c.js', 'b.txt']);
const entries = fs.readdirSync('tree', { withFileTypes: true });
assert.deepStrictEqual([entries[1].name, entries[1].parentPath, entries[1].isDirectory()], ['a', 'tree', true]);
assert.deepStrictEqual(fs.readdirSync('tree/a', { recursive: true, encoding: 'buffer' }), [Buffer.from('c.js')]);

// Removing a tree removes its links, and not what they lead to.
fs.symlinkSync('../tree', 'x/link');
assert.deepStrictEqual([fs.readlinkSync('x/link'), fs.realpathSync('x/link')], ['../tree', `${process.cwd()}/tree`]);
fs.writeFileSync(Buffer.from('x/\xff', 'latin1'), '');
assert.throws(() => fs.rmSync('x'), { code: 'ERR_FS_EISDIR' });
assert.throws(() => fs.rmdirSync('x', { recursive: true }), { code: 'ERR_INVALID_ARG_VALUE' });
fs.rmSync('x', { recursive: true });
assert.deepStrictEqual([fs.existsSync('x'), fs.existsSync('tree/b.txt')], [false, true]);
