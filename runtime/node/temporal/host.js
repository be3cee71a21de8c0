// The Intl and the Date that temporal-polyfill sees.
'use strict';

const { DateTimeFormat, DurationFormat } = /** @type {any} */ (Intl);

/**
 * The polyfill makes a formatter to learn the system's zone, and one to learn a zone's canonical name. The zone
 * database answers those two without ICU.
 * @param {any} locales
 * @param {any} options
 */
function HostDateTimeFormat(locales, options) {
  if (arguments.length === 0) return { resolvedOptions: () => ({ timeZone: $localTimeZone() }) };
  if (locales !== 'en-u-hc-h23' || options.calendar !== 'iso8601' || options.timeZone === 'UTC') {
    return new DateTimeFormat(locales, options);
  }
  const timeZone = $canonicalTimeZone(options.timeZone, false);
  if (timeZone === undefined) throw new RangeError(`Invalid time zone: ${options.timeZone}`);
  return {
    resolvedOptions: () => ({ calendar: 'iso8601', timeZone }),
    /** @param {number} time */
    format: (time) => new DateTimeFormat(locales, options).format(time),
  };
}
HostDateTimeFormat.prototype = DateTimeFormat.prototype;

module.exports = { Intl: { DateTimeFormat: HostDateTimeFormat, DurationFormat }, Date };
