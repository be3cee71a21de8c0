// Web Crypto's algorithms with key pairs: RSA, the NIST curves, and those of RFC 7748 and RFC 8032.
'use strict';

const { outOfRange } = require('internal/base/errors');
const { toBigInt } = require('internal/crypto/bytes');
const { agreementJob } = require('internal/crypto/diffie-hellman');
const { requireDigest } = require('internal/crypto/digest/digesters');
const { keyPairJob } = require('internal/crypto/keys/generate');
const { readJwk, writeJwk } = require('internal/crypto/keys/jwk');
const { algorithmOf, curveOf, requireCurve } = require('internal/crypto/keys/key-data');
const { readRaw, writeRaw } = require('internal/crypto/keys/raw');
const { openssl } = require('internal/crypto/openssl');
const { PSS_PADDING, Scheme } = require('internal/crypto/signatures');
const {
  bigInteger,
  bytes,
  dictionary,
  key: cryptoKey,
  text,
  unsignedLong,
} = require('internal/crypto/web/conversions');
const { hash } = require('internal/crypto/web/normalize');
const support = require('internal/crypto/web/support');

const { checkJwk, checkJwkAlgorithm, checkUsages, checked, hashNumber, later, truncate, usagesAmong } = support;
const { dataError, invalidAccess, notSupported, operationError } = support;

/** @typedef {import('internal/crypto/web/support').Algorithm} Algorithm */
/** @typedef {import('internal/crypto/web/support').Parameters} Parameters */
/** @typedef {import('internal/crypto/web/support').KeyState} KeyState */
/** @typedef {{public: string[], private: string[]}} Usages */
/**
 * @typedef {object} KeyRules
 * @property {string} type As `asymmetricKeyType` has it.
 * @property {Usages} usages
 * @property {(parameters: Parameters, key: NativeKey) => Parameters} describe The key's algorithm, unless it does not fit.
 * @property {(parameters: Parameters) => (string | undefined)[]} jwkNames Of which the first is written, but not for EC.
 */

const SIGNING = { public: ['verify'], private: ['sign'] };
/** @type {Usages} */
const AGREEING = { public: [], private: ['deriveKey', 'deriveBits'] };
/** With the name of ECDSA in a JWK. @type {Record<string, string>} */
const CURVES = { 'P-256': 'ES256', 'P-384': 'ES384', 'P-521': 'ES512' };

/** @param {KeyState} key */
const nativeOf = (key) => /** @type {import('internal/crypto/keys/key-data').AsymmetricKey} */ (key.data).native;

/** @param {() => NativeKey | undefined} read */
function readOrRefuse(read) {
  let native;
  try {
    native = read();
  } catch (cause) {
    throw dataError('Invalid keyData', cause);
  }
  if (native === undefined) throw dataError('Invalid keyData');
  return native;
}

/**
 * Making, importing and exporting.
 * @param {string} name
 * @param {KeyRules} rules
 * @returns {Omit<Algorithm, 'operations'>}
 */
