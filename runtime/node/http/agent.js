// http.Agent: the sockets of clients, by destination.
'use strict';

const EventEmitter = require('events');
const { extend } = require('internal/base/define');
const { validateNumber, validateOneOf, validateString } = require('internal/base/validators');
const net = require('net');

/** @typedef {Record<string, any[] | undefined>} Pool */

/** @this {any} @param {any} [given] @returns {any} */
function Agent(given) {
  if (!(this instanceof Agent)) return Reflect.construct(Agent, [given]);
  const self = /** @type {any} */ (this);
  EventEmitter.call(self);
  const options = (self.options = Object.assign(Object.create(null), given));
  options.noDelay ??= true;
  // A request's path is not that of a local socket.
  options.path = null;
  self.defaultPort = options.defaultPort || 80;
  self.protocol = options.protocol || 'http:';
  for (const pool of ['requests', 'sockets', 'freeSockets']) self[pool] = Object.create(null);
  self.keepAliveMsecs = options.keepAliveMsecs || 1000;
  self.keepAlive = options.keepAlive || false;
  self.maxSockets = options.maxSockets || Agent.defaultMaxSockets;
  self.maxFreeSockets = options.maxFreeSockets || 256;
  validateOneOf((self.scheduling = options.scheduling || 'lifo'), 'scheduling', ['fifo', 'lifo']);
  self.maxTotalSockets = options.maxTotalSockets === undefined ? Infinity : options.maxTotalSockets;
  validateNumber(self.maxTotalSockets, 'maxTotalSockets', 1);
  self.totalSocketCount = 0;
  const margin = options.agentKeepAliveTimeoutBuffer;
  self.agentKeepAliveTimeoutBuffer = Number.isFinite(margin) && margin >= 0 ? margin : 1000;
  self.$proxy = options.proxyEnv ? require('internal/http/proxy').routeFor(options.proxyEnv, self.protocol) : undefined;
  /** The sockets that are being made, which count towards the limits. */
  self.$awaited = Object.create(null);
  return self.on('free', onFree);
}
extend(Agent, EventEmitter);
Agent.defaultMaxSockets = Infinity;

/** @param {Pool} pool @param {string} name @param {unknown} item */
function put(pool, name, item) {
  (pool[name] ??= []).push(item);
}

/** @param {Pool} pool @param {string} name @param {number} index Nothing is taken for -1. */
function take(pool, name, index) {
  const list = pool[name];
  const item = index < 0 ? undefined : list?.splice(index, 1)[0];
  if (list?.length === 0) delete pool[name];
  return item;
}

/** @this {any} */
function onIdleError() {
  this.destroy();
  this.emit('agentRemove');
}

/** @param {any} agent @param {any} request @param {any} socket */
function assign(agent, request, socket) {
  request.onSocket(socket);
  if (request.timeout !== undefined && request.timeout !== (agent.options.timeout || 0)) socket.setTimeout(request.timeout);
}

/** @this {any} @param {any} socket @param {any} options */
function onFree(socket, options) {
  const name = this.getName(options);
  if (!socket.writable) return socket.destroy();
  const waiting = take(this.requests, name, 0);
  if (waiting !== undefined) return assign(this, waiting, socket);
  if (!socket._httpMessage?.shouldKeepAlive || !this.keepAlive) return socket.destroy();
  const freeCount = this.freeSockets[name]?.length ?? 0;
  const isOneTooMany =
    this.totalSocketCount > this.maxTotalSockets ||
    freeCount + (this.sockets[name]?.length ?? 0) > this.maxSockets ||
    freeCount >= this.maxFreeSockets;
  if (isOneTooMany || !this.keepSocketAlive(socket)) return socket.destroy();
  socket._httpMessage = null;
  this.removeSocket(socket, options);
  socket.once('error', onIdleError);
  // Nothing has been asked, so whatever comes would be taken for the answer to the next request.
  socket.$refusesInput = true;
  return put(this.freeSockets, name, socket);
}

/** @param {any} agent @param {any} request @param {any} given */
function optionsFor(agent, request, given) {
  const options = { ...given, ...agent.options };
  if (options.socketPath) options.path = options.socketPath;
  if (options.servername || options.servername === '') return options;
  const header = request.getHeader('host');
  if (header) validateString(header, 'options.headers.host');
  const name = !header ? options.host : header[0] === '[' ? header.slice(1).split(']')[0] : header.split(':')[0];
  options.servername = net.isIP(name) ? '' : name;
  return options;
}

/** @param {any} agent @param {any} socket @param {any} options */
function track(agent, socket, options) {
  const forget = () => {
    agent.totalSocketCount--;
    agent.removeSocket(socket, options);
  };
  const listeners = Object.entries({
    free: () => agent.emit('free', socket, options),
    close: forget,
    timeout: () => Object.values(agent.freeSockets).some((list) => list.includes(socket)) && socket.destroy(),
    agentRemove() {
      forget();
      for (const { 0: type, 1: listener } of listeners) socket.removeListener(type, listener);
    },
  });
  agent.totalSocketCount++;
  for (const { 0: type, 1: listener } of listeners) socket.on(type, listener);
}

/** @param {any} agent @param {string} name */
function hasRoom(agent, name) {
  const count = (agent.sockets[name] ??= []).length + (agent.$awaited?.[name]?.length ?? 0);
  return count < agent.maxSockets && agent.totalSocketCount < agent.maxTotalSockets;
}

