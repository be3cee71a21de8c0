// spawnSync. It waits in a loop of its own, so that none of the program's callbacks runs meanwhile.
'use strict';

const { Buffer } = require('buffer');
const { commandError, expandStdio, launch } = require('internal/child_process/launch');
const { codedError, invalidArgType } = require('internal/base/errors');
const { decode } = require('internal/fs/contents');
const { signalName, signalNumber } = require('internal/process/signals');
const { errnoOf } = require('internal/base/system-errors');

/** @typedef {import('internal/child_process/command').Command} Command */

const PRIVATE_LOOP = 1;

/** @param {Command} command */
function inputOf({ input, encoding }) {
  if (input === undefined || input === null) return undefined;
  if (typeof input === 'string') return Buffer.from(input, encoding === 'buffer' ? undefined : encoding);
  if (!ArrayBuffer.isView(input))
    throw invalidArgType('options.stdio[0]', ['Buffer', 'TypedArray', 'DataView', 'string'], input);
  return input;
}

class SynchronousChild {
  /** What to do for each watcher, by its address. @type {Map<number, (first: number, second: number) => void>} */
  #listeners = new Map();
  /** @type {Set<() => void>} */
  #openPipes = new Set();
  #room;
  #chunk = Buffer.alloc(64 << 10);
  #isRunning = true;
  /** @type {Error | undefined} */
  error;
  /** @type {number | null} */
  status = null;
  /** @type {string | null} */
  signal = null;

  /** @param {Command} command @param {number} address @param {number} pid */
  constructor(command, address, pid) {
    this.command = command;
    this.pid = pid;
    this.#room = command.maxBuffer ?? 1 << 20;
    this.#listeners.set(address, (status, signal) => {
      this.#isRunning = false;
      this.signal = signalName(signal);
      this.status = signal === 0 ? status : null;
      this.#forget(address);
    });
  }

  /** @param {number} address */
  #forget(address) {
    this.#listeners.delete(address);
    $system.closeHandle(address);
  }

  /**
   * @param {number} fd
   * @param {boolean} forWriting
   * @param {() => boolean} transfer Tells whether there is more to do.
   */
  #whileReady(fd, forWriting, transfer) {
    const address = $system.watchDescriptor(PRIVATE_LOOP, fd, forWriting);
    const close = () => {
      if (!this.#openPipes.delete(close)) return;
      this.#forget(address);
      $system.close(fd);
    };
    this.#openPipes.add(close);
    this.#listeners.set(address, () => transfer() || close());
  }

  /** @param {number} fd @param {ArrayBufferView} input */
  feed(fd, input) {
    let sent = 0;
    this.#whileReady(fd, true, () => {
      const count = $system.send(fd, input, sent, input.byteLength - sent);
      sent += Math.max(count, 0);
      return count >= 0 ? sent < input.byteLength : count === errnoOf('EAGAIN');
    });
  }

  /** @param {number} fd */
  collect(fd) {
    /** @type {Uint8Array[]} */
    const chunks = [];
    this.#whileReady(fd, false, () => {
      const count = $system.read(fd, this.#chunk, 0, this.#chunk.length, -1);
      if (count > 0) chunks.push(Buffer.from(this.#chunk.subarray(0, count)));
      this.#room -= Math.max(count, 0);
      if (this.#room < 0) this.#abandon('ENOBUFS');
      return count > 0 || count === errnoOf('EAGAIN');
    });
    return chunks;
  }

  /** @param {string} code */
  #abandon(code) {
    this.error ??= commandError(errnoOf(code), 'spawnSync', this.command);
    if (this.#isRunning) $system.kill(this.pid, signalNumber(this.command.killSignal ?? 'SIGTERM'));
    for (const close of this.#openPipes) close();
  }

  wait() {
    const deadline = this.command.timeout > 0 ? $system.now() + this.command.timeout : Infinity;
    while (this.#listeners.size > 0) {
      const left = deadline === Infinity || this.error ? Infinity : Math.ceil(deadline - $system.now());
      if (left <= 0) {
        this.#abandon('ETIMEDOUT');
        continue;
      }
      const events = $system.wait(PRIVATE_LOOP, left === Infinity ? -1 : left) ?? [];
      for (let i = 0; i < events.length; i += 4) this.#listeners.get(events[i])?.(events[i + 1], events[i + 2]);
    }
  }
}

/** @param {Command} command @returns {Record<string, any>} */
function spawn(command) {
  const stdio = expandStdio(command.stdio);
  if (stdio.includes('ipc'))
    throw codedError(Error, 'ERR_IPC_SYNC_FORK', 'IPC cannot be used with synchronous forks');
  const input = inputOf(command);
  if (input !== undefined) stdio[0] = 'pipe';
  const { ends, address, pid, error } = launch(PRIVATE_LOOP, command, stdio, 'spawnSync');
  if (error !== undefined) {
    for (const fd of ends) if (fd >= 0) $system.close(fd);
    return { error, status: null, signal: null, output: null, pid, stdout: undefined, stderr: undefined };
  }
  const child = new SynchronousChild(command, address, pid);
  if (ends[0] >= 0) child.feed(ends[0], input ?? Buffer.alloc(0));
  const collected = ends.map((fd, index) => (index > 0 && fd >= 0 ? child.collect(fd) : null));
  child.wait();
  const output = collected.map((chunks) => chunks && decode(Buffer.concat(chunks), command.encoding));
  const result = { status: child.status, signal: child.signal, output, pid, stdout: output[1], stderr: output[2] };
  return child.error === undefined ? result : { error: child.error, ...result };
}

/** process.binding('spawn_sync'), which coverage tools wrap. */
const binding = { spawn };

module.exports = { binding, runToEnd: (/** @type {Command} */ command) => binding.spawn(command) };
