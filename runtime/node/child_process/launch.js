// From a Command to a running process.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { errnoError } = require('internal/base/system-errors');

/** @typedef {import('internal/child_process/command').Command} Command */

/** An entry for each descriptor. @param {unknown} stdio @returns {any[]} */
function expandStdio(stdio) {
  const given = stdio || 'pipe';
  if (['ignore', 'inherit', 'overlapped', 'pipe'].includes(/** @type {string} */ (given))) return [given, given, given];
  if (!Array.isArray(given)) throw invalidArgValue('stdio', given);
  if (given.indexOf('ipc') !== given.lastIndexOf('ipc')) {
    throw codedError(Error, 'ERR_IPC_ONE_PIPE', 'Child process can have only one IPC pipe');
  }
  return Array.from({ length: Math.max(3, given.length) }, (_, fd) => given[fd] ?? (fd < 3 ? 'pipe' : 'ignore'));
}

/** @param {unknown} kind */
const isPiped = (kind) => kind === 'pipe' || kind === 'overlapped' || kind === 'ipc';

/**
 * What the child gets as a descriptor that is not piped; -1 for nothing.
 * @param {any} kind A word, a number, a stream or a handle. @param {number} fd @returns {number}
 */
function sharedDescriptor(kind, fd) {
  if (kind === 'ignore' || isPiped(kind)) return -1;
  if (kind === 'inherit') return fd;
  if (typeof kind === 'string' || ArrayBuffer.isView(kind)) {
    const shown = require('internal/inspect/inspect').inspect(kind);
    const message = `Asynchronous forks do not support Buffer, TypedArray, DataView or string input: ${shown}`;
    throw codedError(TypeError, 'ERR_INVALID_SYNC_FORK_INPUT', message);
  }
  const descriptor = typeof kind === 'number' ? kind : (kind.fd ?? kind._handle?.fd ?? kind.handle?.fd);
  if (typeof descriptor !== 'number') throw invalidArgValue('stdio', kind);
  return descriptor;
}

/**
 * `ends` has this process's end of each pipe, or -1. They are open even if there is an `error`.
 * @param {number} loop @param {Command} command @param {unknown[]} stdio @param {string} syscall
 */
function launch(loop, command, stdio, syscall) {
  const { file, args = [], cwd, uid, gid, envPairs = [] } = command;
  const environment = envPairs.filter((pair) => !pair.startsWith('NODE_CHANNEL_'));
  if (stdio.includes('ipc')) {
    environment.push(
      `NODE_CHANNEL_FD=${stdio.indexOf('ipc')}`,
      `NODE_CHANNEL_SERIALIZATION_MODE=${command.serialization ?? 'json'}`,
    );
  }
  const given = stdio.map(sharedDescriptor);
  const ends = stdio.map(() => -1);
  /** @type {number | number[]} */
  let result = 0;
  for (const [fd, kind] of stdio.entries()) {
    const pair = isPiped(kind) ? $system.socketPair() : undefined;
    if (typeof pair === 'number') result = pair;
    else if (pair !== undefined) [ends[fd], given[fd]] = pair;
  }
  const argv = args.length > 0 ? [...args] : [file];
  result ||= $system.spawn(loop, file, argv, environment, cwd ?? '', given, Boolean(command.detached), uid, gid);
  for (const [fd, end] of ends.entries()) if (end >= 0) $system.close(given[fd]);
  if (typeof result !== 'number') return { ends, address: result[0], pid: result[1], error: undefined };
  return { ends, address: 0, pid: 0, error: commandError(result, syscall, command) };
}

/** @param {number} errno @param {string} syscall @param {Command} command */
const commandError = (errno, syscall, { file, args = [] }) =>
  Object.assign(errnoError(errno, `${syscall} ${file}`), { path: file, spawnargs: args.slice(1) });

module.exports = { commandError, expandStdio, launch };
