// Node's modules that jsrun lacks. Each imports cleanly, with the plain facts that programs read while
// they load, and its functions throw when called.
'use strict';

const { missingFunctions } = require('internal/base/unsupported');

/** The functions of each. @type {Record<string, string>} */
const SURFACES = {
  http2: `connect createSecureServer createServer getDefaultSettings getPackedSettings getUnpackedSettings
    Http2ServerRequest Http2ServerResponse`,
  https: 'Server createServer get request',
  inspector: 'open close waitForDebugger Session',
  'inspector/promises': 'open close waitForDebugger Session',
  repl: 'start Recoverable REPLServer',
  sea: 'getAsset getAssetAsBlob getAssetKeys getRawAsset',
  tls: `checkServerIdentity connect createSecureContext createServer getCACertificates getCiphers SecureContext Server
    TLSSocket`,
  trace_events: 'createTracing getEnabledCategories',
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

/** @type {Record<string, () => object>} */
const FACTS = {
  http2: () => ({ constants: {} }),
  https: agents,
  inspector: () => ({ url() {} }),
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
