'use strict';
const assert = require('node:assert/strict');
const random = require('../fixtures/random.js')(1);

// ASCII is compared without ICU. A soft hyphen, which collation ignores, sends the same text through ICU.
const ASCII = Array.from({ length: 128 }, (_, code) => String.fromCharCode(code));
const text = () =>
  Array.from({ length: random(5) }, () => (random(4) ? 'aAbB0019-'[random(9)] : ASCII[random(128)])).join('');
const check = ({ compare }, a, b) => assert.equal(compare(a, b), compare(`${a}\xad`, b), JSON.stringify([a, b]));

for (const locale of [
  'en-US', 'de', 'es', 'fr-CA', 'id', 'it', 'ja', 'ko', 'nl', 'pl', 'pt-BR', 'ru', 'sv', 'uk', 'zh', 'zh-TW',
]) {
  const collator = new Intl.Collator(locale);
  ASCII.toSorted(collator.compare).reduce((previous, next) => (check(collator, previous, next), next));
}
for (const options of [
  {},
  { numeric: true },
  { caseFirst: 'upper' },
  { sensitivity: 'base', numeric: true },
  { sensitivity: 'case' },
]) {
  const collator = new Intl.Collator('en', options);
  for (let i = 0; i < 300; i++) check(collator, text(), text());
}

const sorted = (locale, options) =>
  ['z', 'ä', 'ch', 'd', 'a10', 'A9'].sort((a, b) => a.localeCompare(b, locale, options)).join(' ');
assert.equal(sorted('en'), 'ä a10 A9 ch d z');
assert.equal(sorted('en', { numeric: true }), 'ä A9 a10 ch d z');
assert.equal(sorted('sv-u-kn'), 'A9 a10 ch d z ä');
assert.equal(sorted('cs'), 'ä a10 A9 d ch z');
assert.equal('\u212b'.localeCompare('A\u030a', 'en'), 0);
assert.equal(new Intl.Collator('da').resolvedOptions().caseFirst, 'upper');
assert.deepEqual(['i'.toLocaleUpperCase('tr'), 'I'.toLocaleLowerCase('en')], ['İ', 'i']);
