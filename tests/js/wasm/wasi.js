// Modes: default
// A guest's calls, made here from JavaScript.
const assert = require('node:assert');
const fs = require('node:fs');
const { WASI } = require('node:wasi');
const { scratch } = require('../node/fixtures/scratch.js');
const { encode } = require('./fixtures/assembler.js');

const [EBADF, ENOENT, EOVERFLOW, ENOTCAPABLE] = [8, 44, 61, 76];
const [FOLDER, CREATE, READ_SEEK_WRITE] = [3, 1, 0b1000110n];
const [RESULT, VECTOR, TEXT] = [0, 16, 64];

const outer = scratch({ 'inner/a.txt': 'hello', 'secret.txt': 'no' });
fs.symlinkSync('../secret.txt', `${outer}/inner/link`);
const wasi = new WASI({ version: 'preview1', args: ['a', 'bé'], preopens: { '/box': `${outer}/inner` } });
const memory = new WebAssembly.Memory({ initial: 1 });
const calls = wasi.wasiImport;
const bytes = Buffer.from(memory.buffer);
assert.throws(() => calls.args_sizes_get(0, 4), { code: 'ERR_WASI_NOT_STARTED' });
wasi.initialize({ exports: { memory } });

assert.deepStrictEqual([calls.args_sizes_get(0, 4), bytes.readUInt32LE(0), bytes.readUInt32LE(4)], [0, 2, 6]);
assert.strictEqual(calls.args_sizes_get(65535, 0), EOVERFLOW);

const open = (path, how = 0) => calls.path_open(FOLDER, 1, TEXT, bytes.write(path, TEXT), how, READ_SEEK_WRITE, 0n, 0, RESULT);
assert.deepStrictEqual(['absent', '../secret.txt', 'link'].map((path) => open(path)), [ENOENT, ENOTCAPABLE, ENOTCAPABLE]);
assert.strictEqual(open('b.txt', CREATE), 0);
const file = bytes.readUInt32LE(RESULT);
bytes.writeUInt32LE(TEXT, VECTOR);
bytes.writeUInt32LE(bytes.write('abcd', TEXT), VECTOR + 4);
assert.deepStrictEqual([calls.fd_write(file, VECTOR, 1, RESULT), calls.fd_seek(file, -2n, 1, RESULT), calls.fd_write(file, VECTOR, 1, RESULT)], [0, 0, 0]);
assert.deepStrictEqual([calls.fd_pread(file, VECTOR, 1, 1n, RESULT), bytes.toString('utf8', TEXT, TEXT + 4)], [0, 'babc']);
assert.deepStrictEqual([calls.fd_close(file), calls.fd_close(file)], [0, EBADF]);
assert.strictEqual(fs.readFileSync(`${outer}/inner/b.txt`, 'utf8'), 'ababcd');

const command = new WASI({ version: 'preview1' });
const exiting = encode({
  imports: [{ from: 'wasi_snapshot_preview1', name: 'proc_exit', type: 'i:' }],
  memories: [{ name: 'memory', initial: 1 }],
  functions: [{ name: '_start', type: ':', code: 'i32.const 3 call 0 unreachable' }],
});
assert.strictEqual(command.start(new WebAssembly.Instance(new WebAssembly.Module(exiting), command.getImportObject())), 3);
