// node:child_process.
'use strict';

const { Buffer } = require('buffer');
const { AbortError, codedError, invalidArgType } = require('internal/base/errors');
const { describeErrno } = require('internal/base/system-errors');
const { validateAbortSignal, validateArray, validateFunction, validateString } = require('internal/base/validators');
const { normalizeEncoding } = require('internal/buffer/encodings');
const { ChildProcess } = require('internal/child_process/child-process');
const { isGiven, ownOptions, refuseZero, toCommand, validateLimits } = require('internal/child_process/command');
const { expandStdio } = require('internal/child_process/launch');
const { runToEnd } = require('internal/child_process/synchronous');
const { toPath } = require('internal/fs/arguments');

/** @typedef {import('internal/child_process/command').Options} Options */

/** @param {string} file @param {unknown} [args] @param {unknown} [options] */
function spawn(file, args, options) {
  const command = toCommand(file, args, options);
  const { killSignal, signal, timeout } = command;
  validateAbortSignal(signal, 'options.signal');
  /** @type {any} */
  const child = Reflect.construct(ChildProcess, []);
  child.spawn(command);
  if (child.pid === undefined || !(timeout > 0 || signal)) return child;

  const kill = () => child.kill(killSignal ?? undefined);
  const abort = () => kill() && child.emit('error', new AbortError(undefined, { cause: signal.reason }));
  const timer = timeout > 0 ? setTimeout(kill, timeout) : undefined;
  if (signal?.aborted) process.nextTick(abort);
  else signal?.addEventListener('abort', abort, { once: true, $unstoppable: true });
  return child.once('exit', () => {
    timer?.close();
    signal?.removeEventListener('abort', abort);
  });
}

/** @param {string} file @param {unknown} [args] @param {unknown} [options] */
function spawnSync(file, args, options) {
  const command = toCommand(file, args, options);
  validateLimits(command);
  return runToEnd(command);
}

/** Tells apart a list, options and a callback, any of which may be left out. @param {unknown[]} rest */
function sortArguments(rest) {
  if (isGiven(rest[0]) && !$isObject(rest[0])) throw invalidArgType('args', 'Array', rest[0]);
  const args = Array.isArray(rest[0]) || !isGiven(rest[0]) ? /** @type {string[]} */ (rest.shift() ?? []) : [];
  const options = ownOptions(typeof rest[0] === 'function' ? undefined : (rest.shift() ?? undefined));
  if (isGiven(rest[0])) validateFunction(rest[0], 'callback');
  return { args, options, callback: /** @type {Function | null | undefined} */ (rest[0]) };
}

/** @param {string} command @param {unknown} options @returns {Options} */
function inShell(command, options) {
  validateString(command, 'command');
  refuseZero(command, 'command');
  const own = Object.assign($create(null), options);
  return Object.assign(own, { shell: typeof own.shell === 'string' ? own.shell : true });
}

/**
 * Gives a function for what the stream has delivered.
 * @param {any} stream @param {string} name @param {Options} options @param {(error: Error) => void} overflow
 */
