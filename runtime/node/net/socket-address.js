// net.SocketAddress.
'use strict';

const { customInspect } = require('internal/base/define');
const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateObject, validateString, validateUint32 } = require('internal/base/validators');
const { isIP, validatePort } = require('internal/net/addresses');

class SocketAddress {
  /** @param {{address?: string, port?: number, family?: string, flowlabel?: number}} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { family: givenFamily = 'ipv4', port = 0, flowlabel = 0 } = options;
    const family = typeof givenFamily?.toLowerCase === 'function' ? givenFamily.toLowerCase() : givenFamily;
    if (family !== 'ipv4' && family !== 'ipv6') throw invalidArgValue('options.family', givenFamily);
    const { address = family === 'ipv4' ? '127.0.0.1' : '::' } = options;
    validateString(address, 'options.address');
    validatePort(port, 'options.port');
    validateUint32(flowlabel, 'options.flowlabel');
    if (`ipv${isIP(address)}` !== family) throw codedError(Error, 'ERR_INVALID_ADDRESS', 'Invalid socket address');
    const canonical = $system.formatAddress(/** @type {Uint8Array} */ ($system.parseAddress(address)));
    this.$endpoint = { address: canonical, port: +port, family, flowlabel: family === 'ipv6' ? flowlabel & 0xfffff : 0 };
    this.$clone = () => ['internal/net/socket-address', 'addressOf', this.$endpoint];
  }

  /** @param {any} value */
  static isSocketAddress(value) {
    return $isObject(value) && value.$endpoint !== undefined;
  }

  /** @param {string} input */
  static parse(input) {
    validateString(input, 'input');
    // The scheme has a port of its own, which a URL leaves out.
    const [url, other] = ['http', 'https'].map((scheme) => URL.parse(`${scheme}://${input}`));
    const address = url?.hostname.replace(/^\[|\]$/g, '');
    if (!isIP(address)) return undefined;
    return new SocketAddress({ address, port: +(url.port || other.port), family: `ipv${isIP(address)}` });
  }

  get address() {
    return this.$endpoint.address;
  }

  get port() {
    return this.$endpoint.port;
  }

  get family() {
    return this.$endpoint.family;
  }

  get flowlabel() {
    return this.$endpoint.flowlabel;
  }

  toJSON() {
    return { ...this.$endpoint };
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    return depth < 0 ? this : `SocketAddress ${inspect(this.toJSON(), options)}`;
  }
}

/** @param {object} endpoint */
const addressOf = (endpoint) => new SocketAddress(endpoint);

module.exports = { SocketAddress, addressOf };
