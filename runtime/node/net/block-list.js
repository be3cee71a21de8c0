// net.BlockList. Each rule is a range of IPv6 addresses, among which IPv4's are the mapped ones.
'use strict';

const { customInspect } = require('internal/base/define');
const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateArray, validateInt32, validateString } = require('internal/base/validators');
const { isIP } = require('internal/net/addresses');
const { SocketAddress } = require('internal/net/socket-address');

const MAPPED_PREFIX = 0xffffn << 32n;

/** @typedef {{text: string, first: bigint, last: bigint}} Rule */
/** @typedef {InstanceType<typeof SocketAddress>} Address */

/** @param {string} address */
function numberOf(address) {
  const bytes = /** @type {Uint8Array} */ ($system.parseAddress(address));
  const number = bytes.reduce((sum, byte) => (sum << 8n) | BigInt(byte), 0n);
  return bytes.length === 4 ? MAPPED_PREFIX | number : number;
}

/** @param {any} address @param {string} name @param {unknown} family @returns {Address} */
function toAddress(address, name, family = 'ipv4') {
  if (SocketAddress.isSocketAddress(address)) return address;
  validateString(address, name);
  validateString(family, 'family');
  return new SocketAddress({ address, family: /** @type {string} */ (family) });
}

/** @param {Address} address */
const labelOf = ({ family, address }) => `IPv${family.at(-1)} ${address}`;

/** @param {unknown} given @param {unknown} family @returns {Rule} */
function addressRule(given, family) {
  const address = toAddress(given, 'address', family);
  return { text: `Address: ${labelOf(address)}`, first: numberOf(address.address), last: numberOf(address.address) };
}

/** @param {unknown} from @param {unknown} to @param {unknown} family @returns {Rule} */
function rangeRule(from, to, family) {
  const [start, end] = [toAddress(from, 'start', family), toAddress(to, 'end', family)];
  const [first, last] = [numberOf(start.address), numberOf(end.address)];
  if (first > last) throw invalidArgValue('start', start, 'must come before end');
  return { text: `Range: ${labelOf(start)}-${end.address}`, first, last };
}

/** @param {unknown} given @param {number} prefix @param {unknown} family @returns {Rule} */
function subnetRule(given, prefix, family) {
  const network = toAddress(given, 'network', family);
  const bits = network.family === 'ipv4' ? 32 : 128;
  validateInt32(prefix, 'prefix', 0, bits);
  const hostBits = (1n << BigInt(bits - prefix)) - 1n;
  const last = numberOf(network.address) | hostBits;
  return { text: `Subnet: ${labelOf(network)}/${prefix}`, first: last - hostBits, last };
}

/** @param {string} cidr */
function cidrRule(cidr) {
  validateString(cidr, 'cidr');
  const parts = /^(.*)\/(\d+)$/.exec(cidr);
  if (parts === null) throw invalidArgValue('cidr', cidr, 'must contain a prefix length (e.g. "10.0.0.0/8")');
  return subnetRule(parts[1], +parts[2], parts[1].includes(':') ? 'ipv6' : 'ipv4');
}

/** Undefined for text that is no rule. @param {string} text */
function parseRule(text) {
  const { 1: kind, 2: family, 3: first, 4: second } = /^(\w+): (IPv[46]) ([\da-fA-F:.]+)(?:[-/](.+))?$/.exec(text) ?? [];
  if (kind === 'Address') return addressRule(first, family);
  if (kind === 'Range') return rangeRule(first, second, family);
  return kind === 'Subnet' ? subnetRule(first, +second, family) : undefined;
}

class BlockList {
  static PRIVATE_RANGES = Object.freeze([
    '10.0.0.0/8',
    '172.16.0.0/12',
    '192.168.0.0/16',
    '127.0.0.0/8',
    '::1/128',
    '169.254.0.0/16',
    'fe80::/10',
    'fc00::/7',
  ]);

