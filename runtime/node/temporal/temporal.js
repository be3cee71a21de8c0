// Temporal: temporal-polyfill on the engine's zone database. It is evaluated on first use.
'use strict';

const { Temporal, DateTimeFormat, toTemporalInstant, queryTimeZone } = require('internal/temporal/polyfill');

const DAY = 86400;

/**
 * What the polyfill otherwise finds by formatting many dates, in seconds. The keys are those of its pinned build.
 * @param {string} zone
 */
const rulesOf = (zone) => ({
  /** @param {number} second */
  ze: (second) => $zoneOffset(zone, second),
  /** The times at which clocks show this one. @param {number} local */
  Ae(local) {
    const before = $zoneOffset(zone, local - DAY);
    const after = $zoneOffset(zone, local + DAY);
    const offsets = before === after ? [before] : [before, after];
    return offsets.filter((offset) => $zoneOffset(zone, local - offset) === offset).map((offset) => local - offset);
  },
  /** The first change from that second on, or the last before it. @type {(second: number, direction: number) => unknown} */
  C(second, direction) {
    const found = $zoneTransition(zone, second - 1, direction > 0);
    return found !== undefined && found <= 1e8 * DAY ? found : undefined;
  },
});

const sample = queryTimeZone('Etc/GMT+1');
sample.oe = rulesOf(sample.id);
Object.defineProperty(Object.getPrototypeOf(sample), 'oe', {
  set() {
    Object.defineProperty(this, 'oe', { value: rulesOf(this.id) });
  },
});

const FORMATTABLE = 'Instant PlainDate PlainDateTime PlainMonthDay PlainTime PlainYearMonth ZonedDateTime'.split(' ');
const prototypes = FORMATTABLE.map((name) => Temporal[name].prototype);
const { isPrototypeOf } = Object.prototype;

$intlTemporal.DateTimeFormat = DateTimeFormat;
$intlTemporal.isDateOrTime = (value) => prototypes.some((prototype) => $call(isPrototypeOf, prototype, value));

module.exports = { Temporal, toTemporalInstant };
