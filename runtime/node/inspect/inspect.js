// util.inspect and its options.
'use strict';

const { customInspect } = require('internal/base/define');
const { Inspector } = require('internal/inspect/inspector');
const { colors, styles, stylizeNoColor, stylizeWithColor } = require('internal/inspect/styles');
const { validateObject } = require('internal/base/validators');

const defaultOptions = Object.seal({
  showHidden: false,
  depth: 2,
  colors: false,
  customInspect: true,
  showProxy: false,
  maxArrayLength: 100,
  maxStringLength: 10000,
  breakLength: 80,
  compact: 3,
  sorted: false,
  getters: false,
  numericSeparator: false,
});

/**
 * @param {unknown} value
 * @param {any} [given] Options, or the old `showHidden`.
 * @param {...any} legacy The old `depth` and `colors`.
 * @returns {string}
 */
function inspect(value, given, ...legacy) {
  /** @type {Record<string, any>} */
  const options = { stylize: stylizeNoColor, ...defaultOptions };
  if (legacy[0] !== undefined) options.depth = legacy[0];
  if (legacy[1] !== undefined) options.colors = legacy[1];
  if (typeof given === 'boolean') options.showHidden = given;
  else Object.assign(options, given);
  if (options.colors) options.stylize = stylizeWithColor;
  options.maxArrayLength ??= Infinity;
  options.maxStringLength ??= Infinity;
  return new Inspector(options, inspect).show(value, 0);
}

inspect.custom = customInspect;
inspect.colors = colors;
inspect.styles = styles;
Object.defineProperty(inspect, 'defaultOptions', {
  get: () => defaultOptions,
  set(options) {
    validateObject(options, 'options');
    Object.assign(defaultOptions, options);
  },
});

module.exports = { defaultOptions, inspect };
