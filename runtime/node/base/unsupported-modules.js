// Node's modules that jsrun lacks. Each imports cleanly, with the plain facts that programs read while
// they load, and its functions throw when called.
'use strict';

const { missingFunctions } = require('internal/base/unsupported');

const RESOLVERS = `lookup lookupService Resolver getServers setServers getDefaultResultOrder setDefaultResultOrder
  resolve resolve4 resolve6 resolveAny resolveCaa resolveCname resolveMx resolveNaptr resolveNs resolvePtr resolveSoa
  resolveSrv resolveTxt reverse`;

/** The functions of each. @type {Record<string, string>} */
const SURFACES = {
  cluster: 'disconnect fork setupMaster setupPrimary Worker',
  dgram: 'createSocket Socket',
  dns: RESOLVERS,
  'dns/promises': RESOLVERS,
  http: `ClientRequest IncomingMessage OutgoingMessage Server ServerResponse WebSocket createServer get request
    setMaxIdleHTTPParsers validateHeaderName validateHeaderValue`,
  http2: `connect createSecureServer createServer getDefaultSettings getPackedSettings getUnpackedSettings
    Http2ServerRequest Http2ServerResponse`,
  https: 'Server createServer get request',
  inspector: 'open close waitForDebugger Session',
  'inspector/promises': 'open close waitForDebugger Session',
  net: `BlockList Server Socket SocketAddress Stream connect createConnection createServer getDefaultAutoSelectFamily
    setDefaultAutoSelectFamily`,
  repl: 'start Recoverable REPLServer',
  sea: 'getAsset getAssetAsBlob getAssetKeys getRawAsset',
  tls: `checkServerIdentity connect createSecureContext createServer getCACertificates getCiphers SecureContext Server
    TLSSocket`,
  trace_events: 'createTracing getEnabledCategories',
  wasi: 'WASI',
};

/** Clients make one while they load, long before any request. */
function agents() {
  /** @this {any} @param {object} [options] */
  function Agent(options) {
    this.options = { ...options };
  }
  require('internal/base/define').extend(Agent, require('events'));
  Agent.prototype.destroy = () => {};
  return { Agent, globalAgent: new /** @type {any} */ (Agent)() };
}

/** @param {unknown} text */
const isIPv4 = (text) => /^((25[0-5]|(2[0-4]|1\d|[1-9]?)\d)(\.(?!$)|$)){4}$/.test(`${text}`);
/** @param {unknown} text */
const isIPv6 = (text) => {
  const address = /^([\da-f:.]+)(%[\w.:-]+)?$/i.exec(`${text}`)?.[1];
  return address !== undefined && require('url').URL.canParse(`http://[${address}]`);
};

let attemptTimeout = 500;
const netFacts = () => ({
  isIPv4,
  isIPv6,
  isIP: (/** @type {unknown} */ text) => (isIPv4(text) ? 4 : isIPv6(text) ? 6 : 0),
  getDefaultAutoSelectFamilyAttemptTimeout: () => attemptTimeout,
  /** @param {number} value */
  setDefaultAutoSelectFamilyAttemptTimeout(value) {
    require('internal/base/validators').validateInteger(value, 'value', 1, 2 ** 31 - 1);
    attemptTimeout = Math.max(value, 10);
  },
});

/** @type {Record<string, () => object>} */
const FACTS = {
  cluster: () => ({ isMaster: true, isPrimary: true, isWorker: false, workers: {} }),
  dns: () => ({ promises: standIn('dns/promises'), ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 }),
  http: () => ({ ...agents(), ...require('internal/http/facts'), maxHeaderSize: 16384 }),
  http2: () => ({ constants: {} }),
  https: agents,
  inspector: () => ({ url() {} }),
  net: netFacts,
  sea: () => ({ isSea: () => false }),
};

/** @type {Map<string, object>} */
const made = new Map();

/** @param {string} name @returns {object} */
function standIn(name) {
  if (!made.has(name)) made.set(name, { ...missingFunctions(name, SURFACES[name]), ...FACTS[name]?.() });
  return /** @type {object} */ (made.get(name));
}

module.exports = { SURFACES, standIn };
