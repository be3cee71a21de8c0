// node:wasi: the WebAssembly System Interface, preview 1.
'use strict';

const { codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateArray, validateBoolean, validateFunction, validateInt32, validateObject, validateString } = require('internal/base/validators');
const { warnExperimental } = require('internal/process/experimental');
const { ERRNO, errnoOf, Exit, GuestMemory } = require('internal/wasi/abi');
const { Descriptors } = require('internal/wasi/descriptors');

const CALLS = {
  ...require('internal/wasi/process-calls'),
  ...require('internal/wasi/file-calls'),
  ...require('internal/wasi/path-calls'),
};
const NAMESPACES = { unstable: 'wasi_unstable', preview1: 'wasi_snapshot_preview1' };

warnExperimental('WASI');

/**
 * @param {WasiGuest} guest
 * @param {string} types A letter for each argument: `u` is a u32, `U` a u64 and `I` an i64.
 * @param {(guest: WasiGuest, ...args: any[]) => void} call
 */
const bind =
  (guest, types, call) =>
  (/** @type {unknown[]} */ ...args) => {
    if (args.length !== types.length) return ERRNO.EINVAL;
    for (let i = 0; i < args.length; i++) {
      const value = args[i];
      if (typeof value !== (types[i] === 'u' ? 'number' : 'bigint')) return ERRNO.EINVAL;
      if (typeof value === 'number') args[i] = value >>> 0;
      else if (types[i] === 'U') args[i] = BigInt.asUintN(64, /** @type {bigint} */ (value));
    }
    if (guest.memory === undefined) throw codedError(Error, 'ERR_WASI_NOT_STARTED', 'wasi.start() has not been called');
    try {
      call(guest, ...args);
      return 0;
    } catch (error) {
      return errnoOf(error);
    }
  };

/** @param {Record<string, unknown>} exports @param {string} name */
function requireAbsent(exports, name) {
  if (exports[name] !== undefined) throw invalidArgType(`instance.exports.${name}`, 'undefined', exports[name]);
}

class WASI {
  #namespace;
  #guest;

  /** @param {Record<string, any>} [options] */
  constructor(options = {}) {
    validateObject(options, 'options');
    const { version, args = [], env = {}, preopens = {}, returnOnExit = true } = options;
    validateString(version, 'options.version');
    if (version !== 'unstable' && version !== 'preview1') throw invalidArgValue('options.version', version, 'unsupported WASI version');
    validateArray(args, 'options.args');
    validateObject(env, 'options.env');
    validateObject(preopens, 'options.preopens');
    validateBoolean(returnOnExit, 'options.returnOnExit');
    const streams = ['stdin', 'stdout', 'stderr'].map((name, usual) => {
      const { [name]: descriptor = usual } = options;
      validateInt32(descriptor, `options.${name}`, 0);
      return descriptor;
    });
    this.#namespace = NAMESPACES[/** @type {keyof NAMESPACES} */ (version)];
    this.#guest = /** @type {WasiGuest} */ ({
      args: args.map(String),
      environment: Object.entries(env).filter(([, value]) => value !== undefined).map(([name, value]) => `${name}=${value}`),
      descriptors: new Descriptors(streams, preopens),
      returnOnExit,
    });
    this.wasiImport = Object.fromEntries(Object.entries(CALLS).map(([name, [types, call]]) => [name, bind(this.#guest, types, call)]));
  }

  /** @param {any} instance @param {{memory?: any}} [options] */
  finalizeBindings(instance, { memory = instance?.exports?.memory } = {}) {
    if (this.#guest.memory !== undefined) throw codedError(Error, 'ERR_WASI_ALREADY_STARTED', 'WASI instance has already started');
    validateObject(instance, 'instance');
    validateObject(instance.exports, 'instance.exports');
    if (memory?.$wasmMemory === undefined) {
      throw codedError(TypeError, 'ERR_INVALID_ARG_TYPE', '"instance.exports.memory" property must be a WebAssembly.Memory object');
    }
    this.#guest.memory = new GuestMemory(memory);
  }

  /** @param {any} instance */
  start(instance) {
    this.finalizeBindings(instance);
    const { _start: start } = instance.exports;
    validateFunction(start, 'instance.exports._start');
    requireAbsent(instance.exports, '_initialize');
    try {
      start();
      return 0;
    } catch (thrown) {
      if (thrown instanceof Exit) return thrown.status;
      throw thrown;
    }
  }

  /** @param {any} instance */
  initialize(instance) {
    this.finalizeBindings(instance);
    const { _initialize: initialize } = instance.exports;
    requireAbsent(instance.exports, '_start');
    if (initialize === undefined) return;
    validateFunction(initialize, 'instance.exports._initialize');
    initialize();
  }

  getImportObject() {
    return { [this.#namespace]: this.wasiImport };
  }
}

module.exports = { WASI };