function capture(stream, name, options, overflow) {
  const { encoding } = { encoding: 'utf8', ...options };
  const isText = Boolean(encoding) && normalizeEncoding(encoding) !== undefined;
  /** @type {(string | Uint8Array)[]} */
  const chunks = [];
  let room = options.maxBuffer ?? 1 << 20;
  if (isText) stream?.setEncoding(encoding);
  stream?.on('data', (/** @type {string | Uint8Array} */ chunk) => {
    chunks.push(chunk.slice(0, Math.max(room, 0)));
    room -= Buffer.byteLength(chunk, stream.readableEncoding);
    if (room < 0) overflow(codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`));
  });
  return () => (isText || stream?.readableEncoding ? chunks.join('') : Buffer.concat(chunks));
}

/** @param {string} file @param {...unknown} rest */
function execFile(file, ...rest) {
  const { args, options, callback } = sortArguments(rest);
  validateLimits(options);
  const child = spawn(file, args, { ...options, stdio: 'pipe', timeout: 0 });
  /** @type {Error | null} */
  let failure = null;
  let isOver = false;
  const closeOutputs = () => [child.stdout, child.stderr].forEach((stream) => stream?.destroy());
  /** @param {Error} [error] */
  const stop = (error) => {
    failure ??= error ?? null;
    closeOutputs();
    return child.kill(options.killSignal ?? undefined);
  };
  let timedOut = false;
  const timer = options.timeout > 0 ? setTimeout(() => (timedOut = stop()), options.timeout) : undefined;
  const outputs = ['stdout', 'stderr'].map((name) => capture(child[name], name, options, stop));
  /** @param {number | null} [status] @param {string | null} [signal] */
  const conclude = (status, signal) => {
    if (isOver) return;
    isOver = true;
    timer?.close();
    const [stdout, stderr] = outputs.map((output) => output());
    const cmd = [file, ...args].join(' ');
    if (failure === null && status !== 0) {
      const code = Number(status) < 0 ? describeErrno(Number(status))[0] : status;
      failure = Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), { code, killed: child.killed, signal });
    }
    callback?.(failure && Object.assign(failure, { cmd, timedOut }), stdout, stderr);
  };
  return child.on('close', conclude).on('error', (/** @type {Error} */ error) => {
    failure ??= error;
    closeOutputs();
    conclude();
  });
}

/** @param {string} command @param {unknown} [options] @param {unknown} [callback] */
function exec(command, options, callback) {
  if (typeof options === 'function') [options, callback] = [undefined, options];
  return module.exports.execFile(command, inShell(command, options), callback);
}

for (const run of [exec, execFile]) {
  /** @param {...unknown} args */
  const value = (...args) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    /** @param {Error | null} error @param {unknown} stdout @param {unknown} stderr */
    const settle = (error, stdout, stderr) =>
      error === null ? resolve({ stdout, stderr }) : reject(Object.assign(error, { stdout, stderr }));
    return Object.assign(promise, { child: $apply(run, undefined, [...args, settle]) });
  };
  Object.defineProperty(value, 'name', { value: run.name });
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value });
}

/** @param {string} file @param {...unknown} rest */
function execFileSync(file, ...rest) {
  const { args, options } = sortArguments(rest);
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (result.error === undefined && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  const words = [options.argv0 || file, ...args].join(' ');
  throw Object.assign(result.error ?? new Error(`Command failed: ${words}${complaint}`), result);
}

/** @param {string} command @param {unknown} [options] */
const execSync = (command, options) => execFileSync(command, inShell(command, options));

/** Without -e or -p and its code, which a child would run in place of its module. @param {string[]} words */
function withoutCode(words) {
  const isCodeOption = (/** @type {string} */ word) => /^(-e|-p|-pe|--eval|--print)$/.test(word);
  return words.filter((word, at) => !/^(-[ep]|--eval|--print)/.test(word) && !isCodeOption(words[at - 1]));
}

/** @param {unknown} modulePath @param {unknown} [list] @param {unknown} [given] */
function fork(modulePath, list, given) {
  const path = toPath(modulePath, 'modulePath');
  const hasList = typeof list !== 'object' || list === null || Array.isArray(list);
  const args = /** @type {string[]} */ ((hasList ? list : undefined) ?? []);
  validateArray(args, 'args');
  const options = ownOptions((hasList ? given : list) ?? undefined);
  const kind = options.stdio ?? (options.silent ? 'pipe' : 'inherit');
  const stdio = Array.isArray(kind) ? kind : [...expandStdio(kind), 'ipc'];
  if (!stdio.includes('ipc')) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  const { execArgv } = options;
  const flags = execArgv && execArgv !== process.execArgv ? execArgv : withoutCode(process.execArgv);
  return spawn(options.execPath || process.execPath, [...flags, path, ...args], { ...options, stdio, shell: false });
}

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
