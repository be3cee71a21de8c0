// The base of hashes and ciphers. Most are never used as streams, so that side is set up when it is first touched.
'use strict';

const { extend } = require('internal/base/define');
const { Transform } = require('stream');

/** @class @param {object} [options] */
function LazyTransform(options) {
  this._options = options;
}
extend(LazyTransform, Transform);

for (const key of ['_readableState', '_writableState']) {
  Object.defineProperty(LazyTransform.prototype, key, {
    get() {
      Transform.call(this, this._options);
      this._writableState.decodeStrings = false;
      return this[key];
    },
    set(value) {
      Object.defineProperty(this, key, { value, writable: true, enumerable: true, configurable: true });
    },
    enumerable: true,
    configurable: true,
  });
}

module.exports = { LazyTransform };
