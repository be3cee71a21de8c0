'use strict';
const assert = require('node:assert');

const errors = [
  ['(', '', 'Unterminated group'],
  [')', '', "Unmatched ')'"],
  ['*', '', 'Nothing to repeat'],
  ['a**', '', 'Nothing to repeat'],
  ['^*', '', 'Nothing to repeat'],
  ['{1}', '', 'Nothing to repeat'],
  ['a{2,1}', '', 'numbers out of order in {} quantifier'],
  ['a{1', 'u', 'Incomplete quantifier'],
  [']', 'u', 'Lone quantifier brackets'],
  ['\\', '', '\\ at end of pattern'],
  ['\\-', 'u', 'Invalid escape'],
  ['\\1', 'u', 'Invalid escape'],
  ['\\u{110000}', 'u', 'Invalid Unicode escape'],
  ['\\01', 'u', 'Invalid decimal escape'],
  ['[a', '', 'Unterminated character class'],
  ['[b-a]', '', 'Range out of order in character class'],
  ['[\\d-a]', 'u', 'Invalid character class'],
  ['[a&&b--c]', 'v', 'Invalid set operation in character class'],
  ['[(]', 'v', 'Invalid character in character class'],
  ['[^\\q{ab}]', 'v', 'Negated character class may contain strings'],
  ['\\p{letter}', 'u', 'Invalid property name'],
  ['\\p{RGI_Emoji}', 'u', 'Invalid property name'],
  ['[\\p{Script=Klingon}]', 'u', 'Invalid property name in character class'],
  ['(?x)', '', 'Invalid group'],
  ['(?ii:a)', '', 'Repeated flag in flag group'],
  ['(?-:a)', '', 'Invalid flag group'],
  ['(?<1>a)', '', 'Invalid capture group name'],
  ['(?<a>.)(?<a>.)', '', 'Duplicate capture group name'],
  ['(?:(?<a>.)|b)(?:(?<a>.)|c)', '', 'Duplicate capture group name'],
  ['(?<a>.)\\k<b>', '', 'Invalid named capture referenced'],
  ['(?<a>.)\\k', '', 'Invalid named reference'],
];
for (const [source, flags, reason] of errors) {
  const message = `Invalid regular expression: /${source}/${flags}: ${reason}`;
  assert.throws(() => new RegExp(source, flags), { name: 'SyntaxError', message });
}
for (const flags of ['gg', 'uv', 'x']) {
  assert.throws(() => new RegExp('a', flags), { message: `Invalid flags supplied to RegExp constructor '${flags}'` });
}

for (const source of ['a'.repeat(1_000_001), `${'(?='.repeat(100_000)}${')'.repeat(100_000)}`]) {
  assert.throws(() => new RegExp(source).test('a'), SyntaxError);
}

// Annex B reads what would be an error as text.
const lenient = [
  ['a{1', 'a{1'],
  [']}', ']}'],
  ['\\c', '\\c'],
  ['[\\c_]', '\x1f'],
  ['\\8', '8'],
  ['\\101', 'A'],
  ['\\400', ' 0'],
  ['\\u{2}', 'uu'],
  ['\\k<a>', 'k<a>'],
  ['\\p{L}', 'p{L}'],
  ['[\\d-a]+', '1-a'],
  ['(?=a)*a', 'a'],
];
for (const [source, text] of lenient) assert.strictEqual(new RegExp(source).exec(text)[0], text, source);

assert.strictEqual(new RegExp('').source, '(?:)');
assert.strictEqual(new RegExp('a/[/]\\/\n\\\n').source, 'a\\/[/]\\/\\n\\n');
assert.strictEqual(String(new RegExp('a', 'yvsmigd')), '/a/dgimsvy');
assert.strictEqual(RegExp.escape('a.b-c\n\u2028😀\ud800'), '\\x61\\.b\\x2dc\\n\\u2028😀\\ud800');
