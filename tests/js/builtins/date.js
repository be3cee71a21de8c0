'use strict';
const assert = require('node:assert/strict');
const random = require('../fixtures/random.js')(3);

for (let i = 0; i < 300; i++) {
  const date = new Date((random(2e8) - 1e8) * 864e5 + random(864e5));
  assert.equal(Date.parse(date.toISOString()), +date);
  const midnight = new Date(0).setUTCFullYear(date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate());
  assert.equal(midnight, Math.floor(date / 864e5) * 864e5);
}
assert.equal(new Date(-1e14).toUTCString(), 'Thu, 15 Feb -1199 14:13:20 GMT');
assert.equal(new Date(8.64e15).toISOString(), '+275760-09-13T00:00:00.000Z');
assert.deepEqual([Date.UTC(99, -1, 0), Date.UTC(1e9), +new Date(8.64e15 + 1)], [912384000000, NaN, NaN]);

process.env.TZ = 'UTC';
assert.equal(`${new Date(0)}`, 'Thu Jan 01 1970 00:00:00 GMT+0000 (Coordinated Universal Time)');

process.env.TZ = 'Europe/Berlin';
for (const [text, expected] of [
  ['2020-02', '2020-02-01T00:00:00.000Z'],
  ['2020-02-03T04:05', '2020-02-03T03:05:00.000Z'],
  ['2020-02-03T24:00:00.0+01:30', '2020-02-03T22:30:00.000Z'],
  ['2020-02-03 04:05:06.7891', '2020-02-03T03:05:06.789Z'],
  ['2020-2-3', '2020-02-02T23:00:00.000Z'],
  ['2/3/99 12:05 am PST', '1999-02-03T08:05:00.000Z'],
  ['Mon, 3 February 2020 04:05:06 GMT-0130 (a (nested) comment)', '2020-02-03T05:35:06.000Z'],
  ['Feb 30', '2001-03-01T23:00:00.000Z'],
  ['2020-13-01', null],
  ['2020-02-03T04', null],
  ['3 Feb 2020 soon', null],
  ['-000000-01-01T00:00Z', null],
]) {
  assert.equal(new Date(text).toJSON(), expected, text);
}
assert.equal(`${new Date(2020, 6, 1)}`, 'Wed Jul 01 2020 00:00:00 GMT+0200 (Central European Summer Time)');
assert.equal(new Date(2020, 2, 29, 2, 30).toISOString(), '2020-03-29T01:30:00.000Z', 'a skipped hour');
assert.equal(new Date(2020, 9, 25, 2, 30).toISOString(), '2020-10-25T00:30:00.000Z', 'a repeated hour');

const date = new Date(0);
assert.equal(date.getHours(), 1);
process.env.TZ = 'America/St_Johns';
assert.deepEqual([date.getHours(), date.getTimezoneOffset()], [20, 210]);
