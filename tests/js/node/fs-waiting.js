// File operations that must wait leave the event loop free, and give what the brief ones give.
// Modes: default
const assert = require('assert');
const { execFileSync } = require('child_process');
const { once } = require('events');
const fs = require('fs');
const { tmpdir } = require('os');
const { text } = require('stream/consumers');

const { O_NONBLOCK, O_RDWR } = fs.constants;
const folder = fs.mkdtempSync(`${tmpdir()}/jsnap-`);
const at = (name) => `${folder}/${name}`;

async function main() {
  execFileSync('mkfifo', [at('pipe')]);
  const idle = fs.openSync(at('pipe'), O_RDWR | O_NONBLOCK);
  assert.throws(() => fs.readSync(idle, Buffer.alloc(1)), { code: 'EAGAIN' });
  fs.closeSync(idle);

  // More than a pipe holds, with both of its ends in this process.
  const long = 'é'.repeat(100_000);
  const [read] = await Promise.all([fs.promises.readFile(at('pipe'), 'utf8'), fs.promises.writeFile(at('pipe'), long)]);
  assert.strictEqual(read, long);
  fs.createWriteStream(at('pipe')).end(long);
  assert.strictEqual(await text(fs.createReadStream(at('pipe'))), long);

  for (const size of [0, 1, 4 << 20, (4 << 20) + 1]) {
    const bytes = Buffer.alloc(size, 'abc');
    await fs.promises.writeFile(at('file'), bytes, { flush: size === 1 });
    await fs.promises.copyFile(at('file'), at('copy'));
    assert(bytes.equals(await fs.promises.readFile(at('copy'))));
    assert.strictEqual(await fs.promises.readFile(at('copy'), 'utf8'), bytes.toString());
  }

  const handle = await fs.promises.open(at('copy'));
  const [{ bytesRead }] = await Promise.all([handle.read(Buffer.alloc(5 << 20)), handle.close()]);
  assert.strictEqual(bytesRead, (4 << 20) + 1);

  const controller = new AbortController();
  const writing = fs.promises.writeFile(at('called-off'), 'text', { signal: controller.signal });
  controller.abort();
  await assert.rejects(writing, { name: 'AbortError' });

  fs.mkdirSync(at('tree/deep'), { recursive: true });
  fs.writeFileSync(Buffer.from(at('tree/deep/caf\xe9'), 'latin1'), '');
  fs.cpSync(at('tree'), at('twin'), { recursive: true });
  assert.deepStrictEqual(fs.readdirSync(at('twin/deep'), 'hex'), ['636166e9']);

  const { path, fd } = fs.mkstempSync(at('log'));
  const log = new fs.Utf8Stream({ fd, minLength: 8 });
  for (const word of ['one ', 'twö ', 'three']) log.write(word);
  log.end();
  await once(log, 'close');
  assert.strictEqual(fs.readFileSync(path, 'utf8'), 'one twö three');

  await fs.promises.rm(folder, { recursive: true });
  assert(!fs.existsSync(folder));
  process.exitCode = 0;
}

process.exitCode = 1;
main();
