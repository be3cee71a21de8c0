// From the arguments of child_process to a running process.
'use strict';

const { invalidArgType, invalidArgValue } = require('internal/base/errors');
const { toPath } = require('internal/fs/arguments');
const { errnoError } = require('internal/base/system-errors');
const {
  validateInt32,
  validateInteger,
  validateObject,
  validateOneOf,
  validateString,
} = require('internal/base/validators');

/**
 * @typedef {Record<string, any> & {file: string, args: string[], stdio: any[]}} Command
 *   The options, with `args` as the child's whole argv and an entry of `stdio` for each descriptor.
 */

/** @param {string} text @param {string} name */
function refuseZero(text, name) {
  if (text.includes('\0')) throw invalidArgValue(name, text, 'must be a string without null bytes');
  return text;
}

/** @param {any} stdio */
function expandStdio(stdio = 'pipe') {
  if (typeof stdio === 'string' && stdio !== 'ipc') return [stdio, stdio, stdio];
  if (!$isArray(stdio)) throw invalidArgValue('stdio', stdio);
  return Array.from({ length: Math.max(3, stdio.length) }, (_, fd) => stdio[fd] ?? (fd < 3 ? 'pipe' : 'ignore'));
}

/**
 * Either of the last two may be left out.
 * @param {any} file
 * @param {any} [args]
 * @param {any} [options]
 * @returns {Command}
 */
function toCommand(file, args, options) {
  validateString(file, 'file');
  if (file === '') throw invalidArgValue('file', file, 'cannot be empty');
  if (args !== undefined && typeof args !== 'object') throw invalidArgType('args', 'Object', args);
  const hasList = $isArray(args) || args === undefined || args === null;
  const given = (hasList ? options : args) ?? {};
  validateObject(given, 'options');
  for (const name of ['uid', 'gid']) validateInt32(given[name] ?? 0, `options.${name}`);
  validateOneOf(given.serialization, 'options.serialization', [undefined, 'json', 'advanced']);
  validateInteger(given.timeout ?? 0, 'timeout', 0);

  let program = refuseZero(file, 'file');
  /** @type {string[]} */
  let words = (hasList ? (args ?? []) : []).map((/** @type {unknown} */ word, /** @type {number} */ i) =>
    refuseZero(`${word}`, `args[${i}]`),
  );
  if (given.shell) {
    words = ['-c', [program, ...words].join(' ')];
    program = typeof given.shell === 'string' ? given.shell : '/bin/sh';
  }
  const cwd = given.cwd ? toPath(given.cwd, 'options.cwd') : '';
  return { ...given, cwd, file: program, args: [given.argv0 ?? program, ...words], stdio: expandStdio(given.stdio) };
}

/** Inherited names count too. @param {any} variables */
function environmentPairs(variables) {
  const pairs = [];
  for (const name in variables) {
    const [value, label] = [variables[name], `options.env['${name}']`];
    if (value !== undefined) pairs.push(`${refuseZero(name, label)}=${refuseZero(`${value}`, label)}`);
  }
  return pairs;
}

/** @param {unknown} kind */
const isPiped = (kind) => kind === 'pipe' || kind === 'overlapped' || kind === 'ipc';

/**
 * What the child gets as a descriptor that is not piped; -1 for nothing.
 * @param {any} kind
 * @param {number} fd
 * @returns {number}
 */
function sharedDescriptor(kind, fd) {
  if (kind === 'ignore' || isPiped(kind)) return -1;
  if (kind === 'inherit') return fd;
  if (typeof kind === 'number') return kind;
  if (typeof kind.fd === 'number') return kind.fd;
  throw invalidArgValue('stdio', kind);
}

/**
 * `ends` has this process's end of each pipe, or -1. They are open even if there is an `error`.
 * @param {number} loop
 * @param {Command} command
 * @param {string} syscall
 */
function launch(loop, command, syscall) {
  const { file, args, stdio, cwd, uid, gid } = command;
  const environment = environmentPairs(command.env ?? process.env).filter((pair) => !pair.startsWith('NODE_CHANNEL_'));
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
  result ||= $system.spawn(loop, file, args, environment, cwd, given, Boolean(command.detached), uid, gid);
  for (const [fd, end] of ends.entries()) if (end >= 0) $system.close(given[fd]);
  if (typeof result !== 'number') return { ends, address: result[0], pid: result[1], error: undefined };
  return { ends, address: 0, pid: 0, error: commandError(result, syscall, command) };
}

/** @param {number} errno @param {string} syscall @param {Command} command */
const commandError = (errno, syscall, { file, args }) =>
  Object.assign(errnoError(errno, `${syscall} ${file}`), { path: file, spawnargs: args.slice(1) });

module.exports = { commandError, launch, toCommand };
