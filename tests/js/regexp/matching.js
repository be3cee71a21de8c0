'use strict';
const assert = require('node:assert');

const cases = [
  [/(z)((a+)?(b+)?(c))*/, 'zaacbbbcac', ['zaacbbbcac', 'z', 'ac', 'a', undefined, 'c']],
  [/(a*)*/, 'b', ['', undefined]],
  [/(a*)+/, 'b', ['', '']],
  [/(?=(a+))a*b\1/, 'baaabac', ['aba', 'a']],
  // eslint-disable-next-line no-useless-backreference -- it must stay unset outside the lookahead
  [/(.*?)a(?!(a+)b\2c)\2(.*)/, 'baaabaac', ['baaabaac', 'ba', undefined, 'abaac']],
  [/(?<=(\d+)(\d+))$/, '1053', ['', '1', '053']],
  [/(?<=\1(a))b/, 'aab', ['b', 'a']],
  [/in|instanceof|int/, 'instanceof', ['in']],
  [/\b(?:in|instanceof|int|if|for|do|var|new|try|let)\b/, 'a instanceof b', ['instanceof']],
  [/"(?:[^"\\]|\\.)*"/, 'x = "a\\"b" + "c"', ['"a\\"b"']],
  [/\/\*[^]*?\*\//, '/* a * b */ c */', ['/* a * b */']],
  [/^b+$/m, 'ab\nbb\nb', ['bb']],
  [/\.[jt]s$/, 'a.js.ts', ['.ts']],
  [/a(?i:b)c/, 'aBC aBc', ['aBc']],
  [/(?-i:a)b/i, 'AB aB', ['aB']],
  [/(é)\1/i, 'éÉ', ['éÉ', 'é']],
  [/µ/i, 'Μ', ['Μ']],
  [/\w/i, 'ſ', null],
  [/\w/iu, 'ſ', ['ſ']],
  [/^.$/, '😀', null],
  [/^.$/u, '😀', ['😀']],
  [/\ude00/u, '😀', null],
  [/(.+)(.)/u, '😀😁', ['😀😁', '😀', '😁']],
  [/\p{Script=Greek}+/u, 'abγδe', ['γδ']],
  [/\P{Lu}/iu, 'A', ['A']],
  [/\P{Lu}/iv, 'A', null],
  [/[\p{L}--[a-z]]+/v, 'abÉCd', ['ÉC']],
  [/[\q{a|abc|ab}]/v, 'abcd', ['abc']],
  [/\p{RGI_Emoji}/v, 'a👨‍👩‍👧b', ['👨‍👩‍👧']],
];
// A subject that was cut from UTF-16 text stays UTF-16.
const padding = ' '.repeat(40);
for (const [regExp, text, expected] of cases) {
  for (const subject of [text, `Ā${padding}${text}`.slice(padding.length + 1)]) {
    const match = regExp.exec(subject);
    assert.deepStrictEqual(match && [...match], expected, String(regExp));
  }
}

const date = /(?<year>\d{4})-(?<month>\d\d)|(?<month>\d\d)\/(?<year>\d{4})/d.exec('on 03/2024');
assert.deepStrictEqual(Object.keys(date), ['0', '1', '2', '3', '4', 'index', 'input', 'groups', 'indices']);
assert.deepStrictEqual({ ...date.groups }, { year: '2024', month: '03' });
assert.deepStrictEqual({ ...date.indices.groups }, { year: [6, 10], month: [3, 5] });

const sticky = /a/y;
sticky.lastIndex = 1;
assert.deepStrictEqual([sticky.test('ba'), sticky.lastIndex, sticky.test('ba'), sticky.lastIndex], [true, 2, false, 0]);
assert.throws(() => Object.freeze(/a/g).exec('a'), TypeError);

// More backtracking than the usual stack holds, and more groups than the usual registers.
assert.strictEqual(/^(?:(a)|ab)*c/.exec(`${'a'.repeat(200_000)}c`)[0].length, 200_001);
assert.strictEqual(new RegExp('(a)'.repeat(300)).exec('a'.repeat(300))[300], 'a');

/(b)(c)?(d)/.test('abde');
const legacy = ['$1', '$2', '$4', '$&', '$+', '$`', "$'", '$_'].map((name) => RegExp[name]);
assert.deepStrictEqual(legacy, ['b', '', '', 'bd', 'd', 'a', 'e', 'abde']);

// A character that every match contains is sought first, in subjects of either width.
for (const lead of ['', '\u2323\u{1f600}']) {
  assert.deepStrictEqual(`${lead}a#b c##d`.match(/\w#+[^ ]/g), ['a#b', 'c##d']);
  assert.strictEqual(`${lead}${'x'.repeat(40)}`.search(/\w+#/), -1);
  assert.strictEqual(/(?<=a)\w\w?#/.exec(`${lead}bbbbabb#`).index, lead.length + 5);
  assert.strictEqual(/\w(?:#|!)(?=Q)|z/.test(`${lead}z`), true);
}
assert.strictEqual(/[^a]#/u.exec('aaa\u{1f600}#')[0], '\u{1f600}#');
