const assert = require('node:assert');
const { execFileSync } = require('node:child_process');
const { once } = require('node:events');
const fs = require('node:fs');
const { pipeline } = require('node:stream/promises');
const { promisify } = require('node:util');
const { scratch } = require('./fixtures/scratch.js');

process.chdir(scratch({ 'folder/one': '1', digits: '0123456789' }));
const outcome = (start) => new Promise((resolve) => start((...args) => resolve(args)));

require('../fixtures/complete.js')(async () => {
  assert.deepStrictEqual(await outcome((done) => fs.readFile('digits', 'utf8', done)), [null, '0123456789']);
  assert.deepStrictEqual(await outcome((done) => fs.writeFile('made', 'x', done)), [null]);
  assert.strictEqual((await outcome((done) => fs.stat('none', done)))[0].code, 'ENOENT');
  assert.throws(() => fs.stat(5, () => {}), { code: 'ERR_INVALID_ARG_TYPE' });
  assert.throws(() => fs.stat('digits'), { code: 'ERR_INVALID_ARG_TYPE' });
  await assert.rejects(fs.promises.stat(5), { code: 'ERR_INVALID_ARG_TYPE' });
  await assert.rejects(fs.promises.readFile('digits', { signal: AbortSignal.abort() }), { name: 'AbortError' });

  const handle = await fs.promises.open('digits', 'r+');
  assert.strictEqual((await handle.write('ab', 2)).bytesWritten, 2);
  const { bytesRead, buffer } = await promisify(fs.read)(handle.fd, Buffer.alloc(4), 0, 4, 1);
  assert.deepStrictEqual([bytesRead, `${buffer}`], [4, '1ab4']);
  assert.strictEqual(await handle.readFile('utf8'), '01ab456789');
  await handle.close();
  await assert.rejects(handle.stat(), { code: 'EBADF' });

  await fs.promises.writeFile('parts', ['a', Buffer.from('b')]);
  assert.strictEqual(await fs.promises.readFile('parts', 'utf8'), 'ab');
  assert.deepStrictEqual(
    (await Array.fromAsync(await fs.promises.opendir('folder'))).map((entry) => entry.name),
    ['one'],
  );

  const output = fs.createWriteStream('slice');
  await pipeline(fs.createReadStream('digits', { start: 2, end: 6, highWaterMark: 2 }), output);
  assert.deepStrictEqual([fs.readFileSync('slice', 'utf8'), output.bytesWritten], ['ab456', 5]);
  assert.strictEqual((await once(fs.createReadStream('none'), 'error'))[0].code, 'ENOENT');

  // Waiting for a pipe leaves timers running.
  execFileSync('mkfifo', ['pipe']);
  setTimeout(() => fs.writeFileSync('pipe', 'late'), 5);
  assert.strictEqual(await fs.promises.readFile('pipe', 'utf8'), 'late');

  const watcher = fs.watch('folder');
  fs.writeFileSync('folder/two', '');
  assert.deepStrictEqual(await once(watcher, 'change'), ['rename', 'two']);
  watcher.close();
});