/** @param {any} agent @param {any} request @param {any} options @param {(error: unknown, socket?: any) => void} settle */
function connectByProxy(agent, request, options, settle) {
  if (agent.protocol === 'http:') return settle(null, agent.$proxy.connect());
  put(agent.$awaited, options._agentKey, request);
  return agent.$proxy.tunnel(agent, request, options, (/** @type {unknown} */ error, /** @type {unknown} */ socket) => {
    take(agent.$awaited, options._agentKey, 0);
    settle(error, error ? undefined : agent.createConnection({ ...options, socket }));
    if (error) agent.removeSocket({}, options);
  });
}

/** @param {any} agent @param {any} request @param {any} options */
function connectFor(agent, request, options) {
  agent.createSocket(request, options, (/** @type {unknown} */ error, /** @type {any} */ socket) =>
    error ? request.onSocket(socket, error) : assign(agent, request, socket),
  );
}

/** @type {ThisType<any> & Record<string, any>} */
const methods = {
  /** @param {...unknown} args */
  createConnection(...args) {
    return net.createConnection(...args);
  },

  /** @param {any} [options] */
  getName(options = {}) {
    const { host, port, localAddress, family, socketPath } = options;
    const name = `${host || 'localhost'}:${port || ''}:${localAddress || ''}${family === 4 || family === 6 ? `:${family}` : ''}`;
    return socketPath ? `${name}:${socketPath}` : name;
  },

  /** @param {any} request @param {any} given @param {number} [port] @param {string} [localAddress] */
  addRequest(request, given, port, localAddress) {
    const options = optionsFor(this, request, typeof given === 'string' ? { host: given, port, localAddress } : given);
    const name = this.getName(options);
    let socket;
    do socket = take(this.freeSockets, name, this.scheduling === 'fifo' ? 0 : (this.freeSockets[name]?.length ?? 0) - 1);
    while (socket?.destroyed);
    if (socket !== undefined) {
      socket.$refusesInput = false;
      this.reuseSocket(socket, request);
      assign(this, request, socket);
      put(this.sockets, name, socket);
    } else if (hasRoom(this, name)) {
      connectFor(this, request, options);
    } else {
      request.$agentOptions = options;
      put(this.requests, name, request);
      // An idle socket to another place must not keep this request waiting.
      if (this.sockets[name].length < this.maxSockets) Object.values(this.freeSockets)[0]?.[0].destroy();
    }
  },

  /** @param {any} request @param {any} given @param {(error: unknown, socket?: any) => void} callback */
  createSocket(request, given, callback) {
    const options = optionsFor(this, request, given);
    const timeout = request.timeout || this.options.timeout;
    if (timeout) options.timeout = timeout;
    const name = (options._agentKey = this.getName(options));
    options.encoding = null;
    if (this.keepAlive) Object.assign(options, { keepAlive: this.keepAlive, keepAliveInitialDelay: this.keepAliveMsecs });
    let isSettled = false;
    /** @param {unknown} error @param {any} socket */
    const settle = (error, socket) => {
      if (isSettled) return;
      isSettled = true;
      if (!error) {
        put(this.sockets, name, socket);
        track(this, socket, options);
      }
      callback(error, socket);
    };
    const socket = this.$proxy?.serves(options) ? connectByProxy(this, request, options, settle) : this.createConnection(options, settle);
    if (socket) settle(null, socket);
  },

  /** @param {any} socket @param {any} options */
  removeSocket(socket, options) {
    const name = this.getName(options);
    for (const pool of socket.writable ? [this.sockets] : [this.sockets, this.freeSockets]) {
      take(pool, name, pool[name]?.indexOf(socket) ?? -1);
    }
    // Its place goes to a request that waits: for the same destination, or else for one that has no socket.
    const next = this.requests[name]?.length > 0 ? name : Object.keys(this.requests).find((other) => !this.sockets[other]?.length);
    const request = next === undefined ? undefined : this.requests[next][0];
    if (request === undefined) return;
    if (socket.writable && next !== name && this.totalSocketCount >= this.maxTotalSockets) {
      socket.destroy();
      return;
    }
    this.createSocket(request, request.$agentOptions ?? options, (/** @type {unknown} */ error, /** @type {any} */ made) => {
      if (!error) return made.emit('free');
      take(this.requests, /** @type {string} */ (next), this.requests[/** @type {string} */ (next)]?.indexOf(request) ?? -1);
      return request.onSocket(made, error);
    });
  },

  /** @param {any} socket */
  keepSocketAlive(socket) {
    socket.setKeepAlive(true, this.keepAliveMsecs);
    socket.unref();
    let timeout = this.options.timeout || 0;
    const hint = /^timeout=(\d+)/.exec(socket._httpMessage?.res?.headers['keep-alive'] ?? '');
    if (hint !== null) {
      // The socket is dropped before the server would drop it under a request.
      const safeTime = +hint[1] * 1000 - this.agentKeepAliveTimeoutBuffer;
      if (safeTime <= 0) return false;
      timeout = Math.min(timeout, safeTime);
    }
    if (socket.timeout !== timeout) socket.setTimeout(timeout);
    return true;
  },

  /** @param {any} socket @param {any} request */
  reuseSocket(socket, request) {
    socket.removeListener('error', onIdleError);
    request.reusedSocket = true;
    socket.ref();
  },

  destroy() {
    for (const socket of [this.freeSockets, this.sockets].flatMap(Object.values).flat()) socket.destroy();
  },
};
Object.assign(Agent.prototype, methods);

module.exports = {
  Agent: /** @type {any} */ (Agent),
  globalAgent: Reflect.construct(Agent, [{ keepAlive: true, scheduling: 'lifo', timeout: 5000 }]),
};
