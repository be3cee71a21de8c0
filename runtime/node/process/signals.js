// Sending signals, and turning those that the program listens for into events of `process`.
'use strict';

const { signals } = require('internal/constants/table');
const { codedError, invalidArgType } = require('internal/base/errors');
const { MAIN_LOOP, Watcher } = require('internal/loop/event-loop');
const { process } = require('internal/process/object');
const { errnoError } = require('internal/base/system-errors');

/** @type {Map<unknown, InstanceType<typeof Watcher>>} */
const watched = new Map();

/** @param {string | number} signal @returns {number} */
function signalNumber(signal) {
  const number = typeof signal === 'number' ? signal : signals[String(signal).toUpperCase()];
  if (number === undefined) throw codedError(TypeError, 'ERR_UNKNOWN_SIGNAL', `Unknown signal: ${signal}`);
  return number;
}

/** Null for zero. @param {number} number */
const signalName = (number) => Object.keys(signals).find((name) => signals[name] === number) ?? null;

process.on('newListener', (/** @type {string} */ name) => {
  if (require('internal/worker_threads/this-thread').thisThread.id !== 0) return;
  if (name === 'message' || name === 'disconnect') require('internal/process/parent-channel').connectToParent();
  if (signals[name] === undefined || watched.has(name)) return;
  const address = $system.watchSignal(MAIN_LOOP, signals[name]);
  if (address < 0) throw errnoError(address, 'uv_signal_start');
  const watcher = new Watcher(address, (number) => process.emit(name, name, number), 'SignalWrap');
  watcher.setReferenced(false);
  watched.set(name, watcher);
});

process.on('removeListener', (/** @type {string} */ name) => {
  if (!watched.has(name) || process.listenerCount(name) > 0) return;
  watched.get(name)?.close();
  watched.delete(name);
  $system.noteSignalReleased();
});

/** @param {number} pid @param {number} signal */
process._kill = (pid, signal) => $system.kill(pid, signal);

/** @param {any} pid @param {string | number} [signal] */
process.kill = (pid, signal) => {
  if (pid === null || Number(pid) !== (pid | 0)) throw invalidArgType('pid', 'number', pid);
  const result = process._kill(pid | 0, signalNumber(signal === 0 ? 0 : signal || 'SIGTERM'));
  if (result < 0) throw errnoError(result, 'kill');
  return true;
};

module.exports = { signalName, signalNumber };
