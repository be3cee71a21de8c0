// dns.Resolver, in its callback and promise forms.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { errnoOf } = require('internal/base/system-errors');
const { validateArray, validateFunction, validateInt32, validateString, validateUint32 } = require('internal/base/validators');
const { dnsError, toAscii } = require('internal/dns/lookup');
const { TYPE_NAMES, numberOfType, readAnswer } = require('internal/dns/records');
const { Watcher } = require('internal/loop/event-loop');
const { Scope, runNested } = require('internal/loop/scopes');
const { nextTick } = require('internal/loop/tasks');
const { invalidAddress, isIP, validatePort } = require('internal/net/addresses');
const { beginEntry } = require('internal/net/performance');

/** @typedef {(error: unknown, result?: unknown) => void} Done */

const DNS_PORT = 53;
/** By c-ares's numbers, from one. */
const STATUSES = `NODATA FORMERR SERVFAIL NOTFOUND NOTIMP REFUSED BADQUERY BADNAME BADFAMILY BADRESP CONNREFUSED TIMEOUT EOF
  FILE NOMEM DESTRUCTION BADSTR BADFLAGS NONAME BADHINTS NOTINITIALIZED LOADIPHLPAPI ADDRGETNETWORKPARAMS CANCELLED`.split(/\s+/);
const ERROR_CODES = Object.fromEntries(STATUSES.map((name) => [name, name === 'EOF' ? name : `E${name}`]));

/** @param {number} status */
const codeOf = (status) => ERROR_CODES[STATUSES[status - 1]];

/** Its address's bytes, and its port. @param {string} text */
function parseServer(text) {
  const parts = isIP(text) ? [text, text] : /^(?:\[([^[\]]*)\]|([^:]*))(?::(\d+))?$/.exec(text);
  const address = parts?.[1] ?? parts?.[2];
  if (!isIP(address)) throw invalidAddress(text);
  return [$system.parseAddress(`${address}`), validatePort(parts?.[3] ?? DNS_PORT)];
}

class ResolverBase {
  /** @type {InstanceType<typeof Watcher> | undefined} */
  #channel = undefined;
  /** @type {Map<number, {settle: Function, scope: InstanceType<typeof Scope>}>} */
  #questions = new Map();
  #lastNumber = 0;
  /** As parseServer gives them; undefined for the system's. @type {any[] | undefined} */
  #servers = undefined;
  /** By IP version. @type {Record<number, Uint8Array | undefined>} */
  #localAddresses = {};
  #timeout = -1;
  /** c-ares doubles its time-out at each try. To bound that, the tries are made here, as rounds. */
  #tries = 1;
  #rounds = 1;

