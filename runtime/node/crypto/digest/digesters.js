// Digests by name, and the hashes and HMACs in progress that Hash, Hmac, Sign and Verify feed.
'use strict';

const { codedError } = require('internal/base/errors');
const { asUint8Array, chunkBytes } = require('internal/crypto/bytes');
const { openssl } = require('internal/crypto/openssl');

/**
 * @typedef {object} Digest
 * @property {string} name One that OpenSSL's provider knows.
 * @property {number} size
 * @property {boolean} isExtendable
 * @property {number} common Its number in the small library, or -1.
 */
/** @typedef {CommonDigester | ProvidedDigester} Digester */

/** With their sizes, in the order of digest/library. */
const COMMON_DIGESTS = { md5: 16, sha1: 20, sha224: 28, sha256: 32, sha384: 48, sha512: 64 };
/** Up to this many bytes wait in the heap, where a snapshot can have them. */
const MAX_WAITING = 8192;

/** @type {Map<string, Digest>} */
const known = new Map();
Object.entries(COMMON_DIGESTS).forEach(([name, size], common) => {
  const digest = { name, size, isExtendable: false, common };
  for (const alias of [name, name.replace('sha', 'sha-'), `rsa-${name}`]) known.set(alias, digest);
});

/** @type {DigestNatives | undefined} */
let natives;
const commonDigests = () => (natives ??= $nativeLibrary('digest'));

/** @param {string} name @returns {Digest | undefined} */
function findDigest(name) {
  let digest = known.get(name) ?? known.get(name.toLowerCase());
  if (digest !== undefined) return digest;
  const facts = openssl().describeDigest(name);
  if (facts === undefined) return undefined;
  digest = { name: facts[0], size: facts[1], isExtendable: facts[2], common: -1 };
  known.set(name.toLowerCase(), digest);
  return digest;
}

/** @param {string} name */
function requireDigest(name) {
  const digest = findDigest(name);
  if (digest === undefined) throw codedError(TypeError, 'ERR_CRYPTO_INVALID_DIGEST', `Invalid digest: ${name}`);
  return digest;
}

/** @param {ArrayBuffer} bytes @param {number} [encoding] */
const encode = (bytes, encoding) =>
  encoding === undefined ? bytes : $decodeBytes(new Uint8Array(bytes), 0, bytes.byteLength, encoding);

class CommonDigester {
  /** @param {ArrayBuffer} state */
  constructor(state) {
    this.state = state;
  }

  /** @param {string | ByteSource} chunk */
  update(chunk) {
    commonDigests().update(this.state, chunk);
  }

  copy() {
    return new CommonDigester(new Uint8Array(this.state).slice().buffer);
  }

  /** @param {number} _size @param {number} [encoding] */
  finish(_size, encoding) {
    return commonDigests().finish(this.state, encoding);
  }
}

class ProvidedDigester {
  waiting = new Uint8Array(0);
  /** @type {NativeDigest | undefined} */
  context;

  /** @param {string} name @param {Uint8Array} [key] */
  constructor(name, key) {
    this.name = name;
    this.key = key;
  }

  /** @param {string | ByteSource} chunk */
  update(chunk) {
    const { key, name, waiting } = this;
    const bytes = asUint8Array(chunkBytes(chunk));
    if (this.context === undefined && waiting.length + bytes.length <= MAX_WAITING) {
      this.waiting = new Uint8Array(waiting.length + bytes.length);
      this.waiting.set(waiting);
      this.waiting.set(bytes, waiting.length);
      return;
    }
    const feed = key ? openssl().macUpdate : openssl().digestUpdate;
    if (this.context === undefined) {
      this.context = key ? openssl().macOpen('HMAC', key, { digest: name }) : openssl().digestOpen(name);
      feed(this.context, waiting);
    }
    feed(this.context, bytes);
  }

  copy() {
    const copy = new ProvidedDigester(this.name);
    copy.waiting = this.waiting;
    copy.context = this.context && openssl().digestCopy(this.context);
    return copy;
  }

  /** @param {number} size @param {number} [encoding] */
  finish(size, encoding) {
    const { context, key, name, waiting } = this;
    if (context) return encode(key ? openssl().macFinish(context) : openssl().digestFinish(context, size), encoding);
    if (key) return encode(openssl().macOnce('HMAC', key, { digest: name }, waiting), encoding);
    return encode(openssl().digestOnce(name, waiting, size), encoding);
  }
}

/** @param {Digest} digest @param {ByteSource} [key] For an HMAC. @returns {Digester} */
const startDigester = (digest, key) =>
  digest.common >= 0
    ? new CommonDigester(commonDigests().start(digest.common, key))
    : new ProvidedDigester(digest.name, key && asUint8Array(key).slice());

/** @param {Digest} digest @param {string | ByteSource} data @param {number} size @param {number} [encoding] */
const digestOnce = (digest, data, size, encoding) =>
  digest.common >= 0
    ? commonDigests().once(digest.common, data, encoding)
    : encode(openssl().digestOnce(digest.name, chunkBytes(data), size), encoding);

module.exports = { digestOnce, findDigest, requireDigest, startDigester };
