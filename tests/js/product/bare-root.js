// Modes: default
// The .tar.gz and an executable work in a root that holds only glibc 2.34. scripts/test installs that where it can.
const assert = require('node:assert');
const { spawnSync } = require('node:child_process');
const fs = require('node:fs');
const path = require('node:path');
const { bin, createProject } = require('../snapshot/fixtures/project.js');
const { run } = require('./fixtures/checkout.js');

const SKIPPED = 77;
const glibc = path.join(bin, '../glibc-2.34/x86_64-conda-linux-gnu/sysroot/lib64');
const unshare = ['unshare', '--map-root-user', '--mount'];
if (!fs.existsSync(glibc) || spawnSync(unshare[0], [...unshare.slice(1), 'true']).status !== 0) process.exit(SKIPPED);

const project = createProject({
  'root/proc/.keep': '',
  'root/dev/.keep': '',
  'root/tmp/.keep': '',
  'root/app.js': `
    const zlib = require('node:zlib');
    const noon = new Date('2025-07-01T12:00:00Z');
    console.log(String(noon), noon.toLocaleTimeString('de'), Temporal.Now.timeZoneId(), new URL('http://faß.de').host);
    console.log(require('node:crypto').createHash('sha3-224').update('').digest('hex').slice(0, 8));
    console.log(String(zlib.brotliDecompressSync(zlib.brotliCompressSync('there and back'))), 3n ** 50n);
    let sum = 0;
    for (let i = 0; i < 1e7; i++) sum += i % 3;
    console.log(sum);`,
});
const expected = `Tue Jul 01 2025 06:00:00 GMT-0600 (Central Standard Time) 06:00:00 America/Mexico_City xn--fa-hia.de
6b4e0342
there and back 717897987691852588770249n
9999999
`;
for (const name of ['ld-linux-x86-64.so.2', 'libc.so.6', 'libm.so.6']) {
  fs.cpSync(path.join(glibc, name), project.path(`root/lib64/${name}`));
}
run(['cpack', '--config', path.join(bin, '../CPackConfig.cmake'), '-G', 'TGZ', '-B', 'packed'], project.folder);
const [archive] = fs.globSync(project.path('packed/*.tar.gz'));
run(['tar', 'xf', archive, '--strip-components=1', '-C', 'root'], project.folder);

const ENTER = 'mount --rbind /proc root/proc && mount --rbind /dev root/dev && exec unshare --root root "$@"';
const inRoot = (...words) =>
  spawnSync(unshare[0], [...unshare.slice(1), 'sh', '-c', ENTER, 'sh', ...words], {
    cwd: project.folder,
    encoding: 'utf8',
    env: { PATH: '/usr/bin:/bin', TZ: 'America/Mexico_City' },
  });
function assertOutput({ status, stdout, stderr }, wanted) {
  assert.deepStrictEqual([status, stdout], [0, wanted], stderr);
}

assertOutput(inRoot('/bin/jsrun', 'app.js'), expected);
assertOutput(inRoot('/bin/jsc-aot', 'build', 'app.js', '--exe', '--train', ''), '');
// The options' parser reports this by a C++ exception, which needs the unwinder.
assert.match(inRoot('/bin/jsrun', '--max-heap=much').stderr, /^jsrun: .*much/);
for (const folder of ['bin', 'lib']) fs.rmSync(project.path(`root/${folder}`), { recursive: true });
assertOutput(inRoot('/app'), expected);
