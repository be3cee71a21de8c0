// DOMException.
'use strict';

const { defineHidden, defineInterface } = require('internal/base/define');

/** The old codes, from 1, by constant; a name that differs from its constant's words follows a colon. */
const CODES = (
  'INDEX_SIZE DOMSTRING_SIZE:DOMStringSize HIERARCHY_REQUEST WRONG_DOCUMENT INVALID_CHARACTER NO_DATA_ALLOWED ' +
  'NO_MODIFICATION_ALLOWED NOT_FOUND NOT_SUPPORTED INUSE_ATTRIBUTE:InUseAttribute INVALID_STATE SYNTAX ' +
  'INVALID_MODIFICATION NAMESPACE INVALID_ACCESS VALIDATION TYPE_MISMATCH SECURITY NETWORK ABORT ' +
  'URL_MISMATCH:URLMismatch QUOTA_EXCEEDED TIMEOUT INVALID_NODE_TYPE DATA_CLONE'
).split(' ');
/** No name has their codes any more. */
const RETIRED = ['DOMSTRING_SIZE', 'NO_DATA_ALLOWED', 'VALIDATION'];

/** @type {Map<string, number>} */
const codesByName = new Map();

class DOMException extends Error {
  /** @param {any} options A name, or `{name, cause}`. */
  constructor(message = '', options = 'Error') {
    super();
    const name = $isObject(options) ? (options.name ?? 'Error') : options;
    this.$domException = { message: `${message}`, name: `${name}` };
    if ($isObject(options) && 'cause' in options) defineHidden(this, 'cause', options.cause);
  }

  get name() {
    return this.$domException?.name ?? 'Error';
  }

  get message() {
    return this.$domException?.message ?? '';
  }

  get code() {
    return codesByName.get(this.name) ?? 0;
  }
}
defineInterface(DOMException);

for (const [index, entry] of CODES.entries()) {
  const [constant, spelled] = entry.split(':');
  const words = constant.split('_').map((word) => word[0] + word.slice(1).toLowerCase());
  if (!RETIRED.includes(constant)) codesByName.set(`${spelled ?? words.join('')}Error`, index + 1);
  for (const holder of [DOMException, DOMException.prototype]) {
    Object.defineProperty(holder, `${constant}_ERR`, { value: index + 1, enumerable: true });
  }
}

module.exports = DOMException;
