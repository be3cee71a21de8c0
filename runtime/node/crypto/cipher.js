// Cipheriv and Decipheriv, with the rules of the authenticated modes.
'use strict';

const { setOf } = require('internal/base/collections');
const { extend } = require('internal/base/define');
const { codedError, invalidArgType, invalidArgValue, unknownEncoding } = require('internal/base/errors');
const { validateInt32, validateObject, validateOneOf, validateString } = require('internal/base/validators');
const { normalizeEncoding } = require('internal/buffer/encodings');
const { chunkBytes, copyOf, toBuffer, toBytes, toChunk } = require('internal/crypto/bytes');
const { secretBytes } = require('internal/crypto/keys/key-data');
const { LazyTransform } = require('internal/crypto/lazy-transform');
const { openssl } = require('internal/crypto/openssl');
const { StringDecoder } = require('string_decoder');

/** @typedef {Record<string, any>} Options */

const FULL_TAG = 16;
const UNAUTHENTIC = 'Unsupported state or unable to authenticate data';

/**
 * By mode: the lengths that an IV and a tag may have, and whether the tag's must be given.
 * @type {Record<string, {iv: (length: number) => boolean, tag: (length: number) => boolean, needsLength?: boolean}>}
 */
const AUTHENTICATED = {
  gcm: { iv: (n) => n > 0 && n <= 128, tag: (n) => n === 4 || n === 8 || (n >= 12 && n <= FULL_TAG) },
  ccm: { iv: (n) => n >= 7 && n <= 13, tag: (n) => n >= 4 && n <= FULL_TAG && n % 2 === 0, needsLength: true },
  ocb: { iv: (n) => n > 0 && n <= 15, tag: (n) => n > 0 && n <= FULL_TAG, needsLength: true },
  siv: { iv: (n) => n === 0, tag: (n) => n === FULL_TAG },
  'chacha20-poly1305': { iv: (n) => n === 12, tag: (n) => n > 0 && n <= FULL_TAG },
};

/** @type {Map<string | number, CipherFacts>} */
const ciphers = new Map();

/** @param {string | number} nameOrNid */
function findCipher(nameOrNid) {
  if (ciphers.has(nameOrNid)) return ciphers.get(nameOrNid);
  const facts = openssl().describeCipher(nameOrNid);
  if (facts === undefined) return undefined;
  facts.name = facts.name.toLowerCase();
  ciphers.set(nameOrNid, facts);
  return facts;
}

/** @param {CipherFacts} facts */
const rulesOf = (facts) => AUTHENTICATED[facts.mode] ?? AUTHENTICATED[facts.name];
/** @param {CipherFacts} facts @param {number} length */
const takesIv = (facts, length) => rulesOf(facts)?.iv(length) ?? length === facts.ivLength;

/** @param {string} [operation] */
const invalidState = (operation) =>
  codedError(Error, 'ERR_CRYPTO_INVALID_STATE', `Invalid state${operation ? ` for operation ${operation}` : ''}`);
/** @param {string} message */
const invalidTag = (message) => codedError(TypeError, 'ERR_CRYPTO_INVALID_AUTH_TAG', message);

/** @param {Options | undefined} options @param {string} name @returns {number | undefined} */
function lengthOption(options, name) {
  const value = options?.[name];
  if (value === undefined || value === null) return undefined;
  if (value >>> 0 !== value) throw invalidArgValue(`options.${name}`, value);
  return value;
}

/** One message on its way through a cipher. */
class Ciphering {
  /** @type {NativeCipher | undefined} */
  native;
  /** The one made, or the one given. @type {ArrayBuffer | undefined} */
  tag;
  hasData = false;
  /** CCM checks its tag with the data, but the failure belongs to `final`. */
  isForged = false;
  /** @type {any} */
  decoder;

