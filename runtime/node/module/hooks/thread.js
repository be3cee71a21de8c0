// The thread on which the hooks of `module.register` run. Its own imports go through those registered so far.
'use strict';

const { customization } = require('internal/module/customization');
const { importModule } = require('internal/module/ecmascript');
const { runAsyncChain } = require('internal/module/hooks/chain');
const { loadByDefault, resolveByDefault } = require('internal/module/hooks/defaults');
const { pack } = require('internal/worker_threads/errors');

/** @typedef {import('../customization').Context} Context */

/** @type {import('../customization').Hooks[]} */
const chain = [];
/** Registrations take effect in order, and before whatever the program asks next. @type {Promise<unknown>} */
let registered = Promise.resolve();
/** @type {Set<string>} */
const warned = new Set();

/** @param {string} message @param {string} type */
function warnOnce(message, type) {
  if (!warned.has(message)) process.emitWarning(message, type);
  warned.add(message);
}

const warnOfOldName = () => warnOnce('Use `importAttributes` instead of `importAssertions`', 'ExperimentalWarning');

/** @param {Context} context */
const withOldName = (context) =>
  Object.defineProperty(context, 'importAssertions', {
    get: () => (warnOfOldName(), context.importAttributes),
    set(value) {
      warnOfOldName();
      context.importAttributes = value;
    },
  });

/** @type {Record<string, (subject: string, context: Context) => Promise<Context>>} */
const STEPS = {
  async register(specifier, { parentURL, data }) {
    const record = await importModule(specifier, {}, parentURL);
    const { resolve, load, initialize, globalPreload } = $moduleNamespace(record);
    if (globalPreload && !initialize) warnOnce('`globalPreload` has been removed; use `initialize` instead.', 'UnsupportedWarning');
    chain.push({ resolve, load, url: typeof record.host === 'string' ? record.host : specifier });
    await initialize?.(data);
    return {};
  },

  async resolve(specifier, { conditions, importAttributes, parentURL }) {
    const context = withOldName({ conditions, importAttributes, parentURL });
    const result = await runAsyncChain('resolve', chain, specifier, context, resolveByDefault);
    if (Object.hasOwn(result, 'importAssertions') && !result.importAttributes) warnOfOldName();
    return { url: result.url, format: result.format, importAttributes: result.importAttributes ?? result.importAssertions };
  },

  async load(url, { format: given, importAttributes }) {
    /** Without a source, a CommonJS module is left to `require`'s loader. @type {typeof loadByDefault} */
    const last = (subject, context) => {
      const loaded = loadByDefault(subject, context);
      return loaded.format === 'commonjs' ? { ...loaded, source: null } : loaded;
    };
    const { format, source, responseURL } = await runAsyncChain('load', chain, url, withOldName({ format: given, importAttributes }), last);
    return { format, responseURL: responseURL ?? url, source };
  },
};

/** @type {import('../customization').HookRunner['ask']} */
function ask(step, subject, context) {
  if (step !== 'register') return STEPS[step](subject, context);
  const done = registered.then(() => STEPS.register(subject, context));
  registered = done.catch(() => {});
  return done;
}

/** The program's thread may be blocked, or about to end, so output does not go through it. */
function writeDirectly() {
  for (const [descriptor, stream] of /** @type {[number, any][]} */ ([[1, process.stdout], [2, process.stderr]])) {
    stream._writev = null;
    stream._write = (/** @type {string | Uint8Array} */ chunk, /** @type {string} */ encoding, /** @type {Function} */ done) => {
      $system.writeAll(descriptor, require('buffer').Buffer.from(chunk, encoding));
      done();
    };
  }
}

/** @param {() => void} runPreloads */
function start(runPreloads) {
  const { port, signal } = /** @type {any} */ (require('worker_threads').workerData);
  /** @type {Set<number>} */
  const open = new Set();
  /** @param {Record<string, any>} message */
  const reply = (message) => {
    port.postMessage(message);
    open.delete(message.id);
    if (open.size === 0) port.ref();
    Atomics.add(signal, 0, 1);
    Atomics.notify(signal, 0);
  };
  port.on('message', async (/** @type {Record<string, any>} */ { id, step, subject, context }) => {
    open.add(id);
    // So the event loop ends if the hooks wait for what can never happen.
    port.unref();
    try {
      await registered;
      reply({ id, result: await ask(step, subject, context) });
    } catch (error) {
      reply({ id, error: pack(error) });
    }
  });
  process.on('beforeExit', () => {
    registered = Promise.resolve();
    for (const id of open) reply({ id });
  });
  process.on('uncaughtException', (/** @type {unknown} */ error) => reply({ crash: pack(error) }));
  process.on('exit', (/** @type {number} */ exitCode) => reply({ exitCode }));
  writeDirectly();
  customization.runner = { ask };
  runPreloads();
}

module.exports = { start };
