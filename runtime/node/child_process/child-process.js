// ChildProcess: a process that runs beside this one. It is a plain function, since old libraries inherit from it.
'use strict';

const { channel } = require('diagnostics_channel');
const EventEmitter = require('events');
const { extend } = require('internal/base/define');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { validateArray, validateObject, validateOneOf, validateString } = require('internal/base/validators');
const { Channel } = require('internal/child_process/channel');
const { expandStdio, launch } = require('internal/child_process/launch');
const { MAIN_LOOP, Watcher } = require('internal/loop/event-loop');
const { Socket } = require('internal/net/socket');
const { StreamHandle } = require('internal/net/stream-handle');
const { signalName, signalNumber } = require('internal/process/signals');

/** @typedef {import('internal/child_process/command').Command} Command */

/** Other failures are thrown, not emitted. */
const RUN_TIME_ERRORS = ['EACCES', 'EAGAIN', 'EMFILE', 'ENFILE', 'ENOENT'];

const created = channel('child_process');
const [spawnStarted, spawnEnded, spawnFailed] = ['start', 'end', 'error'].map((phase) =>
  channel(`tracing:child_process.spawn:${phase}`),
);

/** @this {any} */
function ChildProcess() {
  $call(EventEmitter, this);
  /** The exit, and each stream that the child writes. */
  this._closesNeeded = 1;
  this._closesGot = 0;
  this.connected = false;
  this.signalCode = this.exitCode = null;
  this.killed = false;
  this.spawnfile = this._handle = null;
  created.publish({ process: this });
}
extend(ChildProcess, EventEmitter);

/** @param {any} child */
function noteClose(child) {
  if (++child._closesGot === child._closesNeeded) child.emit('close', child.exitCode, child.signalCode);
}

/** @param {any} child @param {number} end @param {number} fd @param {unknown} kind @param {Command} command */
function connect(child, end, fd, kind, command) {
  if (fd > 0 || kind === 'ipc') child._closesNeeded++;
  if (kind === 'ipc') {
    new Channel(child, end, command.serialization, () => noteClose(child));
    return null;
  }
  const handle = new StreamHandle('PIPE');
  handle.open(end);
  const socket = Reflect.construct(Socket, [{ handle, readable: fd > 0 }]);
  return fd > 0 ? socket.on('close', () => noteClose(child)) : socket;
}

/** A stream that the child reads must not also be read here. @param {any} stream */
function handOver(stream) {
  if (!(stream instanceof Socket) || !Reflect.get(stream, 'readable')) return;
  const socket = /** @type {any} */ (stream);
  socket.$isHandedOver = true;
  socket.pause();
  socket._handle?.readStop();
  socket._readableState.reading = false;
}

/** @param {any} child @param {number} status @param {number} signal @param {Error} [error] */
function ended(child, status, signal, error) {
  child._handle?.close();
  child._handle = null;
  child.signalCode = signalName(signal);
  child.exitCode = signal === 0 ? status : null;
  child.stdin?.destroy();
  if (error === undefined) child.emit('exit', child.exitCode, child.signalCode);
  else child.emit('error', error);
  // Output that nobody reads must still reach its end, for 'close'.
  process.nextTick(() => {
    for (const stream of child.stdio ?? []) if (stream?.readable && !stream.$isHandedOver) stream.resume();
  });
  noteClose(child);
}

/** @type {ThisType<any> & Record<PropertyKey, Function>} */
const methods = {
  /** @param {Command} command */
  spawn(command) {
    validateObject(command, 'options');
    const stdio = expandStdio(command.stdio);
    validateOneOf(command.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
    if (command.envPairs !== undefined) validateArray(command.envPairs, 'options.envPairs');
    validateString(command.file, 'options.file');
    if (command.args !== undefined) validateArray(command.args, 'options.args');
    this.spawnfile = command.file;
    this.spawnargs = command.args ?? [];

    spawnStarted.publish({ process: this, options: command });
    const { ends, address, pid, error } = launch(MAIN_LOOP, command, stdio, 'spawn');
    if (error === undefined) {
      this.pid = pid;
      this._handle = new Watcher(address, (status, signal) => ended(this, status, signal), 'ProcessWrap');
      this._handle.owner = this;
      process.nextTick(() => this.emit('spawn'));
      stdio.forEach(handOver);
      spawnEnded.publish({ process: this });
    } else {
      spawnFailed.publish({ process: this, error });
      if (!RUN_TIME_ERRORS.includes(error.code)) {
        for (const end of ends) if (end >= 0) $system.close(end);
        throw errnoError(error.errno, 'spawn');
      }
      process.nextTick(ended, this, error.errno, 0, error);
    }
    this.stdio = ends.map((end, fd) => (end < 0 ? null : connect(this, end, fd, stdio[fd], command)));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    return error?.errno ?? 0;
  },

  /** @param {string | number} signal */
  kill(signal = 'SIGTERM') {
    const number = signalNumber(signal);
    if (this._handle === null) return false;
    const result = $system.kill(this.pid, number);
    if (result === 0) this.killed = true;
    else if (result === errnoOf('EINVAL')) throw errnoError(result, 'kill');
    else if (result !== errnoOf('ESRCH')) this.emit('error', errnoError(result, 'kill'));
    return result === 0;
  },

  ref() {
    this._handle?.setReferenced(true);
  },

  unref() {
    this._handle?.setReferenced(false);
  },

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  },
};
Object.assign(ChildProcess.prototype, methods);

module.exports = { ChildProcess };
