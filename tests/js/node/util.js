'use strict';
const assert = require('node:assert/strict');
const util = require('node:util');
const random = require('../fixtures/random.js')(2);

const options = {
  force: { type: 'boolean', short: 'f' },
  out: { type: 'string', short: 'o', multiple: true },
  color: { type: 'boolean', default: true },
  level: { type: 'string', default: '1' },
};
const parse = (...args) => util.parseArgs({ args, options, allowPositionals: true, allowNegative: true });
const { values, positionals } = parse('-foa', '--out=b', '-o', 'c', '--no-color', 'x', '--', '-y');
assert.deepEqual({ ...values }, { force: true, out: ['a', 'b', 'c'], color: false, level: '1' });
assert.deepEqual(positionals, ['x', '-y']);
assert.throws(() => parse('--nope'), { code: 'ERR_PARSE_ARGS_UNKNOWN_OPTION' });
assert.throws(() => parse('-o'), { message: "Option '-o, --out <value>' argument missing" });
assert.throws(() => parse('--out', '--force'), /ambiguous/);

const style = (format, text) => util.styleText(format, text, { validateStream: false });
assert.equal(style(['red', 'bold'], 'a'), '\x1b[31m\x1b[1ma\x1b[22m\x1b[39m');
assert.equal(style('red', `${style('blue', 'a')}b`), '\x1b[31m\x1b[34ma\x1b[31mb\x1b[39m');
assert.throws(() => style('mauve', 'a'), { code: 'ERR_INVALID_ARG_VALUE' });
assert.equal(util.stripVTControlCharacters('\x1b[1;31ma\x1b]8;;http://x\x07b\x1b[?25l'), 'ab');
assert.deepEqual({ ...util.parseEnv('B=1 # note\r\nexport A="x\\ny"\n#C=1\n') }, { A: 'x\ny', B: '1' });
assert.equal(String(new util.MIMEType('Text/HTML; Charset="utf-8"; a="b c"')), 'text/html;charset=utf-8;a="b c"');
assert.equal(util.getSystemErrorName(-2), 'ENOENT');

const kindsOf = (value) =>
  Object.keys(util.types)
    .filter((name) => util.types[name](value))
    .sort();
assert.deepEqual(kindsOf(Buffer.alloc(1)), ['isArrayBufferView', 'isTypedArray', 'isUint8Array']);
assert.deepEqual(
  kindsOf(async function* g() {}),
  ['isAsyncFunction', 'isGeneratorFunction'],
);
assert.deepEqual(kindsOf((function* g() {})()), ['isGeneratorObject']);
assert.deepEqual(kindsOf(Object.setPrototypeOf(new Map(), null)), ['isMap']);
assert.deepEqual(kindsOf(Object.create(Error.prototype)), []);
assert.deepEqual(kindsOf(Promise.resolve()), ['isPromise']);

// An edit script holds both of its inputs.
const word = () => Array.from({ length: 1 + random(9) }, () => 'abc'[random(3)]).join('');
for (let round = 0; round < 40; round++) {
  const [first, second] = [`${word()}1`, `${word()}2`];
  const without = (change) =>
    util
      .diff(first, second)
      .filter((edit) => edit[0] !== change)
      .map((edit) => edit[1])
      .join('');
  assert.deepEqual([without(-1), without(1)], [first, second]);
}

require('../fixtures/complete.js')(async () => {
  assert.equal(await util.promisify((n, callback) => callback(null, n + 1))(1), 2);
  await assert.rejects(
    util.promisify((callback) => callback(new Error('no'))),
    /no/,
  );
  const error = await new Promise((resolve) => util.callbackify(() => Promise.reject(null))(resolve));
  assert.equal(error.code, 'ERR_FALSY_VALUE_REJECTION');
});

assert.throws(() => util.diff(['1', 2], ['1']), { code: 'ERR_INVALID_ARG_TYPE', message: /"actual\[1\]"/ });