function keyPairs(name, { describe, jwkNames, type: keyType, usages: allowed }) {
  const kty = keyType === 'rsa' || keyType === 'ec' ? keyType.toUpperCase() : 'OKP';
  /** @param {string} format */
  const isRaw = (format) => keyType !== 'rsa' && (format === 'raw' || format === 'raw-public');

  /**
   * @param {Record<string, any>} jwk
   * @param {Parameters} parameters
   * @param {boolean} extractable
   * @param {string[]} usages
   */
  function readKeyOfJwk(jwk, parameters, extractable, usages) {
    checkJwk(jwk, { kty, use: allowed === SIGNING ? 'sig' : 'enc', extractable, usages });
    if (kty === 'EC' && jwk.crv !== parameters.namedCurve)
      throw dataError('JWK "crv" does not match the requested algorithm');
    if (kty === 'OKP' && jwk.crv !== name) throw dataError('JWK "crv" Parameter and algorithm name mismatch');
    checkJwkAlgorithm(jwk, jwkNames(parameters));
    return readOrRefuse(() => readJwk(jwk, jwk.d !== undefined));
  }

  return {
    publicUsages: allowed.public,
    async generate(parameters, extractable, wanted) {
      checkUsages(wanted, [...allowed.public, ...allowed.private], name);
      const publicExponent = parameters.publicExponent && Number(toBigInt(parameters.publicExponent));
      const native = await later(keyPairJob(keyType, { ...parameters, publicExponent }), 'KEYPAIRGENREQUEST');
      return /** @type {const} */ (['public', 'private']).map((type) => ({
        data: { type, native },
        algorithm: describe(parameters, native),
        extractable: type === 'public' || extractable,
        usages: usagesAmong(wanted, allowed[type]),
      }));
    },

    import(format, given, parameters, extractable, wanted) {
      const isEncoded = format === 'spki' || format === 'pkcs8';
      if (!isEncoded && format !== 'jwk' && !isRaw(format) && !(format === 'data' && given.native)) return undefined;
      const isPrivate = format === 'pkcs8' || (format === 'jwk' ? given.d !== undefined : given.type === 'private');
      const type = isPrivate ? 'private' : 'public';
      const usages = checkUsages(wanted, allowed[type], name);
      let { native } = given;
      if (isEncoded) native = readOrRefuse(() => openssl().readKey(given, format, isPrivate));
      else if (format === 'jwk') native = readKeyOfJwk(given, parameters, extractable, usages);
      else if (format !== 'data') {
        native = readOrRefuse(() =>
          readRaw(kty === 'EC' ? requireCurve(parameters.namedCurve) : keyType, given, false),
        );
      }
      if (algorithmOf(native) !== keyType) throw dataError('Invalid key type');
      const algorithm = describe(parameters, native);
      if (isEncoded && kty === 'EC' && !openssl().isKeySound(native, isPrivate)) throw dataError('Invalid keyData');
      return { data: { type, native }, algorithm, extractable, usages };
    },

    export(format, key) {
      const isPrivate = key.data.type === 'private';
      if (format === 'jwk') {
        const [alg] = kty === 'EC' ? [] : jwkNames(key.algorithm);
        return { ...(alg && { alg }), ...writeJwk(key.data) };
      }
      if (isPrivate) return format === 'pkcs8' ? openssl().writeKey(nativeOf(key), true, false, format) : undefined;
      if (format !== 'spki') return isRaw(format) ? writeRaw(nativeOf(key), false) : undefined;
      // A point that came compressed goes out whole.
      const whole =
        kty === 'EC' && readRaw(requireCurve(key.algorithm.namedCurve), writeRaw(nativeOf(key), false), false);
      return openssl().writeKey(whole || nativeOf(key), false, false, format);
    },
  };
}

/**
 * @param {(parameters: Parameters, key: KeyState) => ConstructorParameters<typeof Scheme>[1]} optionsOf
 * @returns {Pick<Algorithm, 'sign' | 'verify'>}
 */
function signing(optionsOf) {
  /** @param {Parameters} parameters @param {KeyState} key */
  const digestOf = (parameters, key) => (parameters.hash ?? key.algorithm.hash)?.name;
  return {
    async sign(parameters, key, data) {
      const scheme = new Scheme(nativeOf(key), optionsOf(parameters, key));
      return scheme.write(await later(scheme.signJob(digestOf(parameters, key), data), 'SIGNREQUEST'));
    },
    async verify(parameters, key, data, signature) {
      const scheme = new Scheme(nativeOf(key), optionsOf(parameters, key));
      return later(scheme.verifyJob(digestOf(parameters, key), data, signature), 'SIGNREQUEST');
    },
  };
}

/** @type {Required<Algorithm>['derive']} */
async function agree({ public: other }, key, length) {
  if (other.algorithm.name !== key.algorithm.name) throw invalidAccess('key algorithm mismatch');
  if (other.algorithm.namedCurve !== key.algorithm.namedCurve) throw invalidAccess('Named curve mismatch');
  const secret = await later(agreementJob(nativeOf(key), nativeOf(other)), 'DERIVEBITSREQUEST');
  if (length === null) return secret;
  if (length > secret.byteLength * 8) throw operationError('derived bit length is too small');
  return truncate(new Uint8Array(secret), length).buffer;
}

const agreementParameters = dictionary('EcdhKeyDeriveParams', {
  public: checked(cryptoKey, (key) => {
    if (key.data.type !== 'public') throw invalidAccess('algorithm.public must be a public key');
  }),
});

/** @type {Algorithm['operations']} */
const rsaOperations = {
  generateKey: dictionary('RsaHashedKeyGenParams', {
    modulusLength: unsignedLong,
    publicExponent: checked(bigInteger, (exponent) => {
      if (toBigInt(exponent) >= 2n ** 32n)
        throw operationError('The publicExponent must be equivalent to an unsigned 32-bit value');
    }),
    hash,
  }),
  importKey: dictionary('RsaHashedImportParams', { hash }),
  exportKey: null,
};

/** @param {string} name @param {Usages} usages @param {(number: string) => string} jwkName */
const rsaKeys = (name, usages, jwkName) =>
  keyPairs(name, {
    type: 'rsa',
    usages,
    jwkNames: ({ hash: digest }) => [hashNumber(digest) && jwkName(hashNumber(digest) ?? '')],
    describe: (parameters, key) => ({
      name,
      modulusLength: openssl().keyBits(key),
      publicExponent: new Uint8Array(openssl().keyNumber(key, 'e')),
      hash: parameters.hash,
    }),
  });

