// URLSearchParams.
'use strict';

const { mapOf } = require('internal/base/collections');
const { customInspect, defineHidden, defineInterface } = require('internal/base/define');
const { codedError, invalidThis, missingArgs } = require('internal/base/errors');
const { percentDecode, percentEncode } = require('internal/url/percent');
const { validateFunction } = require('internal/base/validators');

/** @typedef {[name: string, value: string]} Pair */

/** @param {unknown} value */
const toText = (value) => `${value}`.toWellFormed();

/** @param {string} query @returns {Pair[]} */
function parsePairs(query) {
  const text = query.includes('+') ? query.replaceAll('+', ' ') : query;
  /** @type {Pair[]} */
  const pairs = [];
  for (let start = 0, end = 0; start < text.length; start = end + 1) {
    end = text.indexOf('&', start);
    if (end < 0) end = text.length;
    if (end === start) continue;
    const part = text.slice(start, end);
    const equals = part.indexOf('=');
    const name = equals < 0 ? part : part.slice(0, equals);
    $append(pairs, [percentDecode(name), equals < 0 ? '' : percentDecode(part.slice(equals + 1))]);
  }
  return pairs;
}

/** @param {any} init @returns {Pair[]} */
function initialPairs(init) {
  if (!$isObject(init)) return parsePairs(toText(init).replace(/^\?/, ''));
  if (init[Symbol.iterator] === undefined || init[Symbol.iterator] === null) {
    return [...mapOf(Object.keys(init).map((key) => [toText(key), toText(init[key])]))];
  }
  return Array.from(init, (/** @type {any} */ item) => {
    const pair = $isObject(item) && typeof item[Symbol.iterator] === 'function' ? Array.from(item, toText) : [];
    if (pair.length === 2) return /** @type {Pair} */ (pair);
    throw codedError(TypeError, 'ERR_INVALID_TUPLE', 'Each query pair must be an iterable [name, value] tuple');
  });
}

/** @param {string} label @param {string[]} items @param {number} limit */
function listText(label, items, limit) {
  const line = items.join(', ');
  if (items.length === 0) return `${label} {}`;
  return line.length > limit ? `${label} {\n  ${items.join(',\n  ')} }` : `${label} { ${line} }`;
}

/** @param {unknown} params @returns {Pair[]} */
function pairsOf(params) {
  const pairs = $isObject(params) ? /** @type {URLSearchParams} */ (params).$pairs : undefined;
  if (pairs === undefined) throw invalidThis('URLSearchParams');
  return pairs;
}

class SearchParamsIterator extends Iterator {
  #index = 0;
  #params;
  #select;

  /** @param {URLSearchParams} params @param {(pair: Pair) => unknown} select */
  constructor(params, select) {
    super();
    pairsOf(params);
    this.#params = params;
    this.#select = select;
  }

  /** @returns {IteratorResult<any>} */
  next() {
    if (!$isObject(this) || !(#index in this)) throw invalidThis('URLSearchParamsIterator');
    const pair = this.#params.$pairs[this.#index];
    if (pair === undefined) return { value: undefined, done: true };
    this.#index++;
    return { value: this.#select(pair), done: false };
  }

  /** @param {number} _depth @param {any} options @param {Function} inspect */
  [customInspect](_depth, options, inspect) {
    const items = this.#params.$pairs.slice(this.#index).map((pair) => inspect(this.#select(pair), options));
    if (items.length === 0) return 'URLSearchParams Iterator {  }';
    return listText('URLSearchParams Iterator', items, options.breakLength);
  }
}
Object.defineProperty(SearchParamsIterator.prototype, Symbol.toStringTag, {
  value: 'URLSearchParams Iterator',
  configurable: true,
});

/** @param {unknown} params @param {unknown[]} args @param {...string} names @returns {string[]} */
function textArguments(params, args, ...names) {
  pairsOf(params);
  if (args.length < names.length) throw missingArgs(...names);
  return args.slice(0, args[1] === undefined ? names.length : 2).map(toText);
}

/** @param {string | undefined} name @param {string} [value] @returns {(pair: Pair) => boolean} */
const matching = (name, value) => (pair) => pair[0] === name && (value === undefined || pair[1] === value);

class URLSearchParams {
  /** @param {unknown} [init] */
  constructor(init = '') {
    /** @type {Pair[]} */
    this.$pairs = initialPairs(init);
    /** Tells the URL that owns these of a change. @type {(() => void) | undefined} */
    this.$onChange = undefined;
  }

  get size() {
    return pairsOf(this).length;
  }

  /** @param {...unknown} args */
  append(...args) {
    const [name, value] = textArguments(this, args, 'name', 'value');
    this.$pairs.push([name, value]);
    this.$onChange?.();
  }

  /** @param {...unknown} args */
  delete(...args) {
    const [name, value] = textArguments(this, args, 'name');
    const matches = matching(name, value);
    this.$pairs = this.$pairs.filter((pair) => !matches(pair));
    this.$onChange?.();
  }

  /** @param {...unknown} args */
  get(...args) {
    return pairsOf(this).find(matching(textArguments(this, args.slice(0, 1), 'name')[0]))?.[1] ?? null;
  }

  /** @param {...unknown} args */
  getAll(...args) {
    return pairsOf(this).filter(matching(textArguments(this, args.slice(0, 1), 'name')[0])).map((pair) => pair[1]);
  }

  /** @param {...unknown} args */
  has(...args) {
    const [name, value] = textArguments(this, args, 'name');
    return this.$pairs.some(matching(name, value));
  }

  /** @param {...unknown} args */
  set(...args) {
    const [name, value] = textArguments(this, args, 'name', 'value');
    const first = this.$pairs.findIndex(matching(name));
    this.$pairs = this.$pairs.filter((pair, index) => index <= first || pair[0] !== name);
    this.$pairs[first < 0 ? this.$pairs.length : first] = [name, value];
    this.$onChange?.();
  }

  sort() {
    pairsOf(this).sort(([left], [right]) => Number(left > right) - Number(left < right));
    this.$onChange?.();
  }

  entries() {
    return new SearchParamsIterator(this, (pair) => [...pair]);
  }

  /** @param {Function} callback @param {unknown} [thisValue] */
  forEach(callback, thisValue = undefined) {
    pairsOf(this);
    validateFunction(callback, 'callback');
    for (let i = 0; i < this.$pairs.length; i++) callback.call(thisValue, this.$pairs[i][1], this.$pairs[i][0], this);
  }

  keys() {
    return new SearchParamsIterator(this, (pair) => pair[0]);
  }

  values() {
    return new SearchParamsIterator(this, (pair) => pair[1]);
  }

  toString() {
    const text = pairsOf(this).map((pair) => pair.map((part) => percentEncode(part, 'form')).join('=')).join('&');
    return text.replaceAll(' ', '+');
  }

  /** @param {number} depth @param {any} options @param {Function} inspect */
  [customInspect](depth, options, inspect) {
    const pairs = pairsOf(this);
    if (depth < 0) return options.stylize('[Object]', 'special');
    const items = pairs.map((pair) => pair.map((part) => inspect(part, options)).join(' => '));
    return listText(this.constructor.name, items, options.breakLength - 2);
  }
}
defineInterface(URLSearchParams);
defineHidden(URLSearchParams.prototype, Symbol.iterator, URLSearchParams.prototype.entries);

module.exports = { URLSearchParams, parsePairs };
