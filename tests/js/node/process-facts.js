// What process, os and v8 say of the process, and the ways to change it.
// Modes: default
const assert = require('assert');
const { spawnSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const v8 = require('v8');
const vm = require('vm');

const run = (code) => spawnSync(process.execPath, ['--no-warnings', '-e', code], { encoding: 'utf8' }).stdout;

const report = process.report.getReport();
assert.match(report.header.glibcVersionRuntime, /^2\.\d+$/);
assert(report.sharedObjects.some((name) => name.includes('libc.so')));
assert.strictEqual(report.userLimits.open_files.soft, report.userLimits.open_files.hard);

const [script] = process.argv.slice(1);
process.title = 'renamed';
assert.match(fs.readFileSync('/proc/self/cmdline', 'latin1'), /^renamed\0/);
assert.strictEqual(process.argv[1], script);

assert.throws(() => process.setuid('nobody has this name'), { code: 'ERR_UNKNOWN_CREDENTIAL' });
process.setegid(process.getegid());
assert.throws(() => os.getPriority(-1), { name: 'SystemError', code: 'ERR_SYSTEM_ERROR' });
assert.throws(() => process.cpuUsage({ user: -1, system: 0 }), RangeError);
// The kernel divides each total between the two by sampling, so only the sums compare.
const busy = ({ user, system }) => user + system;
assert(busy(process.threadCpuUsage()) <= busy(process.cpuUsage()) + 2);

assert.strictEqual(run('process.execve("/bin/echo", ["echo", "replaced"])'), 'replaced\n');
assert.strictEqual(run('process.finalization.register(process, (_, event) => console.log(event))'), 'exit\n');
assert.strictEqual(run('process.addUncaughtExceptionCaptureCallback((e) => !console.log(e)); throw 1'), '1\n');

const before = v8.getHeapStatistics();
const context = vm.createContext({ list: new Array(1e5).fill(1) });
const after = v8.getHeapStatistics();
assert(after.number_of_native_contexts > before.number_of_native_contexts && context.list);
assert(after.total_allocated_bytes >= before.total_allocated_bytes + 4e5);

assert.throws(
  () => new vm.Script('\nlet = = 1', { filename: 'settings.js' }),
  (error) => error.stack.startsWith('settings.js:2\nlet = = 1\n'),
);

const allowed = process.allowedNodeEnvironmentFlags;
assert.deepStrictEqual(
  ['--no_warnings', 'r', '--max-old-space-size=9', 'require', 'reporter'].map((flag) => allowed.has(flag)),
  [true, true, true, true, false],
);

v8.setFlagsFromString('--expose-gc');
assert.strictEqual(typeof vm.runInNewContext('gc'), 'function');
