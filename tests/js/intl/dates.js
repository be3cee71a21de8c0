'use strict';
const assert = require('node:assert/strict');

const date = new Date('2020-07-04T00:05:06.789Z');
for (const [locale, options, expected] of [
  ['en-US', {}, '7/4/2020, 12:05:06 AM'],
  ['de', { dateStyle: 'full' }, 'Samstag, 4. Juli 2020'],
  ['en', { timeStyle: 'short', hour12: false }, '00:05'],
  ['en', { hour: 'numeric', minute: 'numeric', hourCycle: 'h24' }, '24:05'],
  ['en', { hour: 'numeric', timeZone: 'america/new_york', timeZoneName: 'short' }, '8 PM EDT'],
  ['en-GB', { timeStyle: 'short', timeZone: '+05:30' }, '05:35'],
  ['en-CA', { dateStyle: 'short' }, '2020-07-04'],
  ['en-CA', { year: 'numeric', month: '2-digit', day: '2-digit' }, '2020-07-04'],
  ['en', { hour: 'numeric', dayPeriod: 'long', timeZone: 'Asia/Tokyo' }, '9 in the morning'],
  ['ja-u-ca-japanese', { era: 'long', year: 'numeric' }, '令和2年'],
]) {
  assert.equal(date.toLocaleString(locale, { timeZone: 'UTC', ...options }), expected);
}

const format = new Intl.DateTimeFormat('en', { month: 'short', day: '2-digit', timeZone: 'Etc/UTC' });
assert.deepEqual(format.formatToParts(date), [
  { type: 'month', value: 'Jul' },
  { type: 'literal', value: ' ' },
  { type: 'day', value: '04' },
]);
assert.equal(format.format(new Date('1000-03-01')), 'Mar 01');
assert.equal(format.formatRange(date, +date + 1), 'Jul 04');
assert.deepEqual(format.resolvedOptions(), {
  locale: 'en',
  calendar: 'gregory',
  numberingSystem: 'latn',
  timeZone: 'UTC',
  month: 'short',
  day: '2-digit',
});
assert.throws(() => Intl.DateTimeFormat('en', { timeZone: 'Mars/Olympus' }), RangeError);

process.env.TZ = 'Asia/Tokyo';
assert.equal(Intl.DateTimeFormat().resolvedOptions().timeZone, 'Asia/Tokyo');
assert.equal(date.toLocaleTimeString('en-GB'), '09:05:06');

const relative = new Intl.RelativeTimeFormat('en', { numeric: 'auto' });
assert.deepEqual([relative.format(-1, 'day'), relative.format(1000, 'hours')], ['yesterday', 'in 1,000 hours']);
