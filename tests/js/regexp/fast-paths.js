// A plain RegExp takes short cuts that one of a subclass does not. Both must give the same.
'use strict';
const assert = require('node:assert');

class Generic extends RegExp {}
const operations = [
  (text, regExp) => text.match(regExp),
  (text, regExp) => text.search(regExp),
  (text, regExp) => text.split(regExp),
  (text, regExp) => text.split(regExp, 2),
  (text, regExp) => regExp.test(text),
  (text, regExp) => text.replace(regExp, ''),
  (text, regExp) => text.replace(regExp, "[$$|$&|$`|$'|$0|$1|$01|$10|$2|$<n>|$<x>|$<|$]"),
  (text, regExp) => text.replace(regExp, (...args) => JSON.stringify(args)),
];
for (const source of ['', 'a', 'a*', '(a)|(?<n>b)', '(?=b)', '$', '(a)(b)?(.)?(.)?']) {
  for (const flags of ['', 'g', 'y', 'gy', 'gu']) {
    for (const text of ['', 'aabca', 'b😀a']) {
      for (const operation of operations) {
        const [plain, generic] = [RegExp, Generic].map((Kind) => {
          const regExp = Object.assign(new Kind(source, flags), { lastIndex: 1 });
          return JSON.stringify([operation(text, regExp), regExp.lastIndex]);
        });
        assert.strictEqual(plain, generic, `/${source}/${flags} ${text} ${operation}`);
      }
    }
  }
}

const long = 'x'.repeat(300);
assert.strictEqual(`${long}a${long}a${long}`.replace(/a/g, '$&$&'), `${long}aa${long}aa${long}`);
assert.strictEqual(`${long}a${long}a${long}`.replace(/a/g, ''), long.repeat(3));
assert.strictEqual('abc'.replace(/(?<n>b)/, "[$$|$&|$`|$'|$0|$1|$10|$2|$<n>|$<x>]"), 'a[$|b|a|c|$0|b|b0|$2|b|]c');
assert.deepStrictEqual('a1b22'.split(/(\d)+/), ['a', '1', 'b', '2', '']);
assert.deepStrictEqual(
  Array.from('a😀'.matchAll(/(?:)/gu), (match) => match.index),
  [0, 1, 3],
);

// The short cuts end when a program replaces what they skip.
const own = Object.assign(/a/, { exec: () => null });
assert.strictEqual('a'.replace(own, 'b'), 'a');
const { exec } = RegExp.prototype;
RegExp.prototype.exec = () => null;
const results = [/a/.test('a'), 'a'.replace(/a/, 'b'), 'a'.match(/a/), 'a'.search(/a/), 'bab'.split(/a/)];
RegExp.prototype.exec = exec;
assert.deepStrictEqual(results, [false, 'a', null, -1, ['bab']]);
