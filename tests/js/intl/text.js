'use strict';
const assert = require('node:assert/strict');

const segments = (text, granularity) => [...new Intl.Segmenter('en', { granularity }).segment(text)];
const pieces = (text, granularity) => segments(text, granularity).map(({ segment }) => segment);
assert.deepEqual(pieces('a\r\n✔\n'), ['a', '\r\n', '✔', '\n']);
assert.deepEqual(pieces('e\u0301🇩🇪✔\ufe0f'), ['e\u0301', '🇩🇪', '✔\ufe0f']);
assert.deepEqual(pieces('One. Two?', 'sentence'), ['One. ', 'Two?']);
assert.deepEqual(
  segments("can't go", 'word').map(({ isWordLike }) => isWordLike),
  [true, false, true],
);
assert.deepEqual(new Intl.Segmenter().segment('a😀b').containing(2), { segment: '😀', index: 1, input: 'a😀b' });

// These ranges are segmented without ICU, unless another character is there too.
for (const [first, end] of [
  [0, 0x300],
  [0x2010, 0x2060],
  [0x2100, 0x2c00],
]) {
  const text = String.fromCharCode(...Array.from({ length: end - first }, (_, i) => first + i));
  assert.equal(segments(`${text}一`).length, segments(text).length + 1);
}

assert.equal(new Intl.ListFormat('en', { type: 'disjunction' }).format(new Set('abc')), 'a, b, or c');
assert.equal(new Intl.DisplayNames('en', { type: 'language' }).of('de-AT'), 'Austrian German');
assert.equal(new Intl.DisplayNames('en', { type: 'region', fallback: 'none' }).of('QQ'), undefined);

assert.deepEqual(Intl.getCanonicalLocales(['EN-us', 'en-US', 'zh-hant-tw']), ['en-US', 'zh-Hant-TW']);
for (const tag of ['', 'en_US', 'e', 'en-u', 'de-1996-1996'])
  assert.throws(() => Intl.getCanonicalLocales(tag), RangeError);
assert.deepEqual(Intl.Collator.supportedLocalesOf(['zz', 'de-XX']), ['de-XX']);
const locale = new Intl.Locale('zh-TW-u-hc-h12', { numeric: true });
assert.deepEqual([`${locale.maximize()}`, locale.hourCycle, locale.numeric], ['zh-Hant-TW-u-hc-h12-kn', 'h12', true]);
