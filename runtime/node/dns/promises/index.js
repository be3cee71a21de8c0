// node:dns/promises.
'use strict';

const { missingArgs } = require('internal/base/errors');
const lookups = require('internal/dns/lookup');
const { resolverForm } = require('internal/dns/resolver');

/** @param {(done: (error: unknown, result?: unknown) => void) => void} start */
const promiseOf = (start) => new Promise((resolve, reject) => start((error, result) => (error ? reject(error) : resolve(result))));

/** @param {string} hostname @param {unknown} [options] */
function lookup(hostname, options) {
  lookups.validateHostname(hostname);
  const query = lookups.toQuery(options);
  return promiseOf((done) => lookups.lookUpHost(hostname, query, done));
}

/** @param {string} address @param {number} port */
function lookupService(address, port) {
  if (arguments.length !== 2) throw missingArgs('address', 'port');
  const number = lookups.validateService(address, port);
  return promiseOf((done) => lookups.lookUpService(address, number, done));
}

module.exports = { lookup, lookupService, ...lookups.resultOrder, ...resolverForm(promiseOf) };
