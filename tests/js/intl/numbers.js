'use strict';
const assert = require('node:assert/strict');

for (const [value, locale, options, expected] of [
  [-1234567, 'en-US', undefined, '-1,234,567'],
  [-0, 'en', undefined, '-0'],
  [1234.5678, 'de', undefined, '1.234,568'],
  [12345678901234567890n, 'en-IN', undefined, '1,23,45,67,89,01,23,45,67,890'],
  [-5.5, 'en', { style: 'currency', currency: 'jpy', currencySign: 'accounting' }, '(¥6)'],
  [0.256, 'en', { style: 'percent', signDisplay: 'exceptZero' }, '+26%'],
  [50, 'en', { style: 'unit', unit: 'kilometer-per-hour', unitDisplay: 'long' }, '50 kilometers per hour'],
  [1250000, 'en', { notation: 'compact' }, '1.3M'],
  [
    1.274,
    'en',
    { minimumFractionDigits: 2, maximumFractionDigits: 2, roundingIncrement: 5, minimumIntegerDigits: 2 },
    '01.25',
  ],
  [12, 'en-u-nu-thai', { useGrouping: false }, '๑๒'],
]) {
  assert.equal(value.toLocaleString(locale, options), expected);
}

const english = new Intl.NumberFormat('en');
assert.equal(english.format('9007199254740993.5'), '9,007,199,254,740,993.5');
assert.equal(english.formatRange(3, 5), '3–5');
assert.equal(
  english
    .formatToParts(-1234.5)
    .map((part) => part.type)
    .join(),
  'minusSign,integer,group,integer,decimal,fraction',
);
assert.throws(() => Intl.NumberFormat('en', { style: 'currency' }), TypeError);
assert.throws(() => Intl.NumberFormat('en', { maximumFractionDigits: 101 }), RangeError);

const ordinals = new Intl.PluralRules('en', { type: 'ordinal' });
assert.deepEqual(
  [1, 22, 3, 11].map((n) => ordinals.select(n)),
  ['one', 'two', 'few', 'other'],
);
assert.equal(new Intl.PluralRules('en', { minimumFractionDigits: 1 }).select(1), 'other');
