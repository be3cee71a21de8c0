'use strict';
const assert = require('node:assert/strict');
const punycode = require('node:punycode');
const querystring = require('node:querystring');
const url = require('node:url');
const random = require('../fixtures/random.js')(4);

const PARSED = [
  [" HTTP://u s@EX.com:80\\a/./b/%2e%2E/c d?e'#f` ", undefined, 'http://u%20s@ex.com/a/c%20d?e%27#f%60'],
  ['https://0x7f.1:8', undefined, 'https://127.0.0.1:8/'],
  ['http://[1:0:0:2:0:0:1.2.3.4]', undefined, 'http://[1::2:0:0:102:304]/'],
  ['http://Bücher.de', undefined, 'http://xn--bcher-kva.de/'],
  ['../../../x', 'file:///C:/a/b', 'file:///C:/x'],
  ['//localhost/a', 'file:///b', 'file:///a'],
  ['?q', 'http://h/a?b#c', 'http://h/a?q'],
  ['#f', 'node:fs', 'node:fs#f'],
  ['..//x', 'foo:/a/b', 'foo:/.//x'],
  ['x', 'node:fs', undefined],
  ['http://h:65536', undefined, undefined],
  ['http://1.2.3.256', undefined, undefined],
  ['http://a b', undefined, undefined],
];
for (const [input, base, href] of PARSED) assert.equal(URL.parse(input, base)?.href, href);
assert.throws(() => new URL('x'), { code: 'ERR_INVALID_URL', input: 'x' });

const edited = Object.assign(new URL('http://h/?b=1&a=2+%C3%A9'), {
  port: '443',
  protocol: 'https',
  pathname: 'x?',
  hash: 'y',
});
edited.searchParams.append('c', '&');
edited.searchParams.sort();
assert.equal(edited.href, 'https://h/x%3F?a=2+%C3%A9&b=1&c=%26#y');
edited.search = 'z';
assert.deepEqual([...edited.searchParams], [['z', '']]);

assert.equal(url.pathToFileURL('/a b/../c#d?%\\/').href, 'file:///c%23d%3F%25%5C/');
assert.equal(url.fileURLToPath('file:///a/./b%20c?d'), '/a/b c');
assert.throws(() => url.fileURLToPath('file:///a%2Fb'), { code: 'ERR_INVALID_FILE_URL_PATH' });
assert.throws(() => url.fileURLToPath('http://h/'), { code: 'ERR_INVALID_URL_SCHEME' });
const windows = { windows: true };
for (const [path, href] of [
  ['C:\\a b#\\', 'file:///C:/a%20b%23/'],
  ['\\\\é\\share\\a', 'file://xn--9ca/share/a'],
]) {
  assert.equal(url.pathToFileURL(path, windows).href, href);
  assert.equal(url.fileURLToPath(href, windows), path);
}
assert.equal(url.pathToFileURL('\\\\?\\UNC\\h\\s', windows).href, 'file://h/s');
assert.throws(() => url.fileURLToPath('file:///a', windows), { code: 'ERR_INVALID_FILE_URL_PATH' });
assert.equal(url.domainToUnicode('xn--bcher-kva.de'), 'bücher.de');

const { auth, host, pathname, query } = url.parse('http://u%40:p@H:8/a b?x=1&x=2', true);
assert.deepEqual([auth, host, pathname, query.x], ['u@:p', 'h:8', '/a%20b', ['1', '2']]);
assert.equal(
  url.format({ protocol: 'http', hostname: '::1', pathname: 'a', query: { b: ' ' } }),
  'http://[::1]/a?b=%20',
);
assert.equal(url.resolve('http://h/a/b?q', '../../c'), 'http://h/c');
assert.equal(url.resolve('css/main.css', '../../img/a.png'), '../img/a.png');
assert.equal(url.parse('http://a\x7fb/').host, 'a\x7fb');
assert.equal(url.parse('HTTP:a/b').host, 'a');
assert.throws(() => url.parse('http://[::\0]'), { code: 'ERR_INVALID_URL' });
for (const [base, relative, href] of [
  ['/a/../b', '#c', '/b#c'],
  ['/a/../b', '', '/a/../b'],
  ['git+ssh://h:80/a', '/b', 'git+ssh:///b'],
  ['foo://h/a/b', '../c', 'foo://h/c'],
  ['mailto:a@h?x', 'b@g', 'mailto:b@g'],
  ['http://h/', 'ws:a///b', 'ws://a//b'],
]) {
  assert.equal(url.resolve(base, relative), href);
}
assert.equal(url.format(new URL('http://h/?a#b'), { search: null, fragment: false }), 'http://h/?a');
assert.deepEqual({ ...querystring.parse('a=1+2&b&&a=%zz') }, { a: ['1 2', '%zz'], b: '' });
assert.equal(punycode.encode('mañana😀'), 'maana-pta41090g');

// Serialising loses nothing, for paths, queries, labels and whole URLs.
const PIECES = ['a', 'é', '😀', ' ', '%', '#', '?', '\\', '&', '=', '+', '\n', '|', '~'];
for (let round = 0; round < 60; round++) {
  const text = `x${Array.from({ length: random(6) }, () => PIECES[random(PIECES.length)]).join('')}`;
  assert.equal(url.fileURLToPath(url.pathToFileURL(`/${text}`).href), `/${text}`);
  assert.equal(new URLSearchParams(`${new URLSearchParams({ [text]: text })}`).get(text), text);
  assert.equal(querystring.parse(querystring.stringify({ key: text })).key, text);
  assert.equal(punycode.decode(punycode.encode(text)), text);
  const { href } = new URL(text, 'http://h/');
  assert.equal(new URL(href).href, href);
}
