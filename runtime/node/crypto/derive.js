// Deriving keys. Each `prepare` checks its arguments, and gives the function that does the work.
'use strict';

const { Buffer } = require('buffer');
const { callLater } = require('internal/loop/call-later');
const { Hmac } = require('internal/crypto/hash');
const { asUint8Array, keyBytes, keyedDigestSize, toBytes } = require('internal/crypto/keys');
const { codedError } = require('internal/base/errors');
const { validateFunction, validateInt32, validateInteger, validateUint32 } = require('internal/base/validators');

/** A copy, since the caller may reuse its bytes before the work is done. @param {unknown} value @param {string} name */
const copyOf = (value, name) => asUint8Array(toBytes(value, name)).slice();

/** @param {unknown} password @param {unknown} salt @param {number} iterations @param {number} length @param {string} digest */
function preparePbkdf2(password, salt, iterations, length, digest) {
  const secret = copyOf(password, 'password');
  const saltBytes = copyOf(salt, 'salt');
  validateInt32(iterations, 'iterations', 1);
  validateInt32(length, 'keylen', 0);
  keyedDigestSize(digest, 'digest');
  return () => {
    const key = Buffer.alloc(length);
    if (length > 0 && !$pbkdf2(secret, saltBytes, iterations, digest, key)) throw new Error('Deriving bits failed');
    return key;
  };
}

/** @param {unknown} password @param {unknown} salt @param {number} length @param {any} [options] */
function prepareScrypt(password, salt, length, options) {
  const secret = copyOf(password, 'password');
  const saltBytes = copyOf(salt, 'salt');
  validateInt32(length, 'keylen', 0);
  /** @param {string} short @param {string} long @param {number} fallback */
  const read = (short, long, fallback) => {
    const value = options?.[short] ?? options?.[long] ?? 0;
    validateUint32(value, short);
    return value || fallback;
  };
  const cost = read('N', 'cost', 16384);
  const blockSize = read('r', 'blockSize', 8);
  const parallelization = read('p', 'parallelization', 1);
  const memory = options?.maxmem || 32 * 1024 * 1024;
  validateInteger(memory, 'maxmem', 0);
  /** @param {any} [key] */
  const derive = (key) => {
    if ($scrypt(secret, saltBytes, cost, blockSize, parallelization, memory, key)) return key;
    throw codedError(RangeError, 'ERR_CRYPTO_INVALID_SCRYPT_PARAMS', 'Invalid scrypt params');
  };
  derive();
  return () => derive(Buffer.alloc(length));
}

/** RFC 5869. @param {string} digest @param {unknown} material @param {unknown} salt @param {unknown} info @param {number} length */
function prepareHkdf(digest, material, salt, info, length) {
  const size = keyedDigestSize(digest, 'digest');
  const secret = Hmac(digest, toBytes(salt, 'salt'))
    .update(asUint8Array(keyBytes(material, 'ikm')))
    .digest();
  const context = copyOf(info, 'info');
  validateInteger(length, 'length', 0);
  if (length > 255 * size) throw codedError(RangeError, 'ERR_CRYPTO_INVALID_KEYLEN', 'Invalid key length');
  return () => {
    const key = new Uint8Array(length);
    let block = new Uint8Array();
    for (let done = 0; done < length; done += size) {
      block = Hmac(digest, secret)
        .update(block)
        .update(context)
        .update(Uint8Array.of(done / size + 1))
        .digest();
      key.set(block.subarray(0, length - done), done);
    }
    return key.buffer;
  };
}

/** @param {string} name @param {(...args: any[]) => () => unknown} prepare */
const bothForms = (name, prepare) => ({
  /** @param {any[]} args */
  [name](...args) {
    const callback = args.pop();
    validateFunction(callback, 'callback');
    callLater(prepare(...args), callback);
  },
  /** @param {any[]} args */
  [`${name}Sync`]: (...args) => prepare(...args)(),
});

module.exports = {
  ...bothForms('pbkdf2', preparePbkdf2),
  ...bothForms('scrypt', prepareScrypt),
  ...bothForms('hkdf', prepareHkdf),
};
