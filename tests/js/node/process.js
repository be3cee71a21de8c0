const assert = require('node:assert');
const os = require('node:os');
const { inspect } = require('node:util');

assert.strictEqual(structuredClone(process.argv).length, 2);
process.env.JSNAP_TEST_NUMBER = 5;
assert.strictEqual(structuredClone(process.env).JSNAP_TEST_NUMBER, '5');
assert.strictEqual(process.env.JSNAP_TEST_NUMBER, '5');
assert.strictEqual({ ...process.env }.JSNAP_TEST_NUMBER, '5');
assert.match(inspect(process.env), /JSNAP_TEST_NUMBER: '5'/);
Object.create(process.env).JSNAP_TEST_NUMBER = 6;
assert.strictEqual(process.env.JSNAP_TEST_NUMBER, '5');
delete process.env.JSNAP_TEST_NUMBER;
assert.ok(!('JSNAP_TEST_NUMBER' in process.env) && !Object.keys(process.env).includes('JSNAP_TEST_NUMBER'));

// Names and values are C strings in UTF-8.
process.env['JSNAP_TEST_CUT\0name'] = 'kept\ud800\0lost';
process.env['\0'] = 'nameless';
assert.deepStrictEqual(
  [process.env.JSNAP_TEST_CUT, process.env['JSNAP_TEST_CUT\0other'], process.env['\0']],
  ['kept\ufffd', 'kept\ufffd', undefined],
);
assert.ok(Object.keys(process.env).includes('JSNAP_TEST_CUT'));
delete process.env['JSNAP_TEST_CUT\0'];
assert.strictEqual(process.env.JSNAP_TEST_CUT, undefined);

assert.deepStrictEqual(process.argv, [process.execPath, __filename]);
assert.strictEqual(Object.prototype.toString.call(process), '[object process]');
assert.strictEqual(process.send, undefined);
assert.throws(() => (process.exitCode = 'x'), { code: 'ERR_INVALID_ARG_TYPE' });
assert.throws(() => process.chdir('/no such folder'), { code: 'ENOENT' });

assert.strictEqual(navigator.platform, 'Linux x86_64');

const mask = process.umask(0o027);
assert.strictEqual(process.umask(mask), 0o027);

process.env.TZ = 'Asia/Tokyo';
assert.strictEqual(new Date(0).getHours(), 9);
process.env.TMPDIR = '/scratch/';
assert.strictEqual(os.tmpdir(), '/scratch');
assert.deepStrictEqual(
  [os.constants.signals.SIGTERM, os.constants.errno.ECANCELED, os.constants.errno.ELOOP],
  [15, 125, 40],
);