  /** @param {{timeout?: number, tries?: number, maxTimeout?: number}} [options] */
  constructor(options) {
    const { timeout = -1, tries = 4, maxTimeout = 0 } = options ?? {};
    validateInt32(timeout, 'options.timeout', -1);
    validateInt32(tries, 'options.tries', 1);
    validateUint32(maxTimeout, 'options.maxTimeout');
    this.#timeout = timeout;
    this.#tries = tries;
    if (maxTimeout > 0) [this.#timeout, this.#tries, this.#rounds] = [timeout < 0 ? maxTimeout : Math.min(timeout, maxTimeout), 1, tries];
    /** @param {string | Uint8Array} subject @param {number | undefined} type @param {(code?: string, answer?: any) => void} settle */
    this.$ask = (subject, type, settle) => this.#ask(subject, type, settle, this.#rounds);
  }

  /** @param {string | Uint8Array} subject @param {number | undefined} type @param {Function} settle @param {number} rounds */
  #ask(subject, type, settle, rounds) {
    const natives = $nativeLibrary('dns');
    if (this.#channel === undefined) {
      const id = natives.openChannel(this.#timeout, this.#tries, this.#servers, this.#localAddresses[4], this.#localAddresses[6]);
      if (id < 0) return nextTick(settle, codeOf(-id));
      this.#channel = new Watcher(id, (number, status, answer) => this.#settle(number, codeOf(status), answer), 'DNSChannel');
    }
    /** @param {string | undefined} code @param {unknown} answer */
    const retry = (code, answer) => (code === 'ETIMEOUT' && rounds > 1 ? this.#ask(subject, type, settle, rounds - 1) : settle(code, answer));
    this.#questions.set(++this.#lastNumber, { settle: retry, scope: new Scope() });
    return natives.ask(this.#channel.id, this.#lastNumber, subject, type);
  }

  /** @param {number} number @param {string | undefined} code @param {unknown} answer */
  #settle(number, code, answer) {
    const question = this.#questions.get(number);
    this.#questions.delete(number);
    if (this.#questions.size === 0) this.#closeChannel();
    if (question !== undefined) runNested(question.scope, question.settle, undefined, [code, answer]);
  }

  #closeChannel() {
    this.#channel?.close();
    this.#channel = undefined;
  }

  cancel() {
    for (const { settle, scope } of this.#questions.values()) setImmediate(runNested, scope, settle, undefined, ['ECANCELLED']);
    this.#questions.clear();
    this.#closeChannel();
  }

  getServers() {
    const servers = this.#servers ?? $nativeLibrary('dns').systemServers();
    const texts = [];
    for (let i = 0; i < servers.length; i += 2) {
      const address = $system.formatAddress(servers[i]);
      const port = servers[i + 1] || DNS_PORT;
      texts.push(port === DNS_PORT ? address : `${address.includes(':') ? `[${address}]` : address}:${port}`);
    }
    return texts;
  }

  /** @param {string[]} servers */
  setServers(servers) {
    validateArray(servers, 'servers');
    const parsed = servers.flatMap((text, index) => {
      validateString(text, `servers[${index}]`);
      return parseServer(text);
    });
    if (this.#channel !== undefined) {
      const message = `c-ares failed to set servers: "There are pending queries." [${require('util').inspect(servers)}]`;
      throw codedError(Error, 'ERR_DNS_SET_SERVERS_FAILED', message);
    }
    this.#servers = parsed;
  }

  /** @param {string} first @param {string} [second] Of the other version. */
  setLocalAddress(first, second) {
    validateString(first, 'ipv4');
    if (second !== undefined) validateString(second, 'ipv6');
    /** @type {Record<number, Uint8Array | undefined>} */
    const byVersion = {};
    for (const address of second === undefined ? [first] : [first, second]) {
      if (isIP(address) === 0 || byVersion[isIP(address)]) throw invalidArgValue('address', address);
      byVersion[isIP(address)] = $system.parseAddress(address);
    }
    this.#localAddresses = byVersion;
  }
}

/** @param {any} resolver @param {string} type @param {string} name @param {boolean} ttl @param {Done} done */
function query(resolver, type, name, ttl, done) {
  const syscall = `query${type[0]}${type.slice(1).toLowerCase()}`;
  const endEntry = beginEntry('dns', syscall);
  resolver.$ask(toAscii(name), numberOfType(type), (/** @type {string | undefined} */ code, /** @type {unknown} */ message) => {
    let result;
    try {
      result = code === undefined ? readAnswer(message, type, ttl) : undefined;
    } catch {
      code = 'EBADRESP';
    }
    if (result === undefined) return done(dnsError(code ?? 'ENODATA', syscall, name));
    endEntry?.({ host: name, ttl, result });
    return done(null, result);
  });
}

/** @param {any} resolver @param {string} address @param {Done} done */
function reverse(resolver, address, done) {
  if (isIP(address) === 0) throw dnsError(errnoOf('EINVAL'), 'getHostByAddr', address);
  resolver.$ask($system.parseAddress(address), undefined, (/** @type {string | undefined} */ code, /** @type {unknown} */ names) =>
    code === undefined ? done(null, names) : done(dnsError(code, 'getHostByAddr', address)),
  );
}

/** @param {string} type */
const methodFor = (type) => `resolve${{ A: '4', AAAA: '6' }[type] ?? type[0] + type.slice(1).toLowerCase()}`;

/**
 * Makes a Resolver class, and the module's functions, which use one that the two forms share.
 * @param {(start: (done: Done) => void, callback: any) => unknown} run Runs an operation in that form.
 */
function resolverForm(run) {
  class Resolver extends ResolverBase {}
  /** @type {ThisType<any> & Record<string, Function>} */
  const methods = {
    /** @param {string} name @param {any} [type] @param {Function} [callback] */
    resolve(name, type = 'A', callback = undefined) {
      if (typeof type === 'function') [type, callback] = ['A', type];
      validateString(type, 'rrtype');
      if (!TYPE_NAMES.includes(type)) throw invalidArgValue('rrtype', type);
      return methods[methodFor(type)].call(this, name, callback);
    },

    /** @param {string} address @param {Function} [callback] */
    reverse(address, callback) {
      validateString(address, 'name');
      return run((done) => reverse(this, address, done), callback);
    },
  };
  for (const type of TYPE_NAMES) {
    /** @param {string} name @param {any} [options] @param {Function} [callback] */
    methods[methodFor(type)] = function (name, options, callback) {
      validateString(name, 'name');
      if (name.includes('\0')) throw invalidArgValue('name', name, 'must be a string without null bytes');
      const ttl = Boolean(options?.ttl) && (type === 'A' || type === 'AAAA');
      return run((done) => query(this, type, name, ttl, done), callback ?? options);
    };
  }
  Object.assign(Resolver.prototype, methods);
  /** @type {Record<string, Function>} */
  const functions = {
    getServers: () => shared.getServers(),
    /** @param {string[]} servers */
    setServers(servers) {
      const next = new ResolverBase();
      next.setServers(servers);
      shared = next;
    },
  };
  for (const name of Object.keys(methods)) functions[name] = (/** @type {unknown[]} */ ...args) => methods[name].apply(shared, args);
  return { Resolver, ...functions, ...ERROR_CODES };
}

let shared = new ResolverBase();

/** @param {(done: Done) => void} start @param {Done} callback */
function withCallback(start, callback) {
  validateFunction(callback, 'callback');
  start(callback);
  return {};
}

module.exports = { resolverForm, withCallback };
