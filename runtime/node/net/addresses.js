// IP addresses and ports: telling, checking and reporting them.
'use strict';

const { codedError, describeReceived } = require('internal/base/errors');
const { describeErrno } = require('internal/base/system-errors');

/** Linux's numbers, by IP version. @type {Record<number, number>} */
const DOMAINS = { 0: 0, 4: 2, 6: 10 };

/** @typedef {{address: string, family: string, port: number}} Endpoint */

/** 4, 6 or 0. @param {unknown} input */
function isIP(input) {
  const text = `${input}`;
  const size = $system.parseAddress(text)?.length;
  if (size === undefined) return 0;
  if (size === 4) return 4;
  return !text.includes('%') || /^[^%]+%[\da-zA-Z.:-]+$/.test(text) ? 6 : 0;
}

/** @param {unknown} input */
const isIPv4 = (input) => isIP(input) === 4;
/** @param {unknown} input */
const isIPv6 = (input) => isIP(input) === 6;

/** Of what is known to be an address. @param {string} address */
const versionOf = (address) => (address.includes(':') ? 6 : 4);

/** Gives it as a number. @param {any} port */
function validatePort(port, name = 'Port', allowsZero = true) {
  const isNumeric = typeof port === 'number' || (typeof port === 'string' && port.trim() !== '');
  if (isNumeric && Number.isInteger(+port) && +port >= (allowsZero ? 0 : 1) && +port <= 0xffff) return +port;
  const message = `${name} should be ${allowsZero ? '>=' : '>'} 0 and < 65536. Received ${describeReceived(port)}.`;
  throw codedError(RangeError, 'ERR_SOCKET_BAD_PORT', message);
}

/** Empty for a local socket. @param {number} descriptor @param {boolean} isPeer @returns {Partial<Endpoint> | number} */
function endpointOf(descriptor, isPeer) {
  const found = $system.socketAddress(descriptor, isPeer);
  if (typeof found === 'number') return found;
  const { 0: address, 1: port } = found;
  return address === undefined ? {} : { address, family: `IPv${versionOf(address)}`, port };
}

/**
 * "connect ECONNREFUSED 127.0.0.1:80". A server's errors are `described` too.
 * @param {number} errno @param {string} syscall @param {string | null} [address] @param {number} [port]
 * @returns {Error & Record<string, any>}
 */
function addressError(errno, syscall, address, port, described = false) {
  const { 0: code, 1: description } = describeErrno(errno);
  const place = port !== undefined && port > 0 ? ` ${address}:${port}` : address ? ` ${address}` : '';
  const error = new $Error(`${syscall} ${code}${described ? `: ${description}` : ''}${place}`);
  return Object.assign(error, { errno, code, syscall, address }, port ? { port } : undefined);
}

/** @param {unknown} address */
const invalidAddress = (address) => codedError(TypeError, 'ERR_INVALID_IP_ADDRESS', `Invalid IP address: ${address}`);
/** @param {string} address */
const blockedAddress = (address) => codedError(Error, 'ERR_IP_BLOCKED', `IP(${address}) is blocked by net.BlockList`);

module.exports = {
  DOMAINS,
  addressError,
  blockedAddress,
  endpointOf,
  invalidAddress,
  isIP,
  isIPv4,
  isIPv6,
  validatePort,
  versionOf,
};
