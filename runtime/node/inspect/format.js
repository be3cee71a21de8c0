// util.format: printf-like placeholders, then the remaining arguments.
'use strict';

const { defaultOptions, inspect } = require('internal/inspect/inspect');
const { isBuiltInPrototype } = require('internal/inspect/inspector');
const { numberText } = require('internal/inspect/primitives');
const { validateObject } = require('internal/base/validators');

/** @typedef {Record<string, any> | undefined} Options */

/** @param {number | bigint} value @param {Options} options */
const showNumber = (value, options) => numberText(value, options?.numericSeparator ?? defaultOptions.numericSeparator);

/** Whether the program has said how the object converts to a string. @param {any} object */
function hasOwnConversion(object) {
  for (let parts = $proxyDetails(object); parts !== undefined; parts = $proxyDetails(object)) object = parts[0];
  for (let holder = object; holder !== null; holder = Object.getPrototypeOf(holder)) {
    const converts = ['toString', Symbol.toPrimitive].some(
      (key) => Object.hasOwn(holder, key) && typeof object[key] === 'function',
    );
    if (!converts) continue;
    return holder === object || !isBuiltInPrototype(holder);
  }
  return false;
}

/** @param {(value: any) => number} convert @returns {(value: any, options: Options) => string} */
const numeric = (convert) => (value, options) =>
  typeof value === 'symbol' ? 'NaN' : showNumber(convert(value), options);

/** @type {Record<string, ((value: any, options: Options) => string) | undefined>} */
const PLACEHOLDERS = {
  s(value, options) {
    if (typeof value === 'number' || typeof value === 'bigint') return showNumber(value, options);
    if (typeof value !== 'object' || value === null || hasOwnConversion(value)) return String(value);
    return inspect(value, { ...options, compact: 3, colors: false, depth: 0 });
  },
  j(value) {
    try {
      return JSON.stringify(value);
    } catch (error) {
      if (error instanceof TypeError && error.message.includes('circular structure')) return '[Circular]';
      throw error;
    }
  },
  d: numeric((value) => (typeof value === 'bigint' ? /** @type {any} */ (value) : Number(value))),
  i: numeric((value) => (typeof value === 'bigint' ? /** @type {any} */ (value) : Number.parseInt(value))),
  f: numeric(Number.parseFloat),
  O: inspect,
  o: (value, options) => inspect(value, { ...options, showHidden: true, showProxy: true, depth: 4 }),
  c: () => '',
};

/** @param {unknown} value @param {Options} options @returns {string} */
function showArgument(value, options) {
  if (typeof value === 'string') return value;
  const isBareNumber = typeof value === 'number' && !(options?.colors ?? defaultOptions.colors) && !options?.stylize;
  return isBareNumber ? showNumber(value, options) : inspect(value, options);
}

/** @param {Options} options @param {any[]} args @returns {string} */
function formatList(options, args) {
  if (args.length === 0) return '';
  const [first] = args;
  let next = 1;
  let text = showArgument(first, options);
  if (typeof first === 'string' && args.length > 1) {
    text = '';
    let copied = 0;
    for (let at = first.indexOf('%'); at >= 0 && at + 1 < first.length; at = first.indexOf('%', at + 2)) {
      const letter = first[at + 1];
      const convert = next < args.length ? PLACEHOLDERS[letter] : undefined;
      if (convert === undefined && letter !== '%') continue;
      text += first.slice(copied, at) + (convert === undefined ? '%' : convert(args[next++], options));
      copied = at + 2;
    }
    text += first.slice(copied);
  }
  for (; next < args.length; next++) {
    text += ` ${showArgument(args[next], options)}`;
  }
  return text;
}

/** @param {...unknown} args */
function format(...args) {
  return formatList(undefined, args);
}

/** @param {Options} options @param {...unknown} args */
function formatWithOptions(options, ...args) {
  if (!Array.isArray(options)) validateObject(options, 'inspectOptions');
  return formatList(options, args);
}

module.exports = { format, formatList, formatWithOptions };
