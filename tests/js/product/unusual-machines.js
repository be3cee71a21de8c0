// Modes: default
// An old processor, a sandbox, a container's limits, a copied zone file, and a terminal left raw by a fatal error.
const assert = require('node:assert');
const fs = require('node:fs');
const path = require('node:path');
const { bin, createProject, assertRefused } = require('../snapshot/fixtures/project.js');
const { onTerminal } = require('./fixtures/checkout.js');

const jsrun = path.join(bin, 'jsrun');
const project = createProject({
  'five': '12345',
  'exhaust.js': 'process.stdin.setRawMode(true); for (const kept = []; ; ) kept.push(new Array(1e5).fill(0));',
  'crash.js': 'process.stdin.setRawMode(true); process.kill(process.pid, "SIGSEGV"); setTimeout(() => {}, 5000);',
});

for (const program of ['jsrun', 'jsc-aot']) {
  assertRefused(project.spawn('qemu-x86_64', ['-cpu', 'core2duo', path.join(bin, program), '--version']), /lacks x86-64-v2/);
}

for (const error of ['EPERM', 'ENOSYS', 'EINVAL', 'EOPNOTSUPP']) {
  const code = 'const { size, ino, mode, mtimeMs } = fs.statSync("five"); [size, ino, mode, mtimeMs].join()';
  const { stdout, stderr } = project.spawn('strace', ['-f', '-e', 'trace=statx', '-e', `inject=statx:error=${error}`, jsrun, '-p', code]);
  const { ino, mode, mtimeMs } = fs.statSync(project.path('five'));
  assert.match(stderr, /INJECTED/);
  assert.strictEqual(stdout, `${[5, ino, mode, mtimeMs]}\n`, stderr);
}

// A worker starts on another core and then has them all, also where that is refused.
for (const fault of [[], ['-e', 'inject=sched_setaffinity:error=EACCES']]) {
  const inWorker = 'console.log(require("os").availableParallelism())';
  const code = `new worker_threads.Worker(${JSON.stringify(inWorker)}, { eval: true })`;
  const { stdout, stderr } = project.spawn('strace', ['-f', '-e', 'trace=sched_setaffinity', ...fault, jsrun, '-e', code]);
  assert.strictEqual(stdout, `${require('node:os').availableParallelism()}\n`, stderr);
}

for (const command of ['--max-heap=64 exhaust.js', 'crash.js']) {
  assert.match(onTerminal(`ulimit -c 0; ${jsrun} ${command}; stty -a`, project.folder), /\sicanon\s[^]*\secho\s/);
}

// The smallest zone file: one type, 5 hours and 45 minutes ahead of UTC, and no changes.
const zoneFile = Buffer.alloc(54);
zoneFile.write('TZif');
[1, 4, 20700].forEach((number, i) => zoneFile.writeInt32BE(number, 36 + 4 * i));
zoneFile.write('NPT', 50);
project.write('copied-zone', zoneFile);
fs.symlinkSync('/absent/zoneinfo/Africa/Cairo', project.path('linked-zone'));
const zoneFor = (name) => project.jsrun(['-p', 'Temporal.Now.timeZoneId()'], { TZ: project.path(name) }).stdout;
assert.deepStrictEqual(['copied-zone', 'linked-zone'].map(zoneFor), ['Asia/Katmandu\n', 'Africa/Cairo\n']);

/** Runs jsrun with these files as the control groups, and as its place among them. */
function limitsWith(name, membership, files) {
  project.write(`${name}/membership`, membership);
  for (const [file, text] of Object.entries(files)) project.write(`${name}/groups/${file}`, `${text}\n`);
  const mount = `mount --bind ${name}/groups /sys/fs/cgroup && mount --bind ${name}/membership /proc/$$/cgroup`;
  const code = '[os.availableParallelism(), process.constrainedMemory(), process.availableMemory()].join()';
  return project.spawn('unshare', ['--map-root-user', '--mount', 'sh', '-c', `${mount} && exec ${jsrun} -p '${code}'`]).stdout;
}
if (project.spawn('unshare', ['--map-root-user', '--mount', 'true']).status === 0) {
  const unified = { 'a/cpu.max': '50000 100000', 'a/b/cpu.max': 'max 100000', 'a/memory.max': 9e6, 'a/memory.current': 2e6, 'a/b/memory.max': 'max' };
  assert.strictEqual(limitsWith('two', '0::/a/b\n', unified), '1,9000000,7000000\n');
  const separate = { 'cpu/cpu.cfs_quota_us': 150000, 'cpu/cpu.cfs_period_us': 100000, 'memory/memory.limit_in_bytes': 8e6, 'memory/memory.usage_in_bytes': 3e6 };
  assert.strictEqual(limitsWith('one', '4:memory:/docker/x\n3:cpu,cpuacct:/docker/x\n', separate), '1,8000000,5000000\n');
}
