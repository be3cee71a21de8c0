// Date, Intl and Temporal agree on each zone, by rules that are newer than ICU 72's.
const assert = require('node:assert');

const noon = new Date('2025-07-01T12:00:00Z');
const HOURS = { 'America/Mexico_City': 6, 'Africa/Cairo': 15, 'Asia/Almaty': 17, 'America/Ciudad_Juarez': 6, 'America/Nuuk': 11 };
for (const [zone, hour] of Object.entries(HOURS)) {
  process.env.TZ = zone;
  const shown = [undefined, zone].map((timeZone) => parseInt(noon.toLocaleTimeString('en-GB', { timeZone })));
  assert.deepStrictEqual([noon.getHours(), ...shown, noon.toTemporalInstant().toZonedDateTimeISO(zone).hour], Array(4).fill(hour));
}

const NAMES = {
  'America/Chihuahua': 'GMT-0600 (Central Standard Time)',
  'Europe/Dublin': 'GMT+0100 (Irish Standard Time)',
  'Asia/Bishkek': 'GMT+0600 (Kyrgyzstan Time)',
  ':Europe/Paris': 'GMT+0200 (Central European Summer Time)',
  'JST-9': 'GMT+0900 (GMT+09:00)',
  'UTC': 'GMT+0000 (Coordinated Universal Time)',
};
for (const [zone, name] of Object.entries(NAMES)) {
  process.env.TZ = zone;
  assert.strictEqual(noon.toTimeString().slice(9), name);
}

const canonical = (timeZone) => new Intl.DateTimeFormat('en', { timeZone }).resolvedOptions().timeZone;
assert.deepStrictEqual(['asia/kolkata', 'EST', 'Etc/UCT', 'PST'].map(canonical), ['Asia/Calcutta', 'America/Panama', 'UTC', 'America/Los_Angeles']);
assert.ok(Intl.supportedValuesOf('timeZone').includes('America/Coyhaique'));

// At each of some seeded changes, far ones too, the three see the same offsets on both sides.
let seed = 7;
const below = (limit) => (seed = (seed * 48271) % 2147483647) % limit;
const zones = Intl.supportedValuesOf('timeZone');
let changes = 0;
for (let round = 0; round < 60; round++) {
  const timeZone = (process.env.TZ = zones[below(zones.length)]);
  const start = Temporal.Instant.fromEpochMilliseconds((below(300) - 60) * 3e10).toZonedDateTimeISO(timeZone);
  const change = start.getTimeZoneTransition('previous');
  if (change === null) continue;
  changes++;
  const before = change.subtract({ seconds: 1 });
  assert.ok(before.offset !== change.offset && before.getTimeZoneTransition('next').equals(change));
  for (const moment of [before, change]) {
    const date = new Date(moment.epochMilliseconds);
    const clock = moment.toPlainTime().toString();
    assert.deepStrictEqual([date.toTimeString().slice(0, 8), date.toLocaleTimeString('en-GB', { timeZone })], [clock, clock]);
  }
}
assert.ok(changes > 30);

const zeroAs = (locale, timeZoneName) =>
  new Intl.DateTimeFormat(locale, { timeZone: '+00:00', timeZoneName }).formatToParts(0).at(-1).value;
assert.deepStrictEqual(
  [zeroAs('en', 'longOffset'), zeroAs('en', 'shortOffset'), zeroAs('fr', 'shortOffset'), zeroAs('en', 'long')],
  ['GMT+00:00', 'GMT+0', 'UTC+0', 'Greenwich Mean Time'],
);