  constructor() {
    /** By their text, oldest first. @type {Map<string, Rule>} */
    this.$rules = new Map();
    this.$clone = () => ['internal/net/block-list', 'blockListOf', this.rules.reverse()];
  }

  /** @param {any} value */
  static isBlockList(value) {
    return $isObject(value) && value.$rules !== undefined;
  }

  /** @param {unknown} address @param {string} [family] */
  addAddress(address, family) {
    add(this, [addressRule(address, family)]);
  }

  /** @param {unknown[]} addresses @param {string} [family] */
  addAddresses(addresses, family) {
    validateArray(addresses, 'addresses');
    add(
      this,
      addresses.map((address) => addressRule(address, family)),
    );
  }

  /** @param {unknown} start @param {unknown} end @param {string} [family] */
  addRange(start, end, family) {
    add(this, [rangeRule(start, end, family)]);
  }

  /** @param {unknown} network @param {number} prefix @param {string} [family] */
  addSubnet(network, prefix, family) {
    add(this, [subnetRule(network, prefix, family)]);
  }

  /** @param {string} cidr */
  addCIDR(cidr) {
    add(this, [cidrRule(cidr)]);
  }

  /** @param {string[]} cidrs */
  addCIDRs(cidrs) {
    validateArray(cidrs, 'cidrs');
    add(this, cidrs.map(cidrRule));
  }

  /** @param {unknown} address @param {string} [family] */
  removeAddress(address, family) {
    this.$rules.delete(addressRule(address, family).text);
  }

  /** @param {unknown} start @param {unknown} end @param {string} [family] */
  removeRange(start, end, family) {
    this.$rules.delete(rangeRule(start, end, family).text);
  }

  /** @param {unknown} network @param {number} prefix @param {string} [family] */
  removeSubnet(network, prefix, family) {
    this.$rules.delete(subnetRule(network, prefix, family).text);
  }

  /** @param {string} cidr */
  removeCIDR(cidr) {
    this.$rules.delete(cidrRule(cidr).text);
  }

  clear() {
    this.$rules.clear();
  }

  /** @param {any} address */
  check(address, family = 'ipv4') {
    if (!SocketAddress.isSocketAddress(address)) {
      validateString(address, 'address');
      validateString(family, 'family');
      if (`ipv${isIP(address)}` !== family.toLowerCase()) return false;
    }
    const number = numberOf(address.address ?? address);
    for (const { first, last } of this.$rules.values()) if (first <= number && number <= last) return true;
    return false;
  }

  get size() {
    return this.$rules.size;
  }

  get rules() {
    const texts = [...this.$rules.keys()].reverse();
    return ['Address', 'Subnet', 'Range'].flatMap((kind) => texts.filter((text) => text.startsWith(kind)));
  }

  toJSON() {
    return this.rules;
  }

  /** @param {string | string[]} data */
  fromJSON(data) {
    const texts = typeof data === 'string' ? JSON.parse(data) : data;
    if (!Array.isArray(texts) || texts.some((text) => typeof text !== 'string')) {
      throw invalidArgType('data', ['string', 'string[]'], data);
    }
    add(
      this,
      texts.map(parseRule).filter((rule) => rule !== undefined),
    );
  }

  /** @param {number} depth @param {object} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    return depth < 0 ? this : `BlockList ${inspect({ rules: this.rules }, options)}`;
  }
}

/** @param {BlockList} list @param {Rule[]} rules */
function add(list, rules) {
  for (const rule of rules) list.$rules.set(rule.text, rule);
}

/** @param {unknown} value @param {string} name */
function validateBlockList(value, name) {
  if (!BlockList.isBlockList(value)) throw invalidArgType(name, 'net.BlockList', value);
  return value;
}

/** @param {string[]} rules */
function blockListOf(rules) {
  const list = new BlockList();
  list.fromJSON(rules);
  return list;
}

module.exports = { BlockList, blockListOf, validateBlockList };
