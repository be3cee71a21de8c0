'use strict';

const { Buffer } = require('buffer');
const { ChildProcess } = require('internal/child_process/child-process');
const { toCommand } = require('internal/child_process/launch');
const { runToEnd } = require('internal/child_process/synchronous');
const { normalizeEncoding } = require('internal/buffer/encodings');
const { codedError } = require('internal/base/errors');
const { toPath } = require('internal/fs/arguments');
const { describeErrno } = require('internal/base/system-errors');
const { validateString } = require('internal/base/validators');

/** @param {string} file @param {any} [args] @param {any} [options] @returns {any} */
function spawn(file, args, options) {
  const command = toCommand(file, args, options);
  const child = new ChildProcess();
  child.spawn(command);
  return child;
}

/** @param {string} file @param {any} [args] @param {any} [options] */
const spawnSync = (file, args, options) => runToEnd(toCommand(file, args, options));

/** Tells apart a list, options and a callback, any of which may be left out. @param {any[]} rest */
const sortArguments = (rest) => ({
  args: rest.find($isArray) ?? [],
  options: rest.find((item) => typeof item === 'object' && item !== null && !$isArray(item)) ?? {},
  callback: rest.find((item) => typeof item === 'function'),
});

/** @param {any} options */
const inShell = (options) => ({ ...options, shell: typeof options.shell === 'string' ? options.shell : true });

/**
 * Gives a function for what the stream has delivered.
 * @param {any} stream @param {string} name @param {any} options @param {(error: Error) => void} overflow
 */
function capture(stream, name, { encoding = 'utf8', maxBuffer = 1 << 20 }, overflow) {
  const isText = encoding !== null && normalizeEncoding(encoding) !== undefined;
  /** @type {any[]} */
  const chunks = [];
  let room = maxBuffer;
  if (isText) stream.setEncoding(encoding);
  stream.on('data', (/** @type {any} */ chunk) => {
    chunks.push(chunk.slice(0, Math.max(room, 0)));
    room -= Buffer.byteLength(chunk);
    if (room < 0)
      overflow(codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', `${name} maxBuffer length exceeded`));
  });
  return () => (isText ? chunks.join('') : Buffer.concat(chunks));
}

/** @param {string} file @param {...any} rest */
function execFile(file, ...rest) {
  const { args, options, callback } = sortArguments(rest);
  const child = spawn(file, args, { ...options, stdio: 'pipe', timeout: 0 });
  /** @type {any} */
  let failure = null;
  const stop = () => {
    child.stdout.destroy();
    child.stderr.destroy();
    return child.kill(options.killSignal);
  };
  /** @param {Error} error */
  const fail = (error) => {
    failure ??= error;
    stop();
  };
  let timedOut = false;
  const expire = () => (timedOut = stop());
  const timer = options.timeout > 0 ? require('timers').setTimeout(expire, options.timeout) : undefined;
  const outputs = ['stdout', 'stderr'].map((name) => capture(child[name], name, options, fail));
  child.on('error', fail);
  child.on('close', (/** @type {number} */ status, /** @type {string | null} */ signal) => {
    timer?.close();
    const [stdout, stderr] = outputs.map((output) => output());
    const cmd = [file, ...args].join(' ');
    if (failure === null && status !== 0) {
      const code = status < 0 ? describeErrno(status)[0] : status;
      failure = Object.assign(new Error(`Command failed: ${cmd}\n${stderr}`), { code, killed: child.killed, signal });
    }
    if (failure !== null) Object.assign(failure, { cmd, timedOut });
    callback?.(failure, stdout, stderr);
  });
  return child;
}

/** @param {string} command @param {...any} rest */
function exec(command, ...rest) {
  validateString(command, 'command');
  const { options, callback } = sortArguments(rest);
  return module.exports.execFile(command, inShell(options), callback);
}

for (const run of [exec, execFile]) {
  /** @param {string} file @param {...any} rest */
  const value = (file, ...rest) => {
    const { promise, resolve, reject } = Promise.withResolvers();
    const child = run(file, ...rest, (/** @type {any[]} */ ...[error, stdout, stderr]) =>
      error === null ? resolve({ stdout, stderr }) : reject(Object.assign(error, { stdout, stderr })),
    );
    return Object.assign(promise, { child });
  };
  Object.defineProperty(run, Symbol.for('nodejs.util.promisify.custom'), { value });
}

/** @param {string} file @param {...any} rest */
function execFileSync(file, ...rest) {
  const { args, options } = sortArguments(rest);
  const result = spawnSync(file, args, options);
  if (!options.stdio && result.stderr?.length > 0) process.stderr.write(result.stderr);
  if (result.error === undefined && result.status === 0) return result.stdout;
  const complaint = result.stderr?.length > 0 ? `\n${result.stderr}` : '';
  throw Object.assign(result.error ?? new Error(`Command failed: ${[file, ...args].join(' ')}${complaint}`), result);
}

/** @param {string} command @param {object} [options] */
function execSync(command, options) {
  validateString(command, 'command');
  return execFileSync(command, inShell(options ?? {}));
}

/** Without -e or -p and its code, which a child would run in place of its module. @param {string[]} words */
function withoutCode(words) {
  const isCodeOption = (/** @type {string} */ word) => /^(-e|-p|--eval|--print)$/.test(word);
  return words.filter((word, at) => !/^(-[ep]|--eval|--print)/.test(word) && !isCodeOption(words[at - 1]));
}

/** @param {any} modulePath @param {...any} rest */
function fork(modulePath, ...rest) {
  const { args, options } = sortArguments(rest);
  const kind = options.stdio ?? (options.silent ? 'pipe' : 'inherit');
  const stdio = typeof kind === 'string' ? [kind, kind, kind, 'ipc'] : kind;
  if (!stdio.includes('ipc')) {
    const message = "Forked processes must have an IPC channel, missing value 'ipc' in options.stdio";
    throw codedError(Error, 'ERR_CHILD_PROCESS_IPC_REQUIRED', message);
  }
  const words = [...(options.execArgv ?? withoutCode(process.execArgv)), toPath(modulePath, 'modulePath'), ...args];
  return spawn(options.execPath ?? process.execPath, words, { ...options, stdio, shell: false });
}

module.exports = { ChildProcess, exec, execFile, execFileSync, execSync, fork, spawn, spawnSync };