  /**
   * @param {boolean} isEncrypting
   * @param {string} name
   * @param {unknown} key
   * @param {unknown} iv
   * @param {Options} [options]
   */
  constructor(isEncrypting, name, key, iv, options) {
    validateString(name, 'cipher');
    const secret = secretBytes(key, options?.encoding);
    const vector = iv === null ? undefined : toBytes(iv, 'iv');
    const tagLength = lengthOption(options, 'authTagLength');
    const stealing = options?.ctsMode;
    if (stealing !== undefined) validateOneOf(stealing, 'options.ctsMode', ['CS1', 'CS2', 'CS3']);
    const facts = findCipher(name);
    if (facts === undefined) throw codedError(Error, 'ERR_CRYPTO_UNKNOWN_CIPHER', 'Unknown cipher');
    this.ivLength = vector?.byteLength ?? 0;
    if (!takesIv(facts, this.ivLength)) {
      throw codedError(TypeError, 'ERR_CRYPTO_INVALID_IV', 'Invalid initialization vector');
    }
    const rules = rulesOf(facts);
    if (rules?.needsLength && tagLength === undefined) throw invalidTag(`authTagLength required for ${name}`);
    this.tagLength = rules === undefined ? 0 : (tagLength ?? FULL_TAG);
    if (rules?.tag(this.tagLength) === false) throw invalidTag(`Invalid authentication tag length: ${tagLength}`);
    this.mode = facts.mode;
    this.isEncrypting = isEncrypting;
    this.native = openssl().cipherOpen(
      name,
      isEncrypting,
      secret,
      vector,
      this.tagLength,
      stealing && { cts_mode: stealing },
    );
  }

  /** @param {number} length */
  checkMessageLength(length) {
    if (this.mode !== 'ccm' || length < 2 ** (8 * (15 - this.ivLength))) return;
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_MESSAGELEN', 'Invalid message length');
  }

  /** @param {ByteSource} data */
  update(data) {
    if (this.native === undefined) throw new Error('Trying to add data in unsupported state');
    this.checkMessageLength(data.byteLength);
    const isChecked = !this.isEncrypting && !this.hasData && (this.mode === 'ccm' || this.mode === 'siv');
    this.hasData = true;
    try {
      return openssl().cipherUpdate(this.native, data);
    } catch (error) {
      if (!isChecked) throw error;
      this.isForged = true;
      return new ArrayBuffer(0);
    }
  }

  finish() {
    if (this.native === undefined) throw invalidState();
    if (this.mode === 'ccm' && !this.hasData) this.update(new ArrayBuffer(0));
    const { isEncrypting, native, tagLength } = this;
    this.native = undefined;
    if (!isEncrypting && tagLength > 0 && (this.isForged || this.tag === undefined)) throw new Error(UNAUTHENTIC);
    if (!isEncrypting && this.mode === 'ccm') return new ArrayBuffer(0);
    const failure = tagLength > 0 ? UNAUTHENTIC : 'Unsupported state';
    const [rest, tag] = openssl().cipherFinish(native, isEncrypting ? tagLength : 0, failure);
    if (isEncrypting && tagLength > 0) this.tag = tag;
    return rest;
  }

  /**
   * Text is cut only between characters.
   * @param {ArrayBuffer} bytes
   * @param {string | undefined} encoding
   * @param {'write' | 'end'} step
   */
  output(bytes, encoding, step) {
    if (!encoding || encoding === 'buffer') return toBuffer(bytes);
    const name = normalizeEncoding(encoding);
    if (name === undefined) throw unknownEncoding(encoding);
    const decoder = (this.decoder ??= new StringDecoder(name));
    if (decoder.encoding === name) return decoder[step](toBuffer(bytes));
    throw invalidArgValue('outputEncoding', encoding, `cannot be changed from '${decoder.encoding}'`);
  }
}

/** @param {any} self @param {boolean} isEncrypting @param {[string, unknown, unknown, Options?]} args */
function start(self, isEncrypting, ...args) {
  self.$cipher = new Ciphering(isEncrypting, ...args);
  self._options = args[3];
  return self;
}

/** @this {unknown} @param {string} cipher @param {unknown} key @param {unknown} iv @param {Options} [options] */
function Cipheriv(cipher, key, iv, options) {
  return start(this instanceof Cipheriv ? this : Object.create(Cipheriv.prototype), true, cipher, key, iv, options);
}

/** @this {unknown} @param {string} cipher @param {unknown} key @param {unknown} iv @param {Options} [options] */
function Decipheriv(cipher, key, iv, options) {
  return start(
    this instanceof Decipheriv ? this : Object.create(Decipheriv.prototype),
    false,
    cipher,
    key,
    iv,
    options,
  );
}

/** @typedef {ThisType<{$cipher: Ciphering, push: (chunk: unknown) => void}> & Record<string, Function>} Methods */

/**
 * @param {{push: (chunk: unknown) => void}} stream
 * @param {() => ArrayBuffer} step
 * @param {(error?: unknown) => void} callback
 */
function pushResult(stream, step, callback) {
  let bytes;
  try {
    bytes = step();
  } catch (error) {
    return callback(error);
  }
  stream.push(toBuffer(bytes));
  return callback();
}

