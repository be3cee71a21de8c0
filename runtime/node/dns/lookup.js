// dns.lookup and dns.lookupService, which ask the system. Each operation takes a callback, and serves promises too.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { describeErrno } = require('internal/base/system-errors');
const { validateBoolean, validateNumber, validateOneOf, validateString } = require('internal/base/validators');
const { Request } = require('internal/loop/event-loop');
const { nextTick } = require('internal/loop/tasks');
const { DOMAINS, isIP, validatePort, versionOf } = require('internal/net/addresses');
const { beginEntry } = require('internal/net/performance');

const HINTS = { ADDRCONFIG: 32, ALL: 16, V4MAPPED: 8 };
const ORDERS = ['verbatim', 'ipv4first', 'ipv6first'];
let defaultOrder = 'verbatim';

/** @param {number | string} cause An error's number or code. @param {string} syscall @param {string} [hostname] */
function dnsError(cause, syscall, hostname) {
  const named = typeof cause === 'number' ? describeErrno(cause)[0] : cause;
  const code = named === 'EAI_NODATA' || named === 'EAI_NONAME' ? 'ENOTFOUND' : named;
  const error = new $Error(`${syscall} ${code}${hostname ? ` ${hostname}` : ''}`);
  const errno = typeof cause === 'number' ? cause : undefined;
  return Object.assign(error, { errno, code, syscall }, hostname ? { hostname } : undefined);
}

/** @param {string} name */
const toAscii = (name) => (/^[\0-\x7f]*$/.test(name) ? name : require('url').domainToASCII(name));

/** @param {any} options @returns {{family: number, hints: number, all: boolean, order: string}} */
function toQuery(options) {
  const query = { family: 0, hints: 0, all: false, order: defaultOrder };
  if (typeof options === 'number') {
    validateOneOf(options, 'family', [0, 4, 6]);
    return { ...query, family: options };
  }
  if (options !== undefined && typeof options !== 'object') throw invalidArgType('options', ['integer', 'object'], options);
  /** @param {string} key */
  const has = (key) => (options?.[key] ?? null) !== null;
  if (has('hints')) {
    validateNumber(options.hints, 'options.hints');
    query.hints = options.hints >>> 0;
    if (query.hints & ~(HINTS.ADDRCONFIG | HINTS.ALL | HINTS.V4MAPPED)) throw invalidArgValue('hints', query.hints);
  }
  if (has('family')) {
    query.family = options.family === 'IPv4' ? 4 : options.family === 'IPv6' ? 6 : options.family;
    validateOneOf(query.family, 'options.family', [0, 4, 6]);
  }
  if (has('all')) validateBoolean((query.all = options.all), 'options.all');
  if (has('verbatim')) {
    validateBoolean(options.verbatim, 'options.verbatim');
    query.order = options.verbatim ? 'verbatim' : 'ipv4first';
  }
  if (has('order')) validateOneOf((query.order = options.order), 'options.order', ORDERS);
  return query;
}

/**
 * Gives {address, family}, or with `all` a list of those.
 * @param {string} hostname @param {ReturnType<typeof toQuery>} query @param {(error: any, found?: any) => void} done
 */
function lookUpHost(hostname, { family, hints, all, order }, done) {
  if (!hostname) throw invalidArgValue('hostname', hostname, 'must be a non-empty string');
  /** @param {string[]} addresses */
  const succeed = (addresses) => {
    const found = addresses.map((address) => ({ address, family: versionOf(address) }));
    done(null, all ? found : found[0]);
  };
  if (isIP(hostname) !== 0) return nextTick(succeed, [hostname]);
  const endEntry = beginEntry('dns', 'lookup');
  const request = new Request((/** @type {string[] | number} */ answer) => {
    if (typeof answer === 'number') return done(dnsError(answer, 'getaddrinfo', hostname));
    if (order !== 'verbatim') answer.sort((a, b) => (versionOf(a) - versionOf(b)) * (order === 'ipv4first' ? 1 : -1));
    endEntry?.({ hostname, family, hints, verbatim: order === 'verbatim', order, addresses: answer });
    return succeed(answer);
  });
  return $system.lookUpHost(request, toAscii(hostname), DOMAINS[family], hints);
}

/** @param {any} hostname */
function validateHostname(hostname) {
  if (!hostname) return;
  validateString(hostname, 'hostname');
  if (hostname.includes('\0')) throw invalidArgValue('hostname', hostname, 'must be a string without null bytes');
}

/** Gives the port as a number. @param {unknown} address @param {unknown} port */
function validateService(address, port) {
  if (isIP(address) === 0) throw invalidArgValue('address', address);
  return validatePort(port);
}

/** @param {string} host @param {number} port @param {(error: any, found?: any) => void} done */
function lookUpService(host, port, done) {
  const endEntry = beginEntry('dns', 'lookupService');
  const request = new Request((/** @type {string[] | number} */ answer) => {
    if (typeof answer === 'number') return done(dnsError(answer, 'getnameinfo', host));
    const found = { hostname: answer[0], service: answer[1] };
    endEntry?.({ host, port, ...found });
    return done(null, found);
  });
  $system.lookUpService(request, host, port);
}

const resultOrder = {
  getDefaultResultOrder: () => defaultOrder,
  /** @param {string} order */
  setDefaultResultOrder(order) {
    validateOneOf(order, 'dnsOrder', ORDERS);
    defaultOrder = order;
  },
};

module.exports = { HINTS, dnsError, lookUpHost, lookUpService, resultOrder, toAscii, toQuery, validateHostname, validateService };
