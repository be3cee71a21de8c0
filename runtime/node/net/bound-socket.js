// net.BoundSocket: an address that is taken at once, for a server or a client to adopt later.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { validateObject } = require('internal/base/validators');
const { addressError, endpointOf, isIP, validatePort } = require('internal/net/addresses');
const { StreamHandle } = require('internal/net/stream-handle');

/** @param {any} bound */
function handleOf(bound) {
  if (bound.$boundHandle !== null) return bound.$boundHandle;
  throw codedError(Error, 'ERR_SOCKET_HANDLE_ADOPTED', 'The bound socket has already been adopted by a server or socket');
}

/** The handle that a BoundSocket gives up; anything else as it is. @param {any} given */
function adopt(given) {
  if (!(given instanceof BoundSocket)) return given;
  const handle = handleOf(given);
  given.$boundHandle = null;
  return handle;
}

class BoundSocket {
  #path;

  /** @param {{host?: string, port?: number, path?: string, ipv6Only?: boolean, reusePort?: boolean}} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { path, host = options.ipv6Only ? '::' : '0.0.0.0' } = options;
    if (!isIP(host)) {
      throw invalidArgValue('options.host', host, 'must be a numeric IP address; net.BoundSocket does not perform DNS resolution');
    }
    const port = path === undefined ? validatePort(options.port ?? 0, 'options.port') : undefined;
    const handle = new StreamHandle(path === undefined ? 'TCP' : 'PIPE');
    const status = handle.bind(path ?? host, port, options);
    if (status < 0) {
      handle.close();
      throw addressError(status, 'bind', path ?? host, port, true);
    }
    this.#path = path;
    /** @type {InstanceType<typeof StreamHandle> | null} */
    this.$boundHandle = handle;
  }

  get isPipe() {
    return this.#path !== undefined;
  }

  address() {
    const descriptor = this.fd();
    return this.#path ?? endpointOf(descriptor, false);
  }

  fd() {
    return handleOf(this).fd;
  }

  close() {
    adopt(this).close();
  }

  [Symbol.dispose]() {
    if (this.$boundHandle !== null) this.close();
  }
}

module.exports = { BoundSocket, adopt };
