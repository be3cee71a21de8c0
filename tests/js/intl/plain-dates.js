// The usual formats come from a table. With a calendar in the tag, all come from ICU.
const assert = require('node:assert');

const LOCALES = 'en en-US en-GB en-CA de de-CH fr fr-CA es pt-BR it nl sv fi pl ru uk tr ja ko zh zh-TW vi hi he ar-EG fa th my bn haw'.split(' ');
const OPTIONS = [
  {},
  { hour: 'numeric', minute: 'numeric', second: 'numeric' },
  { hour: '2-digit', minute: '2-digit' },
  { year: '2-digit', month: 'short', weekday: 'short' },
  { year: 'numeric', month: 'long', day: 'numeric' },
  { era: 'short', year: 'numeric', month: '2-digit', day: '2-digit', hour: '2-digit', minute: '2-digit', second: '2-digit', hour12: false },
  { weekday: 'long', year: 'numeric', month: 'long', day: 'numeric', hour: 'numeric', minute: 'numeric', timeZoneName: 'long' },
  { timeZoneName: 'longOffset' },
  { timeStyle: 'full' },
  ...['full', 'long', 'medium', 'short'].flatMap((style) => [{ dateStyle: style }, { dateStyle: style, timeStyle: 'medium' }]),
];
let seed = 11;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
for (const locale of LOCALES) {
  const { calendar } = new Intl.DateTimeFormat(locale).resolvedOptions();
  for (const asked of OPTIONS) {
    const options = { ...asked, timeZone: ['UTC', 'Asia/Kathmandu', 'America/New_York', '-03:30'][below(4)] };
    const time = (below(2e9) - 1e9) * [4e3, 7e4][below(2)];
    const parts = new Intl.DateTimeFormat(`${locale}-u-ca-${calendar}`, options).formatToParts(time);
    assert.deepStrictEqual(new Intl.DateTimeFormat(locale, options).formatToParts(time), parts);
    const expected = parts.map(({ value }) => value).join('');
    assert.strictEqual(new Intl.DateTimeFormat(locale, options).format(time), expected, `${locale} ${JSON.stringify(options)} ${time}`);
  }
}

for (const [index, timeZone] of Intl.supportedValuesOf('timeZone').entries()) {
  const locale = LOCALES[index % LOCALES.length];
  const { calendar } = new Intl.DateTimeFormat(locale).resolvedOptions();
  const options = { timeZone, timeZoneName: 'long' };
  const time = 1.6e12 + below(3e8) * 1e3;
  const expected = new Intl.DateTimeFormat(`${locale}-u-ca-${calendar}`, options).format(time);
  assert.strictEqual(new Intl.DateTimeFormat(locale, options).format(time), expected, `${locale} ${timeZone} ${time}`);
}
