// Web Crypto's algorithms with secret keys: ciphers, authentication codes and key derivation.
'use strict';

const { Buffer } = require('buffer');
const { fromInteger, toBigInt } = require('internal/crypto/bytes');
const { hkdfJob, preparePbkdf2 } = require('internal/crypto/derive');
const { requireDigest, startDigester } = require('internal/crypto/digest/digesters');
const { writeJwk } = require('internal/crypto/keys/jwk');
const { openssl } = require('internal/crypto/openssl');
const { bytes, dictionary, octet, unsignedLong, unsignedShort } = require('internal/crypto/web/conversions');
const { hash } = require('internal/crypto/web/normalize');
const support = require('internal/crypto/web/support');

const { checkJwk, checkJwkAlgorithm, checkUsages, checked, hashNumber, later, truncate } = support;
const { dataError, notSupported, operationError, syntaxError } = support;

/** @typedef {import('internal/crypto/web/support').Algorithm} Algorithm */
/** @typedef {import('internal/crypto/web/support').Parameters} Parameters */
/** @typedef {import('internal/crypto/web/support').KeyState} KeyState */
/**
 * @typedef {object} KeyRules
 * @property {string[]} usages
 * @property {(parameters: Parameters) => number} keyLength In bits, of a key that is made or derived.
 * @property {(parameters: Parameters, bits: number) => Parameters} describe The key's algorithm, unless its size is wrong.
 * @property {(algorithm: Parameters) => string | undefined} jwkName
 * @property {boolean} [isExperimental] Such a key has no format `raw`.
 */

const CIPHER_USAGES = ['encrypt', 'decrypt', 'wrapKey', 'unwrapKey'];
const AES_LENGTHS = [128, 192, 256];
const BLOCK = 16;
const WRAP_IV = new Uint8Array(8).fill(0xa6);
/** Fewer bytes are authenticated sooner than a thread would wake. */
const POOLED_SIZE = 65536;

/** @param {KeyState} key */
const secretOf = (key) => /** @type {import('internal/crypto/keys/key-data').SecretKey} */ (key.data).bytes;

/**
 * Making, importing and exporting.
 * @param {string} name
 * @param {KeyRules} rules
 * @returns {Omit<Algorithm, 'operations'>}
 */
function secretKeys(name, { describe, isExperimental, jwkName, keyLength, usages: allowed }) {
  /** @param {string} format */
  const isRaw = (format) => format === 'raw-secret' || (format === 'raw' && !isExperimental);
  /**
   * @param {Uint8Array} secret
   * @param {Parameters} parameters
   * @param {boolean} extractable
   * @param {string[]} usages
   * @returns {KeyState}
   */
  const stateOf = (secret, parameters, extractable, usages) => {
    const algorithm = describe(parameters, secret.length * 8);
    const data = {
      type: /** @type {const} */ ('secret'),
      bytes: truncate(secret, algorithm.length ?? secret.length * 8),
    };
    return { data, algorithm, extractable, usages };
  };
  return {
    isExperimental,
    keyLength,
    async generate(parameters, extractable, wanted) {
      const usages = checkUsages(wanted, allowed, name);
      const secret = $fillRandom(new Uint8Array(Math.ceil(keyLength(parameters) / 8)));
      return [stateOf(secret, parameters, extractable, usages)];
    },
    import(format, given, parameters, extractable, wanted) {
      const usages = checkUsages(wanted, allowed, name);
      if (format === 'data') return given.bytes && stateOf(given.bytes, parameters, extractable, usages);
      if (format !== 'jwk') return isRaw(format) ? stateOf(given, parameters, extractable, usages) : undefined;
      checkJwk(given, { kty: 'oct', use: allowed.includes('sign') ? 'sig' : 'enc', extractable, usages });
      if (given.k === undefined) throw dataError('Invalid keyData');
      const key = stateOf(new Uint8Array(Buffer.from(given.k, 'base64url')), parameters, extractable, usages);
      checkJwkAlgorithm(given, [jwkName(key.algorithm)]);
      return key;
    },
    export(format, key) {
      if (format !== 'jwk') return isRaw(format) ? secretOf(key).slice().buffer : undefined;
      return { ...(jwkName(key.algorithm) && { alg: jwkName(key.algorithm) }), ...writeJwk(key.data) };
    },
  };
}

