// node:cluster in the process that starts the workers.
'use strict';

const EventEmitter = require('events');
const { Listener } = require('internal/cluster/listener');
const { Link, Worker } = require('internal/cluster/worker');

const [SCHED_NONE, SCHED_RR] = [1, 2];

/** @type {any} */
const cluster = Reflect.construct(EventEmitter, []);
/** @type {Map<string, InstanceType<typeof Listener>>} */
const listeners = new Map();
/** Called once no worker is connected. @type {Function[]} */
const whenAlone = [];
let lastId = 0;

/** @param {any} worker @param {any} listener */
function leave(worker, listener) {
  listener?.remove(worker);
  if (listener?.workers.size === 0) listeners.delete(listener.key);
}

/** @param {any} worker */
function leaveAll(worker) {
  for (const listener of [...listeners.values()]) leave(worker, listener);
}

/** @param {any} worker @param {{data?: object, key: string, place: any, seq: number}} message */
function serve(worker, { data, key, place, seq }) {
  if (worker.exitedAfterDisconnect) return;
  // A local socket's path has little room.
  const nearPath = place.path?.[0] === '/' ? require('path').relative('.', place.path) : undefined;
  if (nearPath !== undefined && nearPath.length < place.path.length) place.path = nearPath;
  const listener = listeners.get(key) ?? new Listener(key, place, cluster.schedulingPolicy === SCHED_RR);
  const { handle, deals } = listener;
  if (typeof handle === 'number') {
    worker.$link.send({ ack: seq, errno: handle });
    return;
  }
  listeners.set(key, listener);
  // What the first server brought, such as the keys of TLS tickets, is for all of them.
  listener.data ??= data;
  const endpoint = {};
  if (deals) handle.getsockname(endpoint);
  worker.$link.send({ ack: seq, kind: handle.kind, endpoint, data: listener.data }, deals ? undefined : handle);
  listener.add(worker);
}

/** @param {any} worker @param {string} state @param {...unknown} args */
function announce(worker, state, ...args) {
  worker.state = { exit: 'dead', disconnect: 'disconnected' }[state] ?? state;
  if (state === 'exit' || state === 'disconnect') {
    for (const listener of listeners.values()) listener.forgetOffer(worker);
    leaveAll(worker);
    worker.exitedAfterDisconnect = Boolean(worker.exitedAfterDisconnect);
    if (worker.isDead() && !worker.isConnected()) delete cluster.workers[worker.id];
  }
  worker.emit(state, ...args);
  cluster.emit(state, worker, ...args);
  if (Object.keys(cluster.workers).length === 0) for (const callback of whenAlone.splice(0)) callback();
}

/** @param {object} [options] */
function setupPrimary(options) {
  const usual = { args: process.argv.slice(2), exec: process.argv[1], execArgv: process.execArgv, silent: false };
  const settings = (cluster.settings = { ...usual, ...cluster.settings, ...options });
  process.nextTick(() => cluster.emit('setup', settings));
}

/** @param {object} [variables] */
function fork(variables) {
  cluster.setupPrimary();
  const { exec, args, ...options } = cluster.settings;
  const env = { ...process.env, ...variables, NODE_UNIQUE_ID: `${++lastId}` };
  const worker = new Worker({ id: lastId, process: require('child_process').fork(exec, args, { ...options, env }) });
  worker.on('message', (/** @type {unknown[]} */ ...received) => cluster.emit('message', worker, ...received));
  for (const event of ['exit', 'disconnect']) {
    worker.process.once(event, (/** @type {unknown[]} */ ...details) => announce(worker, event, ...details));
  }
  worker.process.once('spawn', () => setImmediate(announce, worker, 'online'));
  worker.$link = new Link(worker.process, {
    serve: (message) => serve(worker, message),
    listening: ({ info }) => announce(worker, 'listening', { ...info, fd: info.fd }),
    close: ({ key }) => leave(worker, listeners.get(key)),
    leaving({ seq }) {
      worker.exitedAfterDisconnect = true;
      worker.$link.send({ ack: seq });
    },
  });
  process.nextTick(() => cluster.emit('fork', worker));
  return (cluster.workers[worker.id] = worker);
}

/** @param {Function} [callback] */
function disconnect(callback) {
  const workers = Object.values(cluster.workers);
  for (const worker of workers) if (worker.isConnected()) worker.disconnect();
  if (typeof callback !== 'function') return;
  if (workers.length === 0) process.nextTick(callback);
  else whenAlone.push(callback);
}

Worker.prototype.disconnect = function () {
  this.exitedAfterDisconnect = true;
  this.$link.send({ act: 'disconnect' });
  leaveAll(this);
  return this;
};

/** @param {string} [signal] */
Worker.prototype.destroy = function (signal) {
  this.process.kill(signal || 'SIGTERM');
};

module.exports = Object.assign(cluster, {
  isWorker: false,
  isMaster: true,
  isPrimary: true,
  Worker,
  workers: {},
  settings: {},
  SCHED_NONE,
  SCHED_RR,
  schedulingPolicy: process.env.NODE_CLUSTER_SCHED_POLICY === 'none' ? SCHED_NONE : SCHED_RR,
  setupPrimary,
  setupMaster: setupPrimary,
  fork,
  disconnect,
});
