// A port or path that the primary holds for its workers. It deals them its connections in turn, or shares its handle.
'use strict';

const { bindHandle } = require('internal/net/server');

class Listener {
  /** What its servers share. @type {object | undefined} */
  data = undefined;
  /** @type {Set<any>} */
  workers = new Set();
  /** Those that have answered for their last connection. @type {any[]} */
  #free = [];
  /** The connection that each other worker has been offered. @type {Map<any, any>} */
  #offered = new Map();
  /** @type {any[]} */
  #connections = [];

  /** @param {string} key @param {any} place @param {boolean} deals */
  constructor(key, place, deals) {
    this.key = key;
    this.deals = deals && place.type === undefined;
    /** Or an error's number. @type {any} */
    this.handle = place.type === undefined ? bindHandle(place) : bindDatagrams(place);
    if (!this.deals || typeof this.handle === 'number') return;
    this.handle.onConnection = (/** @type {unknown} */ error, /** @type {unknown} */ client) => {
      if (!error) this.#connections.push(client);
      this.#deal();
    };
    const status = this.handle.listen(place.backlog);
    if (status < 0) this.handle.close();
    if (status < 0) this.handle = status;
  }

  /** @param {any} worker */
  add(worker) {
    this.workers.add(worker);
    this.#free.push(worker);
    this.#deal();
  }

  /** @param {any} worker */
  remove(worker) {
    if (!this.workers.delete(worker)) return;
    this.#free = this.#free.filter((other) => other !== worker);
    if (this.workers.size > 0) this.#deal();
    else for (const handle of [this.handle, ...this.#connections.splice(0)]) handle.close();
  }

  /** A worker that has gone will not answer. @param {any} worker */
  forgetOffer(worker) {
    this.#offered.get(worker)?.close();
    this.#offered.delete(worker);
  }

  #deal() {
    while (this.#connections.length > 0 && this.#free.length > 0) {
      const worker = this.#free.shift();
      const client = this.#connections.shift();
      /** @param {{accepted: boolean}} reply */
      const settle = ({ accepted }) => {
        this.#offered.delete(worker);
        if (accepted || this.workers.size === 0) client.close();
        else this.#connections.unshift(client);
        if (this.workers.has(worker)) this.#free.push(worker);
        this.#deal();
      };
      if (worker.$link.send({ act: 'connection', key: this.key }, client, settle)) this.#offered.set(worker, client);
      else this.#connections.unshift(client);
    }
  }
}

/** @param {any} place */
function bindDatagrams(place) {
  const handle = new (require('internal/dgram/datagram-handle').DatagramHandle)(place.type === 'udp4' ? 4 : 6);
  const status = handle.bind(place.address, place.port, place);
  if (status < 0) handle.close();
  return status || handle;
}

module.exports = { Listener };
