const assert = require('node:assert');
const path = require('node:path');

const table = (flavour, rows) => {
  for (const [name, ...args] of rows) {
    const expected = args.pop();
    assert.deepStrictEqual(flavour[name](...args), expected, `${name}(${JSON.stringify(args)})`);
  }
};

table(path, [
  ['normalize', '', '.'],
  ['normalize', './', './'],
  ['normalize', '/../a//b/./c/..', '/a/b'],
  ['normalize', '../../a/../../b/', '../../../b/'],
  ['normalize', 'é/😀/../.../x', 'é/.../x'],
  ['normalize', 'a/..', '.'],
  ['join', '', '', '.'],
  ['join', '/', '/a', '', 'b/', '/a/b/'],
  ['resolve', 'x', '/a', '', '../b/', '/b'],
  ['resolve', 'x', `${process.cwd()}/x`.replace('//', '/')],
  ['relative', '/a/bc', '/a/b', '../b'],
  ['relative', '/a/b/c', '/', '../../..'],
  ['relative', '/', '/a', 'a'],
  ['relative', '/a/', '/a', ''],
  ['dirname', '/a', '/'],
  ['dirname', '//a', '//'],
  ['dirname', 'a//b//', 'a/'],
  ['dirname', 'a', '.'],
  ['dirname', '///', '/'],
  ['basename', '/a/b.js/', '.js', 'b'],
  ['basename', '/a/.js', '.js', '.js'],
  ['extname', '.rc', ''],
  ['extname', 'a.b/c', ''],
  ['extname', 'a.', '.'],
  ['extname', '..', ''],
  ['extname', '..a', '.a'],
  ['parse', '/a/b.c.d/', { root: '/', dir: '/a', base: 'b.c.d', ext: '.d', name: 'b.c' }],
  ['parse', './a', { root: '', dir: '.', base: 'a', ext: '', name: 'a' }],
  ['format', { root: '/', name: 'a', ext: 'b' }, '/a.b'],
  ['matchesGlob', 'a/b/c.js', '**/*.{js,ts}', true],
  ['matchesGlob', 'a/.b/c.js', '**/*.js', false],
  ['matchesGlob', 'ab1', '@(ab|cd)[0-9]', true],
  ['matchesGlob', 'ab', '@(a|+(b|a))', true],
  ['matchesGlob', 'a.js', '!(a|b).js', false],
  ['matchesGlob', '.a', '@(.a|b)', true],
  ['matchesGlob', '.a', '[.]a', true],
  ['matchesGlob', 'f07', 'f{01..10..3}', true],
  ['matchesGlob', 'f08', 'f{01..10..3}', false],
  ['matchesGlob', 'b2', '{c..a}{3..1}', true],
  ['matchesGlob', 'a', '{a,{b}}', true],
  ['matchesGlob', 'é7', '[[:alpha:]][![:upper:]]', true],
  ['matchesGlob', 'a', '[z-a]', false],
  ['matchesGlob', 'a[]', 'a[]', true],
  ['matchesGlob', 'a/../b', 'c/../b', true],
  ['matchesGlob', 'a/b', 'a\\*', true],
]);

table(path.win32, [
  ['normalize', 'C:/a//b/../c/', 'C:\\a\\c\\'],
  ['normalize', '//host/share', '\\\\host\\share\\'],
  ['join', 'a', '..', '..', 'b', '..\\b'],
  ['resolve', 'C:\\a', 'D:\\b', 'c', 'D:\\b\\c'],
  ['resolve', 'C:\\a', '\\b', 'C:\\b'],
  ['relative', 'C:\\a\\B', 'c:\\A\\c', '..\\c'],
  ['relative', 'C:\\a', 'D:\\a', 'D:\\a'],
  ['isAbsolute', 'C:a', false],
  ['isAbsolute', '/a', true],
  ['dirname', '\\\\?\\C:\\a', '\\\\?\\C:\\'],
  ['dirname', 'C:\\a', 'C:\\'],
  ['basename', 'C:a.txt', 'a.txt'],
  ['parse', 'C:\\a\\b.c', { root: 'C:\\', dir: 'C:\\a', base: 'b.c', ext: '.c', name: 'b' }],
]);

assert.throws(() => path.join('a', 1), { code: 'ERR_INVALID_ARG_TYPE' });

// Whatever the paths, going from one by their relative path arrives at the other.
const random = require('../fixtures/random.js')(7);
const pick = (items) => items[random(items.length)];
const randomPath = () =>
  `/${Array.from({ length: pick([0, 1, 3, 6]) }, () => pick(['a', 'ab', '.', '..', '', 'λ'])).join('/')}`;
for (let round = 0; round < 200; round++) {
  const [from, to] = [randomPath(), randomPath()];
  assert.strictEqual(path.resolve(from, path.relative(from, to)), path.resolve(to));
  assert.strictEqual(path.normalize(path.normalize(from)), path.normalize(from));
}