/** @type {Methods} */
const sharedMethods = {
  /** @param {unknown} chunk @param {string} encoding @param {(error?: unknown) => void} callback */
  _transform(chunk, encoding, callback) {
    pushResult(this, () => this.$cipher.update(toBytes(chunk, 'chunk', encoding)), callback);
  },

  /** @param {(error?: unknown) => void} callback */
  _flush(callback) {
    pushResult(this, () => this.$cipher.finish(), callback);
  },

  /** @param {unknown} data @param {string} [inputEncoding] @param {string} [outputEncoding] */
  update(data, inputEncoding, outputEncoding) {
    return this.$cipher.output(this.$cipher.update(chunkBytes(toChunk(data, inputEncoding))), outputEncoding, 'write');
  },

  /** @param {string} [outputEncoding] */
  final(outputEncoding) {
    return this.$cipher.output(this.$cipher.finish(), outputEncoding, 'end');
  },

  /** @param {unknown} isPadded */
  setAutoPadding(isPadded) {
    if (this.$cipher.native === undefined) throw invalidState('setAutoPadding');
    openssl().cipherSetPadding(this.$cipher.native, Boolean(isPadded));
    return this;
  },

  /** @param {unknown} data @param {Options} [options] */
  setAAD(data, options) {
    const { mode, native, tagLength } = this.$cipher;
    const length = lengthOption(options, 'plaintextLength');
    const bytes = toBytes(data, 'aadbuf', options?.encoding);
    if (native === undefined || tagLength === 0) throw invalidState('setAAD');
    if (mode === 'ccm' && length === undefined) {
      throw codedError(TypeError, 'ERR_MISSING_ARGS', 'options.plaintextLength required for CCM mode with AAD');
    }
    this.$cipher.checkMessageLength(length ?? 0);
    if (!openssl().cipherAssociate(native, bytes, mode === 'ccm' ? length : undefined)) throw invalidState('setAAD');
    return this;
  },
};

/** @type {Methods} */
const tagMethods = {
  getAuthTag() {
    if (this.$cipher.tag === undefined) throw invalidState('getAuthTag');
    return copyOf(this.$cipher.tag);
  },

  /** @param {unknown} tag @param {string} [encoding] */
  setAuthTag(tag, encoding) {
    const bytes = toBytes(tag, 'buffer', encoding);
    const { native, tagLength } = this.$cipher;
    if (native === undefined || tagLength === 0 || this.$cipher.tag) throw invalidState('setAuthTag');
    if (bytes.byteLength !== tagLength) throw invalidTag(`Invalid authentication tag length: ${bytes.byteLength}`);
    if (!openssl().cipherSetTag(native, bytes)) throw invalidState('setAuthTag');
    this.$cipher.tag = copyOf(bytes).buffer;
    return this;
  },
};

extend(Cipheriv, LazyTransform);
extend(Decipheriv, LazyTransform);
Object.assign(Cipheriv.prototype, sharedMethods, { getAuthTag: tagMethods.getAuthTag });
Object.assign(Decipheriv.prototype, sharedMethods, { setAuthTag: tagMethods.setAuthTag });

/** @param {string | number} nameOrNid @param {Options} [options] */
function getCipherInfo(nameOrNid, options = {}) {
  if (typeof nameOrNid === 'number') validateInt32(nameOrNid, 'nameOrNid');
  else if (typeof nameOrNid !== 'string') throw invalidArgType('nameOrNid', ['string', 'number'], nameOrNid);
  validateObject(options, 'options');
  for (const name of ['keyLength', 'ivLength']) {
    if (options[name] !== undefined) validateInt32(options[name], `options.${name}`);
  }
  const facts = findCipher(nameOrNid);
  if (facts === undefined) return undefined;
  const { keyLength = facts.keyLength, ivLength = facts.ivLength } = options;
  if (keyLength !== facts.keyLength || (ivLength !== facts.ivLength && !takesIv(facts, ivLength))) return undefined;
  const blockSize = facts.mode === 'stream' ? undefined : facts.blockSize;
  return Object.assign(Object.create(null), facts, {
    nid: facts.nid || undefined,
    blockSize,
    ivLength: ivLength || undefined,
  });
}

function getCiphers() {
  const names = setOf(
    openssl()
      .cipherNames()
      .map((name) => name.toLowerCase()),
  );
  return [...names].filter((name) => !/^\d/.test(name) && !name.includes('hmac') && findCipher(name)).sort();
}

module.exports = { Cipheriv, Decipheriv, getCipherInfo, getCiphers };
