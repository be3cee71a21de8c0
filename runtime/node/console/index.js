// The global console, and the Console class.
'use strict';

const { forcedColor, wantsColor } = require('internal/console/color-support');
const { createMethods } = require('internal/console/methods');
const { defineHidden, defineMembers } = require('internal/base/define');
const { codedError, incompatibleOptions } = require('internal/base/errors');
const { validateInteger, validateObject, validateOneOf } = require('internal/base/validators');

const ignore = () => {};

/** Writes without letting the stream's errors end the program. @param {any} stream @param {string} text */
function writeQuietly(stream, text) {
  stream.once?.('error', ignore);
  try {
    stream.write(text, (/** @type {unknown} */ error) => {
      if (error && stream.listenerCount('error') === 0) stream.once('error', ignore);
    });
  } catch (error) {
    if (error instanceof RangeError) throw error;
  } finally {
    stream.removeListener?.('error', ignore);
  }
}

/** @param {any} stream @param {string} name */
function validateStream(stream, name) {
  if (typeof stream?.write === 'function') return;
  throw codedError(TypeError, 'ERR_CONSOLE_WRITABLE_STREAM', `Console expects a writable stream instance for ${name}`);
}

/** @this {any} @param {any} options @param {...any} positional @returns {any} */
function Console(options, ...positional) {
  if (!(this instanceof Console)) return Reflect.construct(Console, [options, ...positional]);
  if (!options || typeof options.write === 'function') {
    options = { stdout: options, stderr: positional[0], ignoreErrors: positional[1] };
  }
  const {
    stdout,
    stderr = stdout,
    ignoreErrors = true,
    colorMode = 'auto',
    inspectOptions,
    groupIndentation = 2,
  } = options;
  validateStream(stdout, 'stdout');
  validateStream(stderr, 'stderr');
  validateOneOf(colorMode, 'colorMode', ['auto', true, false]);
  validateInteger(groupIndentation, 'groupIndentation', 0, 1000);
  if (inspectOptions !== undefined) validateObject(inspectOptions, 'options.inspectOptions');
  /** @param {unknown} stream */
  const optionsOf = (stream) => (inspectOptions instanceof Map ? inspectOptions.get(stream) : inspectOptions);
  if (options.colorMode !== undefined && [stdout, stderr].some((stream) => optionsOf(stream)?.colors !== undefined)) {
    throw incompatibleOptions('options.inspectOptions.color', 'colorMode');
  }

  const self = /** @type {any} */ (this);
  defineHidden(this, '_stdout', stdout);
  defineHidden(this, '_stderr', stderr);
  /** @param {number} stream */
  const streamOf = (stream) => (stream === 1 ? self._stdout : self._stderr);
  this.$consoleMethods = createMethods(this, {
    write: (stream, text) => (ignoreErrors ? writeQuietly(streamOf(stream), text) : streamOf(stream).write(text)),
    usesColor: (stream) => (colorMode === 'auto' ? wantsColor(streamOf(stream)) : colorMode),
    stdout: () => self._stdout,
    inspectOptions: inspectOptions && ((stream) => optionsOf(streamOf(stream))),
    groupIndentation,
  });
  // Binding what the instance inherits keeps a subclass's overrides.
  for (const name of Object.keys(Console.prototype)) {
    self[name] = Object.defineProperty(self[name].bind(this), 'name', { value: name });
  }
  return this;
}

/** @type {any} */
const globalConsole = Object.create({});
/** Streams that the program gave the global console, by number. @type {any[]} */
const redirected = [];
/** @type {any} */
let stdio;

const globalMethods = createMethods(globalConsole, {
  write(stream, text) {
    if (redirected[stream] === undefined) (stdio ??= require('internal/process/stdio')).write(stream, text);
    else writeQuietly(redirected[stream], text);
  },
  usesColor(stream) {
    if (redirected[stream] !== undefined) return wantsColor(redirected[stream]);
    if (!(stdio ??= require('internal/process/stdio')).isTerminal(stream)) return forcedColor() ?? false;
    return wantsColor(stream === 1 ? process.stdout : process.stderr);
  },
  stdout: () => globalConsole._stdout,
  groupIndentation: 2,
});

for (const name of Object.keys(globalMethods)) {
  Console.prototype[name] = {
    /** @this {any} @param {...unknown} args */
    [name](...args) {
      this.$consoleMethods[name](...args);
    },
  }[name];
}
Object.defineProperty(Console.prototype, Symbol.toStringTag, { value: 'console', configurable: true });
Object.defineProperty(Console, Symbol.hasInstance, {
  /** @this {Function} @param {any} value */
  value(value) {
    return (this === Console && value === globalConsole) || Object.prototype.isPrototypeOf.call(this.prototype, value);
  },
});

globalConsole.$consoleMethods = globalMethods;
Object.assign(globalConsole, globalMethods, {
  Console,
  // In Node too these do nothing unless a debugger is attached.
  profile() {},
  profileEnd() {},
  timeStamp() {},
  context: () => Object.fromEntries(Object.keys(globalMethods).map((name) => [name, ignore])),
  createTask: () => ({ run: (/** @type {Function} */ task) => task() }),
});
Object.defineProperty(globalConsole, Symbol.toStringTag, { value: 'console', configurable: true });
const streamAccessors = {
  get _stdout() {
    return redirected[1] ?? process.stdout;
  },
  set _stdout(stream) {
    redirected[1] = stream;
  },
  get _stderr() {
    return redirected[2] ?? process.stderr;
  },
  set _stderr(stream) {
    redirected[2] = stream;
  },
};
defineMembers(globalConsole, streamAccessors, false);

module.exports = globalConsole;