const curveParameters = dictionary('EcKeyGenParams', {
  namedCurve: checked(text, (name) => {
    if (!Object.hasOwn(CURVES, name)) throw notSupported('Unrecognized namedCurve');
  }),
});
/** @type {Algorithm['operations']} */
const curveOperations = { generateKey: curveParameters, importKey: curveParameters, exportKey: null };

/** @param {string} name @param {Usages} usages */
const curveKeys = (name, usages) =>
  keyPairs(name, {
    type: 'ec',
    usages,
    jwkNames: ({ namedCurve }) => (usages === SIGNING ? [CURVES[namedCurve]] : []),
    describe({ namedCurve }, key) {
      if (curveOf(key)?.nistName !== namedCurve) throw dataError('Named curve mismatch');
      return { name, namedCurve };
    },
  });

/** @param {string} name @param {Algorithm['operations'][string]} [signatureParameters] @returns {Algorithm} */
function octetCurve(name, signatureParameters = null) {
  const isSigning = name.startsWith('Ed');
  const uses = isSigning
    ? { sign: signatureParameters, verify: signatureParameters }
    : { deriveBits: agreementParameters };
  return {
    operations: Object.assign({ generateKey: null, importKey: null, exportKey: null }, uses),
    isExperimental: name.endsWith('448'),
    ...(isSigning ? signing(() => ({})) : { derive: agree }),
    ...keyPairs(name, {
      type: name.toLowerCase(),
      usages: isSigning ? SIGNING : AGREEING,
      jwkNames: () => (isSigning ? [name, 'EdDSA'] : []),
      describe: () => ({ name }),
    }),
  };
}

const pssParameters = dictionary('RsaPssParams', { saltLength: unsignedLong });
const oaepParameters = dictionary('RsaOaepParams', { 'label?': bytes });
const ecdsaParameters = dictionary('EcdsaParams', { hash });

/** @type {Record<string, Algorithm>} */
module.exports = {
  'RSASSA-PKCS1-v1_5': {
    operations: { ...rsaOperations, sign: null, verify: null },
    ...rsaKeys('RSASSA-PKCS1-v1_5', SIGNING, (number) => `RS${number}`),
    ...signing(() => ({})),
  },
  'RSA-PSS': {
    operations: { ...rsaOperations, sign: pssParameters, verify: pssParameters },
    ...rsaKeys('RSA-PSS', SIGNING, (number) => `PS${number}`),
    ...signing(({ saltLength }, { algorithm }) => {
      const most = Math.ceil((algorithm.modulusLength - 1) / 8) - requireDigest(algorithm.hash.name).size - 2;
      if (saltLength <= most) return { padding: PSS_PADDING, saltLength };
      const cause = outOfRange('algorithm.saltLength', `>= 0 && <= ${most}`, saltLength);
      throw operationError('The operation failed for an operation-specific reason', cause);
    }),
  },
  'RSA-OAEP': {
    operations: { ...rsaOperations, encrypt: oaepParameters, decrypt: oaepParameters },
    ...rsaKeys('RSA-OAEP', { public: ['encrypt', 'wrapKey'], private: ['decrypt', 'unwrapKey'] }, (number) =>
      number === '1' ? 'RSA-OAEP' : `RSA-OAEP-${number}`,
    ),
    cipher({ label }, key, data, isEncrypting) {
      const parameters = {
        'pad-mode': 'oaep',
        digest: key.algorithm.hash.name,
        'oaep-label': label?.length ? label : undefined,
      };
      const transform = isEncrypting ? openssl().encrypt : openssl().decrypt;
      return later((request) => transform(nativeOf(key), parameters, data, request), 'CIPHERREQUEST');
    },
  },
  ECDSA: {
    operations: { ...curveOperations, sign: ecdsaParameters, verify: ecdsaParameters },
    ...curveKeys('ECDSA', SIGNING),
    ...signing(() => ({ isFixedWidth: true })),
  },
  ECDH: {
    operations: { ...curveOperations, deriveBits: agreementParameters },
    ...curveKeys('ECDH', AGREEING),
    derive: agree,
  },
  Ed25519: octetCurve('Ed25519'),
  Ed448: octetCurve(
    'Ed448',
    dictionary('ContextParams', {
      'context?': checked(bytes, ({ length }) => {
        if (length > 0) throw notSupported('Non zero-length ContextParams.context is not supported');
      }),
    }),
  ),
  X25519: octetCurve('X25519'),
  X448: octetCurve('X448'),
};
