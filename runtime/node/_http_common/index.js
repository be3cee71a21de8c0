// node:_http_common. Libraries that intercept requests read them with its HTTPParser.
'use strict';

const { METHODS } = require('internal/http/facts');
const { CHUNKED, CONTINUE, hasInvalidCharacter, isToken } = require('internal/http/fields');
const { Flag, Parser, limits, majorVersion, minorVersion } = require('internal/http/parser');

/** A program puts its callbacks at the indices that the statics name. */
class HTTPParser extends Parser {
  static REQUEST = 1;
  static RESPONSE = 2;
  static kOnMessageBegin = 0;
  static kOnHeaders = 1;
  static kOnHeadersComplete = 2;
  static kOnBody = 3;
  static kOnMessageComplete = 4;
  static kOnExecute = 5;
  static kOnTimeout = 6;
  static kLenientNone = 0;
  static kLenientAll = 1023;

  /** @param {number} type @param {unknown} [_resource] @param {number} [maxHeaderSize] @param {number} [leniency] */
  initialize(type, _resource, maxHeaderSize, leniency) {
    this.open(type === HTTPParser.RESPONSE, maxHeaderSize, Boolean(leniency));
  }

  /** @param {Uint8Array} bytes */
  execute(bytes) {
    return this.feed(bytes);
  }

  finish() {
    return this.feed(undefined) || undefined;
  }

  free() {
    this.close();
  }

  /** It is in no server's list, and reads no socket by itself. */
  remove() {}

  unconsume() {}

  /** @param {number} index @param {...unknown} args */
  #tell(index, ...args) {
    return /** @type {any} */ (this)[index]?.(...args);
  }

  onBegin() {
    this.#tell(HTTPParser.kOnMessageBegin);
  }

  /** @param {number} flags @param {string | number} kind @param {string} target @param {string[]} fields */
  onHead(flags, kind, target, fields) {
    const start = typeof kind === 'string' ? [METHODS.indexOf(kind), target, undefined, undefined] : [undefined, undefined, kind, target];
    const rest = [Boolean(flags & Flag.UPGRADE), Boolean(flags & Flag.KEEP_ALIVE)];
    return this.#tell(HTTPParser.kOnHeadersComplete, majorVersion(flags), minorVersion(flags), fields, ...start, ...rest) | 0;
  }

  /** @param {Uint8Array} chunk */
  onBody(chunk) {
    this.#tell(HTTPParser.kOnBody, chunk);
  }

  /** @param {string[] | undefined} trailers */
  onComplete(trailers) {
    if (trailers !== undefined) this.#tell(HTTPParser.kOnHeaders, trailers, '');
    this.#tell(HTTPParser.kOnMessageComplete);
  }
}

module.exports = {
  _checkInvalidHeaderChar: hasInvalidCharacter,
  _checkIsHttpToken: isToken,
  chunkExpression: CHUNKED,
  continueExpression: CONTINUE,
  CRLF: '\r\n',
  HTTPParser,
  isLenient: () => limits.isInsecure,
  methods: METHODS,
  parsers: { max: 1000 },
};
