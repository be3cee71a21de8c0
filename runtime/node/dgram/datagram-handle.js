// The descriptor under a dgram.Socket. Methods that give a number give a negative one for an error.
'use strict';

const { errnoOf } = require('internal/base/system-errors');
const { Request, Watcher } = require('internal/loop/event-loop');
const { nextTick } = require('internal/loop/tasks');
const { DOMAINS } = require('internal/net/addresses');
const { socketOption } = require('internal/net/socket-options');

const SOCK_DGRAM = 2;
const EAGAIN = errnoOf('EAGAIN');

/** @typedef {{reuseAddr?: boolean, reusePort?: boolean, ipv6Only?: boolean}} BindOptions */

class DatagramHandle {
  kind = 'UDP';
  fd = -1;
  /** @type {(input: any, host: string, port: number) => void} */
  onMessage = () => {};
  /** @type {InstanceType<typeof Watcher> | undefined} */
  #watcher = undefined;
  #isReferenced = true;

  /** @param {number} version Of IP. */
  constructor(version) {
    this.version = version;
  }

  get id() {
    return this.#watcher?.id ?? 0;
  }

  /** @param {number} descriptor */
  open(descriptor) {
    // libuv turns this on, which would let others take the port.
    const wasReusable = socketOption(descriptor, 'reuseAddress');
    const id = $system.openDatagrams(descriptor);
    if (id < 0) return id;
    this.fd = descriptor;
    this.version = socketOption(descriptor, 'domain') === DOMAINS[6] ? 6 : 4;
    this.#watcher = new Watcher(id, (input, host, port) => this.onMessage(input, host, port), 'UDPWrap');
    this.#watcher.setReferenced(this.#isReferenced);
    return socketOption(descriptor, 'reuseAddress', wasReusable);
  }

  /** @param {string} host @param {number} port @param {BindOptions} options */
  bind(host, port, { reuseAddr, reusePort, ipv6Only }) {
    const descriptor = this.fd >= 0 ? this.fd : $system.createSocket(DOMAINS[this.version], SOCK_DGRAM);
    let status = descriptor < 0 ? descriptor : this.fd < 0 ? this.open(descriptor) : 0;
    if (reuseAddr) status ||= socketOption(descriptor, 'reuseAddress', true);
    if (reusePort) status ||= socketOption(descriptor, 'reusePort', true);
    if (ipv6Only) status ||= socketOption(descriptor, 'ipv6Only', true);
    return status || $system.bindSocket(descriptor, host, port);
  }

  /** @param {Uint8Array} bytes @param {string | undefined} host @param {number | undefined} port @param {(status: number) => void} settle */
  send(bytes, host, port, settle) {
    const status = $system.sendDatagram(this.id, host, port, bytes);
    if (status !== EAGAIN) return nextTick(settle, status);
    const refusal = $system.sendDatagram(this.id, host, port, bytes, new Request(settle, undefined, 'UDPSENDWRAP'));
    return refusal < 0 ? nextTick(settle, refusal) : undefined;
  }

  /** @param {boolean} wanted */
  setReferenced(wanted) {
    this.#isReferenced = wanted;
    this.#watcher?.setReferenced(wanted);
  }

  close() {
    this.#watcher?.close();
    this.fd = -1;
  }
}

module.exports = { DatagramHandle };
