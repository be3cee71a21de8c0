// Temporal, and where it meets Date and Intl.
const assert = require('node:assert');

// Nothing here may depend on what a program has done to these before its first use of Temporal.
const { DateTimeFormat, DurationFormat } = Intl;
const RealDate = Date;
globalThis.Date = undefined;
Intl.DateTimeFormat = undefined;

const zoned = Temporal.ZonedDateTime.from('2024-03-10T01:30[America/New_York]');
assert.strictEqual(Object.getOwnPropertyDescriptor(globalThis, 'Temporal').enumerable, false);
assert.ok(Math.abs(Temporal.Now.instant().epochMilliseconds - RealDate.now()) < 60_000);
assert.strictEqual(`${zoned.add({ hours: 1 })}`, '2024-03-10T03:30:00-04:00[America/New_York]');
assert.strictEqual(zoned.hoursInDay, 23);
assert.throws(() => zoned.with({ hour: 2 }, { disambiguation: 'reject' }), RangeError);
const repeated = Temporal.PlainDateTime.from('2024-11-03T01:30');
const offsets = ['earlier', 'later'].map((disambiguation) => repeated.toZonedDateTime('America/New_York', { disambiguation }).offset);
assert.deepStrictEqual(offsets, ['-04:00', '-05:00']);
assert.strictEqual(zoned.withTimeZone('Asia/Tokyo').getTimeZoneTransition('next'), null);
assert.strictEqual(zoned.withTimeZone('Etc/GMT+1').offset, '-01:00');
assert.ok(zoned.withTimeZone('asia/calcutta').equals(zoned.withTimeZone('Asia/Kolkata')));
for (const zone of ['PST', 'Mars/Olympus']) assert.throws(() => zoned.withTimeZone(zone), RangeError);
assert.strictEqual(`${new RealDate(5).toTemporalInstant()}`, '1970-01-01T00:00:00.005Z');

const day = Temporal.PlainDate.from('2024-02-29');
assert.deepStrictEqual([day.withCalendar('hebrew').monthCode, day.withCalendar('chinese').day], ['M05L', 20]);
assert.strictEqual(zoned.toLocaleString('en'), '3/10/2024, 1:30:00 AM EST');
assert.strictEqual(new DateTimeFormat('de', { timeZone: 'Pacific/Apia' }).format(day), '29.2.2024');
assert.strictEqual(new DateTimeFormat('en', { timeZone: 'Asia/Tokyo' }).format(zoned.toInstant()), '3/10/2024, 3:30:00 PM');
assert.match(new DateTimeFormat('en').formatRange(day, day.add({ days: 3 })), /^2\/29\/2024\s–\s3\/3\/2024$/);
assert.throws(() => new DateTimeFormat('en').format(zoned), TypeError);

const duration = { years: 1, days: 2000, hours: 3, minutes: 4, seconds: 5, milliseconds: 60 };
const format = (options, value = duration, locale = 'en') => new DurationFormat(locale, options).format(value);
assert.strictEqual(format({}), '1 yr, 2,000 days, 3 hr, 4 min, 5 sec, 60 ms');
assert.strictEqual(format({ style: 'digital' }), '1 yr, 2,000 days, 3:04:05.06');
assert.strictEqual(format({ style: 'digital', fractionalDigits: 1 }, { seconds: -5 }, 'fi'), '−0.00.05,0');
assert.strictEqual(format({ style: 'long' }, 'PT1H2S', 'de'), '1 Stunde, 2 Sekunden');
assert.strictEqual(Temporal.Duration.from('P1DT2H').toLocaleString('en'), '1 day, 2 hr');
assert.deepStrictEqual(new DurationFormat('en', { style: 'narrow' }).formatToParts({ hours: 2 }), [
  { type: 'integer', value: '2', unit: 'hour' },
  { type: 'unit', value: 'h', unit: 'hour' },
]);
for (const bad of [{ hours: 1, minutes: -1 }, { days: 1.5 }, { years: 2 ** 32 }]) assert.throws(() => format({}, bad), RangeError);
assert.throws(() => format({ hours: 'numeric', minutes: 'long' }), RangeError);
assert.throws(() => format({}, {}), TypeError);
