// https.Agent, which also keeps TLS sessions for resuming.
'use strict';

const { extend } = require('internal/base/define');
const { Agent: HttpAgent } = require('internal/http/agent');
const { normalizeArguments } = require('internal/net/connect');
const tls = require('tls');

/** @typedef {Record<string, any>} Options */

const MAX_CACHED_SESSIONS = 100;
/** Requests share a connection only if they agree in these. */
const NAMED_OPTIONS = `ca cert clientCertEngine ciphers key pfx rejectUnauthorized servername minVersion maxVersion
  secureProtocol crl honorCipherOrder ecdhCurve dhparam secureOptions sessionIdContext sigalgs privateKeyIdentifier
  privateKeyEngine`.split(/\s+/);
const MAY_BE_FALSE = ['rejectUnauthorized', 'honorCipherOrder', 'secureOptions'];

/** Numbers for the checks and contexts that have been seen. @type {WeakMap<object, number>} */
const identities = new WeakMap();
let identityCount = 0;

/** @param {object} object */
function identityOf(object) {
  if (!identities.has(object)) identities.set(object, ++identityCount);
  return identities.get(object);
}

/** @param {any} value @returns {string} */
const textOf = (value) =>
  Array.isArray(value)
    ? value.map(textOf).join()
    : (value?.pem ?? value?.buf)
      ? `${value.pem ?? value.buf}:${value.passphrase}`
      : `${value}`;

/** @param {Options} options @param {string} name */
function namePart(options, name) {
  const value = options[name];
  if (MAY_BE_FALSE.includes(name) ? value === undefined : !value) return ':';
  if (name === 'servername' && value === options.host) return ':';
  return `:${name === 'sigalgs' ? JSON.stringify(value) : textOf(value)}`;
}

/** @this {any} @param {Options} [options] @returns {any} */
function Agent(options) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [options]);
  const self = /** @type {any} */ (this);
  $call(HttpAgent, self, {
    ...options,
    defaultPort: options?.defaultPort ?? 443,
    protocol: options?.protocol ?? 'https:',
  });
  self.maxCachedSessions = self.options.maxCachedSessions ?? MAX_CACHED_SESSIONS;
  self._sessionCache = { map: {}, list: [] };
  return self;
}
extend(Agent, HttpAgent);

/** @type {ThisType<any> & Record<string, Function>} */
const methods = {
  /** @param {any[]} args */
  createConnection(...args) {
    const { 0: place, 1: callback } = normalizeArguments(args);
    const options = { ...args.slice(1, 3).find((argument) => typeof argument === 'object'), ...place };
    const key = options._agentKey;
    // The agent's own callback is for sockets that are made later.
    const socket = tls.connect(
      { session: key && this._getSession(key), ...options },
      key ? undefined : (callback ?? undefined),
    );
    if (this.listenerCount('keylog') > 0)
      socket.on('keylog', (/** @type {unknown} */ line) => this.emit('keylog', line, socket));
    if (!key || this.maxCachedSessions === 0) return socket;
    socket.on('session', (/** @type {unknown} */ session) => this._cacheSession(key, session));
    return socket.once('close', (/** @type {boolean} */ hadError) => hadError && this._evictSession(key));
  },

  /** @param {Options} [options] */
  getName(options = {}) {
    let name = $call(HttpAgent.prototype.getName, this, options);
    for (const option of NAMED_OPTIONS) name += namePart(options, option);
    // A connection that one request has trusted in its own way does not serve another.
    for (const option of ['checkServerIdentity', 'secureContext']) {
      if ($isObject(options[option]) && options[option] !== this.options[option])
        name += `:${identityOf(options[option])}`;
    }
    return name;
  },

  /** @param {string} key */
  _getSession(key) {
    return this._sessionCache.map[key];
  },

  /** @param {string} key @param {unknown} session */
  _cacheSession(key, session) {
    const { list, map } = this._sessionCache;
    if (this.maxCachedSessions === 0) return;
    if (map[key] === undefined && list.push(key) > this.maxCachedSessions) delete map[list.shift()];
    map[key] = session;
  },

  /** @param {string} key */
  _evictSession(key) {
    const cache = this._sessionCache;
    cache.list = cache.list.filter((/** @type {string} */ other) => other !== key);
    delete cache.map[key];
  },
};
Object.assign(Agent.prototype, methods);

module.exports = { Agent };
