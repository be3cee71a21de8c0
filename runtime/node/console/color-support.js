// Whether to write colours to a stream.
'use strict';

const FORCING_VALUES = ['', '1', 'true', '2', '3'];

/** What FORCE_COLOR says, if it is set. */
function forcedColor() {
  const value = process.env.FORCE_COLOR;
  return value === undefined ? undefined : FORCING_VALUES.includes(value);
}

/** @param {any} stream @returns {boolean} */
function wantsColor(stream) {
  return forcedColor() ?? Boolean(stream?.isTTY && (stream.getColorDepth?.() ?? Infinity) > 2);
}

module.exports = { forcedColor, wantsColor };
