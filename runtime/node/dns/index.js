// node:dns.
'use strict';

const { missingArgs } = require('internal/base/errors');
const { defineLazy } = require('internal/base/lazy');
const { validateFunction } = require('internal/base/validators');
const lookups = require('internal/dns/lookup');
const { resolverForm, withCallback } = require('internal/dns/resolver');

/** @param {string} hostname @param {any} options @param {any} [callback] */
function lookup(hostname, options, callback) {
  lookups.validateHostname(hostname);
  if (typeof options === 'function') [options, callback] = [undefined, options];
  if (options === undefined || typeof options === 'number' || typeof options === 'object') validateFunction(callback, 'callback');
  const query = lookups.toQuery(options);
  lookups.lookUpHost(hostname, query, (error, found) => {
    if (error) callback(error);
    else if (query.all) callback(null, found);
    else callback(null, found.address, found.family);
  });
  return {};
}

/** @param {string} address @param {number} port @param {Function} callback */
function lookupService(address, port, callback) {
  if (arguments.length !== 3) throw missingArgs('address', 'port', 'callback');
  const number = lookups.validateService(address, port);
  validateFunction(callback, 'callback');
  lookups.lookUpService(address, number, (error, found) =>
    error ? callback(error) : callback(null, found.hostname, found.service),
  );
  return {};
}

/** @type {any} */
const dns = { lookup, lookupService, ...lookups.resultOrder, ...lookups.HINTS, ...resolverForm(withCallback) };
defineLazy(dns, 'promises', () => require('dns/promises'));
for (const name of ['lookup', 'lookupService']) {
  const value = (/** @type {unknown[]} */ ...args) => dns.promises[name](...args);
  Object.defineProperty(dns[name], Symbol.for('nodejs.util.promisify.custom'), { value, configurable: true });
}

module.exports = dns;
