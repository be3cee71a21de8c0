// module.registerHooks and module.register.
'use strict';

const { validateFunction } = require('internal/base/validators');
const { customization } = require('internal/module/customization');
const { isURL, pathToFileHref } = require('internal/url/file-url');

class ModuleHooks {
  /** @param {Function | undefined} resolve @param {Function | undefined} load */
  constructor(resolve, load) {
    this.resolve = resolve;
    this.load = load;
    Object.freeze(this);
  }

  deregister() {
    customization.hooks = customization.hooks.filter((hooks) => hooks !== this);
  }

  [Symbol.dispose]() {
    this.deregister();
  }
}

/** @param {import('../customization').Hooks} given */
function registerHooks({ resolve, load }) {
  if (resolve !== undefined) validateFunction(resolve, 'hooks.resolve');
  if (load !== undefined) validateFunction(load, 'hooks.load');
  const hooks = new ModuleHooks(resolve, load);
  customization.hooks = [...customization.hooks, hooks];
  return hooks;
}

/** @param {string | URL} specifier @param {any} [parent] A URL, or the options. @param {any} [given] */
function register(specifier, parent, given) {
  const { parentURL, data, transferList } = $isObject(parent) && !isURL(parent) ? parent : { ...given, parentURL: parent };
  const runner = (customization.runner ??= new (require('internal/module/hooks/thread-client').ThreadClient)());
  const context = { parentURL: `${parentURL ?? 'data:'}`, data, transferList };
  void (runner.askNow ?? runner.ask).call(runner, 'register', `${specifier}`, context);
}

/** `--experimental-loader`. @param {string[]} specifiers */
function registerLoaders(specifiers) {
  process.emitWarning('`--experimental-loader` may be removed in the future; instead use `register()`', 'ExperimentalWarning');
  for (const specifier of specifiers) register(specifier, pathToFileHref(`${process.cwd()}/`));
}

module.exports = { register, registerHooks, registerLoaders };
