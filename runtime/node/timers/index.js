'use strict';

const { defineLazy } = require('internal/base/lazy');
const { globals } = require('internal/timers/timers');

module.exports = { ...globals };
defineLazy(module.exports, 'promises', () => require('timers/promises'));
for (const name of /** @type {const} */ (['setTimeout', 'setImmediate'])) {
  Object.defineProperty(globals[name], Symbol.for('nodejs.util.promisify.custom'), {
    get: () => require('timers/promises')[name],
    enumerable: true,
  });
}