/**
 * @param {string} cipher
 * @param {KeyState} key
 * @param {Uint8Array} data
 * @param {boolean} isEncrypting
 * @param {Parameters} parameters
 */
async function runCipher(cipher, key, data, isEncrypting, { additionalData, iv, tagLength = 0 }) {
  if (!isEncrypting && data.length < tagLength / 8) throw operationError('The provided data is too small.');
  const name = cipher.replace('*', `${key.algorithm.length}`);
  return later(
    (request) =>
      openssl().cipherOnce(name, isEncrypting, secretOf(key), iv, tagLength / 8, data, additionalData, request),
    'CIPHERREQUEST',
  );
}

/** Only the last `length` bits of the block count, and they wrap around. @type {Required<Algorithm>['cipher']} */
async function runCounterMode({ counter, length }, key, data, isEncrypting) {
  const period = 1n << BigInt(length);
  if (BigInt(Math.ceil(data.length / BLOCK)) > period) throw operationError('The counter would repeat');
  const count = toBigInt(counter) % period;
  const room = Number(period - count) * BLOCK;
  if (data.length <= room) return runCipher('aes-*-ctr', key, data, isEncrypting, { iv: counter });
  const wrapped = Buffer.concat([new Uint8Array(BLOCK), fromInteger(toBigInt(counter) - count)]).subarray(-BLOCK);
  const parts = await Promise.all([
    runCipher('aes-*-ctr', key, data.subarray(0, room), isEncrypting, { iv: counter }),
    runCipher('aes-*-ctr', key, data.subarray(room), isEncrypting, { iv: wrapped }),
  ]);
  return new Uint8Array(Buffer.concat(parts.map((part) => new Uint8Array(part)))).buffer;
}

/** @param {string} member @param {number} size */
const exactBytes = (member, size) =>
  checked(bytes, ({ length }) => {
    if (length !== size) throw operationError(`algorithm.${member} must contain exactly ${size} bytes`);
  });

/**
 * @param {string} name
 * @param {number[]} tagLengths
 * @param {import('internal/crypto/web/conversions').Conversion} iv
 */
const aeadParameters = (name, tagLengths, iv) =>
  dictionary('AeadParams', {
    'additionalData?': bytes,
    iv,
    'tagLength?': checked(octet, (length) => {
      if (!tagLengths.includes(length)) throw operationError(`${length} is not a valid ${name} tag length`);
    }),
  });
/** @param {string} cipher @returns {Algorithm['cipher']} */
const runAead = (cipher) => (parameters, key, data, isEncrypting) =>
  runCipher(cipher, key, data, isEncrypting, { tagLength: 128, ...parameters });

const aesKeyParameters = dictionary('AesKeyGenParams', {
  length: checked(unsignedShort, (length) => {
    if (!AES_LENGTHS.includes(length)) throw operationError('AES key length must be 128, 192, or 256 bits');
  }),
});

/**
 * @param {string} mode
 * @param {Algorithm['operations'][string]} parameters
 * @param {Algorithm['cipher']} cipher
 * @returns {Algorithm}
 */
function aes(mode, parameters, cipher) {
  const name = `AES-${mode}`;
  /** @type {Algorithm['operations']} */
  const uses = mode === 'KW' ? { wrapKey: null, unwrapKey: null } : { encrypt: parameters, decrypt: parameters };
  /** @type {Algorithm['operations']} */
  const keys = { generateKey: aesKeyParameters, keyLength: aesKeyParameters, importKey: null, exportKey: null };
  /** @type {KeyRules} */
  const rules = {
    usages: mode === 'KW' ? Object.keys(uses) : CIPHER_USAGES,
    isExperimental: mode === 'OCB',
    keyLength: ({ length }) => length,
    jwkName: ({ length }) => `A${length}${mode}`,
    describe(_, length) {
      if (!AES_LENGTHS.includes(length)) throw dataError('Invalid key length');
      return { name, length };
    },
  };
  return { operations: Object.assign(keys, uses), cipher, ...secretKeys(name, rules) };
}

