// URLPattern: Node's checks of the arguments, around the package that matches.
'use strict';

const { defineInterface, pick } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { validateBoolean, validateObject, validateString } = require('internal/base/validators');
const { URLPattern: Matcher } = require('internal/url/pattern-matcher');

const COMPONENTS = ['protocol', 'username', 'password', 'hostname', 'port', 'pathname', 'search', 'hash'];

/** A string, or a plain copy of the components. @param {any} input @returns {string | Record<string, string>} */
function toInput(input) {
  if (typeof input === 'string') return input;
  if (input !== null && !$isObject(input)) throw invalidArgType('input', ['string', 'Object'], input);
  const given = [...COMPONENTS, 'baseURL'].map((name) => [name, input?.[name]]);
  return Object.fromEntries(given.filter(([, value]) => typeof value === 'string'));
}

/** @param {unknown} pattern @returns {InstanceType<typeof Matcher>} */
function matcherOf(pattern) {
  const matcher = $isObject(pattern) ? /** @type {URLPattern} */ (pattern).$matcher : undefined;
  if (matcher === undefined) throw new TypeError('Illegal invocation');
  return matcher;
}

class URLPattern {
  /** @param {unknown} input @param {...any} rest A base URL, options, or both. */
  constructor(input = {}, ...rest) {
    const pattern = toInput(input);
    const base = typeof rest[0] === 'string' || rest.length > 1 ? rest.shift() : undefined;
    if (base !== undefined) validateString(base, 'baseURL');
    const options = rest[0] ?? {};
    validateObject(options, 'options');
    const { ignoreCase = false } = options;
    validateBoolean(ignoreCase, 'options.ignoreCase');
    try {
      this.$matcher = Reflect.construct(Matcher, [pattern, ...(base === undefined ? [] : [base]), { ignoreCase }]);
    } catch (cause) {
      throw codedError(TypeError, 'ERR_INVALID_URL_PATTERN', 'Failed to construct URLPattern', { cause });
    }
  }

  /** @param {unknown} input @param {string} [base] */
  exec(input = {}, base = undefined) {
    const matcher = matcherOf(this);
    if (base !== undefined) validateString(base, 'baseURL');
    return matcher.exec(toInput(input), base) ?? null;
  }

  /** @param {unknown} input @param {string} [base] */
  test(input = {}, base = undefined) {
    return $call(exec, this, input, base) !== null;
  }
}

const { exec } = URLPattern.prototype;
for (const name of [...COMPONENTS, 'hasRegExpGroups']) {
  Object.defineProperty(URLPattern.prototype, name, {
    get() {
      return Reflect.get(matcherOf(this), name);
    },
    configurable: true,
  });
}
defineInterface(URLPattern, pick(...COMPONENTS, 'hasRegExpGroups'));

module.exports = { URLPattern };
