// What the loaders need to know of a program's hooks. The code that runs hooks is in hooks/, and loads with the first.
'use strict';

/** @typedef {Record<string, any>} Context */
/** @typedef {{resolve?: Function, load?: Function, url?: string}} Hooks */

/**
 * Where the hooks of `module.register` run. Their own thread cannot wait for itself, and so has no `askNow`.
 * @typedef {object} HookRunner
 * @property {(step: 'resolve' | 'load' | 'register', subject: string, context: Context) => Promise<Context>} ask
 * @property {(step: 'resolve' | 'load' | 'register', subject: string, context: Context) => Context} [askNow]
 */

const customization = {
  /** Those of `module.registerHooks`, the oldest first. @type {Hooks[]} */
  hooks: [],
  /** @type {HookRunner | undefined} */
  runner: undefined,
  /** While a hook has the default step resolve by other conditions than the usual. @type {string[] | undefined} */
  conditions: undefined,
  /** Is told each text that is compiled, which may not be that of any file. @type {((name: string, text: string) => void) | undefined} */
  noteSource: undefined,
};

const isCustomized = () => customization.hooks.length > 0 || customization.runner !== undefined;

module.exports = { customization, isCustomized };