/**
 * @param {string} name
 * @param {Record<string, import('internal/crypto/web/conversions').Conversion>} members
 * @returns {Algorithm['operations']}
 */
function macOperations(name, members) {
  /** @param {string} type @param {(message: string) => Error} error */
  const parameters = (type, error) =>
    dictionary(type, {
      ...members,
      'length?': checked(unsignedLong, (length) => {
        if (length === 0) throw error(`${type}.length cannot be 0`);
        if (name === 'Kmac' && length % 8 !== 0) throw notSupported(`Unsupported ${type}.length`);
      }),
    });
  const importKey = parameters(`${name}ImportParams`, dataError);
  return {
    generateKey: parameters(`${name}KeyGenParams`, operationError),
    importKey,
    keyLength: importKey,
    exportKey: null,
  };
}

/** @param {Parameters} parameters @param {number} bits */
function describeMacKey({ hash: digest, length, name }, bits) {
  if (bits === 0) throw dataError('Zero-length key is not supported');
  if (length !== undefined && (length > bits || length <= bits - 8)) throw dataError('Invalid key length');
  return { name, length: length ?? bits, ...(digest && { hash: digest }) };
}

/** @param {Required<Algorithm>['sign']} sign @returns {Pick<Algorithm, 'sign' | 'verify'>} */
const authenticating = (sign) => ({
  sign,
  async verify(parameters, key, data, signature) {
    const given = signature.slice();
    const code = await sign(parameters, key, data);
    return code.byteLength === given.length && $equalInConstantTime(code, given);
  },
});

const kmacParameters = dictionary('KmacParams', {
  'customization?': bytes,
  outputLength: checked(unsignedLong, (length) => {
    if (length % 8 !== 0) throw notSupported('Unsupported KmacParams outputLength');
  }),
});

/** @param {number} strength @returns {Algorithm} */
const kmac = (strength) => ({
  operations: { ...macOperations('Kmac', {}), sign: kmacParameters, verify: kmacParameters },
  ...secretKeys(`KMAC${strength}`, {
    usages: ['sign', 'verify'],
    isExperimental: true,
    keyLength: ({ length }) => length ?? strength,
    jwkName: () => `K${strength}`,
    describe: describeMacKey,
  }),
  ...authenticating(({ customization, name, outputLength }, key, data) => {
    const parameters = { custom: customization, size: outputLength / 8 };
    return later((request) => openssl().macOnce(name, secretOf(key), parameters, data, request), 'SIGNREQUEST');
  }),
});

/**
 * @param {string} name
 * @param {Algorithm['operations'][string]} parameters
 * @param {(parameters: Parameters, secret: Uint8Array, size: number) => (request?: object) => ArrayBuffer} prepare
 * @returns {Algorithm}
 */
const derivation = (name, parameters, prepare) => ({
  operations: { importKey: null, deriveBits: parameters, keyLength: null },
  keyLength: () => null,
  import(format, given, _, extractable, wanted) {
    if (extractable) throw syntaxError(`${name} keys are not extractable`);
    const usages = checkUsages(wanted, ['deriveKey', 'deriveBits'], name);
    const secret = format === 'data' ? given.bytes : format === 'raw' || format === 'raw-secret' ? given : undefined;
    return secret && { data: { type: 'secret', bytes: secret.slice() }, algorithm: { name }, extractable, usages };
  },
  checkDerivedLength(length) {
    if (length === null) throw operationError('length cannot be null');
    if (length % 8 !== 0) throw operationError('length must be a multiple of 8');
  },
  derive: (given, key, length) => later(prepare(given, secretOf(key), Number(length) / 8), 'DERIVEBITSREQUEST'),
});

