// ChildProcess: a process that runs beside this one.
'use strict';

const EventEmitter = require('events');
const { attachChannel } = require('internal/child_process/channel');
const { launch } = require('internal/child_process/launch');
const { AbortError } = require('internal/base/errors');
const { MAIN_LOOP, Watcher } = require('internal/loop/event-loop');
const { Pipe } = require('internal/loop/pipe');
const { signalName, signalNumber } = require('internal/process/signals');
const { globals } = require('internal/timers/timers');
const { errnoError, errnoOf } = require('internal/base/system-errors');
const { validateAbortSignal } = require('internal/base/validators');

const { setTimeout } = globals;

class ChildProcess extends /** @type {any} */ (EventEmitter) {
  connected = false;
  /** @type {string | null} */
  signalCode = null;
  /** @type {number | null} */
  exitCode = null;
  killed = false;
  /** @type {InstanceType<typeof Watcher> | undefined} */
  #watcher;
  /** The exit, and each stream that the child writes. */
  #awaited = 1;

  /** @param {import('internal/child_process/launch').Command} command */
  spawn(command) {
    validateAbortSignal(command.signal, 'options.signal');
    this.spawnfile = command.file;
    this.spawnargs = command.args;
    const { ends, address, pid, error } = launch(MAIN_LOOP, command, 'spawn');
    this.stdio = ends.map((end, fd) => (end < 0 ? null : this.#connect(end, fd, command)));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    // A stream that was handed to the child must not also be read here.
    for (const stream of command.stdio) if (stream instanceof Pipe) stream.$isHandedOver = true;
    if (error !== undefined) {
      process.nextTick(() => this.#ended(error.errno, 0, error));
      return;
    }
    this.pid = pid;
    this.#watcher = new Watcher(address, (status, signal) => this.#ended(status, signal));
    process.nextTick(() => this.emit('spawn'));
    this.#limit(command);
  }

  /** @param {number} end @param {number} fd @param {import('internal/child_process/launch').Command} command */
  #connect(end, fd, command) {
    const kind = command.stdio[fd];
    const pipe =
      kind === 'ipc'
        ? attachChannel(this, end, command.serialization)
        : new Pipe(end, { readable: fd !== 0, writable: fd === 0 || fd > 2 });
    if (fd !== 0) {
      this.#awaited++;
      pipe.on('close', () => this.#settle());
      pipe.read(0);
    }
    return kind === 'ipc' ? null : pipe;
  }

  /** @param {import('internal/child_process/launch').Command} command */
  #limit({ killSignal, signal, timeout }) {
    const timer = timeout > 0 ? setTimeout(() => this.kill(killSignal), timeout) : undefined;
    const abort = () =>
      this.kill(killSignal) && this.emit('error', new AbortError(undefined, { cause: signal.reason }));
    if (signal?.aborted) process.nextTick(abort);
    signal?.addEventListener('abort', abort, { once: true });
    this.once('exit', () => {
      timer?.close();
      signal?.removeEventListener('abort', abort);
    });
  }

  /** @param {number} status @param {number} signal @param {Error} [error] */
  #ended(status, signal, error) {
    this.#watcher?.close();
    this.#watcher = undefined;
    this.signalCode = signalName(signal);
    this.exitCode = signal === 0 ? status : null;
    this.stdin?.destroy();
    if (error === undefined) this.emit('exit', this.exitCode, this.signalCode);
    else this.emit('error', error);
    // Output that nobody reads must still reach its end, for 'close'.
    process.nextTick(() => {
      for (const stream of this.stdio) {
        if (stream?.$isHandedOver) stream.destroy();
        else if (stream?.readable && stream.readableFlowing === null) stream.resume();
      }
    });
    this.#settle();
  }

  #settle() {
    if (--this.#awaited === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  /** @param {string | number} signal */
  kill(signal = 'SIGTERM') {
    const number = signalNumber(signal);
    if (this.#watcher === undefined) return false;
    const result = $system.kill(this.pid, number);
    if (result === 0) this.killed = true;
    else if (result !== errnoOf('ESRCH')) this.emit('error', errnoError(result, 'kill'));
    return result === 0;
  }

  ref() {
    this.#watcher?.setReferenced(true);
  }

  unref() {
    this.#watcher?.setReferenced(false);
  }

  [Symbol.dispose]() {
    if (!this.killed) this.kill();
  }
}

module.exports = { ChildProcess };