const chaChaParameters = aeadParameters('ChaCha20-Poly1305', [128], exactBytes('iv', 12));

/** @type {Record<string, Algorithm>} */
module.exports = {
  'AES-CBC': aes('CBC', dictionary('AesCbcParams', { iv: exactBytes('iv', BLOCK) }), (parameters, ...rest) =>
    runCipher('aes-*-cbc', ...rest, parameters),
  ),
  'AES-CTR': aes(
    'CTR',
    dictionary('AesCtrParams', {
      counter: exactBytes('counter', BLOCK),
      length: checked(octet, (length) => {
        if (length === 0 || length > 128) throw operationError('AES-CTR algorithm.length must be between 1 and 128');
      }),
    }),
    runCounterMode,
  ),
  'AES-GCM': aes('GCM', aeadParameters('AES-GCM', [32, 64, 96, 104, 112, 120, 128], bytes), runAead('aes-*-gcm')),
  'AES-OCB': aes(
    'OCB',
    aeadParameters(
      'AES-OCB',
      [64, 96, 128],
      checked(bytes, ({ length }) => {
        if (length > 15) throw operationError('AES-OCB algorithm.iv must be no more than 15 bytes');
      }),
    ),
    runAead('aes-*-ocb'),
  ),
  'AES-KW': aes('KW', null, (_, ...rest) => runCipher('id-aes*-wrap', ...rest, { iv: WRAP_IV })),

  'ChaCha20-Poly1305': {
    operations: {
      generateKey: null,
      importKey: null,
      exportKey: null,
      keyLength: null,
      encrypt: chaChaParameters,
      decrypt: chaChaParameters,
    },
    cipher: runAead('chacha20-poly1305'),
    ...secretKeys('ChaCha20-Poly1305', {
      usages: CIPHER_USAGES,
      isExperimental: true,
      keyLength: () => 256,
      jwkName: () => 'C20P',
      describe({ name }, length) {
        if (length !== 256) throw dataError('Invalid key length');
        return { name };
      },
    }),
  },

  HMAC: {
    operations: { ...macOperations('Hmac', { hash }), sign: null, verify: null },
    ...secretKeys('HMAC', {
      usages: ['sign', 'verify'],
      keyLength({ hash: digest, length }) {
        if (length === undefined && !hashNumber(digest))
          throw notSupported('Explicit algorithm length member is required');
        return length ?? (Number(hashNumber(digest)) > 256 ? 1024 : 512);
      },
      jwkName: (algorithm) => hashNumber(algorithm.hash) && `HS${hashNumber(algorithm.hash)}`,
      describe: describeMacKey,
    }),
    ...authenticating(async (_, key, data) => {
      const digest = requireDigest(key.algorithm.hash.name);
      if (data.length >= POOLED_SIZE) {
        return later(
          (request) => openssl().macOnce('HMAC', secretOf(key), { digest: digest.name }, data, request),
          'SIGNREQUEST',
        );
      }
      const digester = startDigester(digest, secretOf(key));
      digester.update(data);
      return /** @type {ArrayBuffer} */ (digester.finish(digest.size));
    }),
  },
  KMAC128: kmac(128),
  KMAC256: kmac(256),

  HKDF: derivation('HKDF', dictionary('HkdfParams', { hash, info: bytes, salt: bytes }), (given, key, size) =>
    hkdfJob(requireDigest(given.hash.name), { key, salt: given.salt, info: given.info }, size),
  ),
  PBKDF2: derivation(
    'PBKDF2',
    dictionary('Pbkdf2Params', {
      hash,
      iterations: checked(unsignedLong, (count) => {
        if (count === 0) throw operationError('iterations cannot be zero');
      }),
      salt: bytes,
    }),
    (given, secret, size) => preparePbkdf2(secret, given.salt, given.iterations, size, given.hash.name),
  ),
};
