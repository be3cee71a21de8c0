// Structural comparison: loose, strict, or partial (everything expected is in the actual value).
'use strict';

const { primitiveOf } = require('internal/base/slots');

const { hasOwn, is } = Object;
const { propertyIsEnumerable, toString } = Object.prototype;

const SHALLOW_DEPTH = 16;

/** A proxy is compared through its traps. @param {any} value @returns {string} */
function kindOf(value) {
  if (Array.isArray(value)) return 'Array';
  if (value instanceof Error) return 'Error';
  const kind = $classOf(value);
  if (kind === 'MappedArguments') return 'Arguments';
  return kind === 'Proxy' || kind === 'ModuleNamespace' ? 'Plain' : kind;
}

/** @param {any} value */
const bytesOf = (value) =>
  ArrayBuffer.isView(value) ? new Uint8Array(value.buffer, value.byteOffset, value.byteLength) : new Uint8Array(value);

/**
 * Objects that inherit one constructor count as alike, whatever lies between.
 * @param {object} left
 * @param {object} right
 */
function haveSameClass(left, right) {
  const first = Object.getPrototypeOf(left);
  const second = Object.getPrototypeOf(right);
  return first === second || (first?.constructor !== undefined && first.constructor === second?.constructor);
}

/** For two objects of one kind. @param {any} left @param {any} right */
function haveSameTag(left, right) {
  const areUntagged = left[Symbol.toStringTag] === undefined && right[Symbol.toStringTag] === undefined;
  return (areUntagged && !(left instanceof Error)) || toString.call(left) === toString.call(right);
}

class Comparison {
  /** The deeper actual objects being compared, each with what to. @type {Map<object, object[]> | undefined} */
  #open;
  /** The outermost pairs, one after the other: few enough to search. @type {object[]} */
  #outermost = [];

  /** @param {'loose' | 'strict' | 'partial'} mode @param {boolean} checksPrototypes */
  constructor(mode, checksPrototypes) {
    this.loose = mode === 'loose';
    this.partial = mode === 'partial';
    this.checksPrototypes = checksPrototypes;
  }

  /** @param {any} actual @param {any} expected @returns {boolean} */
  equal(actual, expected) {
    if (is(actual, expected)) return true;
    const isLeaf = typeof actual !== 'object' || actual === null;
    if (isLeaf !== (typeof expected !== 'object' || expected === null)) return false;
    // eslint-disable-next-line eqeqeq -- this is what loose means
    if (isLeaf) return this.loose && actual == expected;

    const kind = kindOf(actual);
    if (kind !== kindOf(expected) || !haveSameTag(actual, expected)) return false;
    if (this.checksPrototypes && !haveSameClass(actual, expected)) return false;

    // A pair that is met again inside itself is equal unless something else differs.
    const outermost = this.#outermost;
    for (let i = 0; i < outermost.length; i += 2) {
      if (outermost[i] === actual && outermost[i + 1] === expected) return true;
    }
    if (outermost.length === 2 * SHALLOW_DEPTH) return this.#equalDeepDown(kind, actual, expected);
    outermost.push(actual, expected);
    const result = this.#equalObjects(kind, actual, expected);
    outermost.pop();
    outermost.pop();
    return result;
  }

  /** @param {string} kind @param {any} actual @param {any} expected */
  #equalObjects(kind, actual, expected) {
    return this.#equalContents(kind, actual, expected) && this.#equalProperties(kind, actual, expected);
  }

  /** @param {string} kind @param {any} actual @param {any} expected */
  #equalDeepDown(kind, actual, expected) {
    this.#open ??= new Map();
    const partners = this.#open.get(actual) ?? [];
    if (partners.includes(expected)) return true;
    this.#open.set(actual, partners);
    partners.push(expected);
    const result = this.#equalObjects(kind, actual, expected);
    partners.pop();
    if (partners.length === 0) this.#open.delete(actual);
    return result;
  }

  /** @param {number} actual @param {number} expected */
  #sizeFits(actual, expected) {
    return this.partial ? actual >= expected : actual === expected;
  }

  /** @param {string} kind @param {any} actual @param {any} expected */
  #equalContents(kind, actual, expected) {
    switch (kind) {
      case 'Array':
        return this.#equalLists(actual, expected);
      case 'TypedArray':
      case 'DataView':
      case 'ArrayBuffer':
      case 'SharedArrayBuffer':
        if (this.loose && kind === 'TypedArray') return this.#equalLists(actual, expected);
        if (this.partial) return this.#equalLists(bytesOf(actual), bytesOf(expected));
        return $compareBytes(bytesOf(actual), bytesOf(expected)) === 0;
      case 'Set':
      case 'Map':
        return this.#sizeFits(actual.size, expected.size) && this.#equalCollections(actual, expected, kind === 'Map');
      case 'RegExp':
        return (
          actual.source === expected.source &&
          actual.flags === expected.flags &&
          actual.lastIndex === expected.lastIndex
        );
      case 'Error':
        return ['name', 'message', 'cause', 'errors'].every((key) => this.#equalErrorField(actual, expected, key));
      case 'WeakMap':
      case 'WeakSet':
        return false;
      default:
        if (kind !== 'Plain') return is(primitiveOf(actual), primitiveOf(expected));
        if (actual.$cryptoKey !== undefined) return require('internal/crypto/web/interfaces').areEqual(actual, expected);
        if (actual.$keyObject !== undefined) return expected.$keyObject !== undefined && actual.equals(expected);
        return !$isPromise(actual) && (actual.$url === undefined || actual.href === expected.href);
    }
  }

  /** @param {any} actual @param {any} expected @param {string} key */
  #equalErrorField(actual, expected, key) {
    if (this.partial && !hasOwn(expected, key) && key !== 'name') return true;
    return (key !== 'cause' || hasOwn(actual, key) === hasOwn(expected, key)) && this.equal(actual[key], expected[key]);
  }

  /** @param {any} actual @param {any} expected */
  #equalLists(actual, expected) {
    if (!this.#sizeFits(actual.length, expected.length)) return false;
    if (this.partial) {
      const remaining = Object.values(actual).values();
      return expected.every((/** @type {unknown} */ item) => {
        for (let step = remaining.next(); !step.done; step = remaining.next())
          if (this.equal(step.value, item)) return true;
        return false;
      });
    }
    for (let i = 0; i < actual.length; i++) {
      if ((actual[i] === undefined || expected[i] === undefined) && !(hasOwn(actual, i) && hasOwn(expected, i))) {
        // Holes may run for billions of places, so go by the keys.
        return this.#equalKeys(actual, expected, Object.keys(actual), Object.keys(expected));
      }
      if (!this.equal(actual[i], expected[i])) return false;
    }
    return true;
  }

  /** @param {any} actual @param {any} expected @param {boolean} isMap */
  #equalCollections(actual, expected, isMap) {
    const matched = new Set();
    const unmatched = [];
    for (const [key, value] of expected.entries()) {
      if (actual.has(key) && (!isMap || this.equal(actual.get(key), value))) matched.add(key);
      else if (this.loose || $isObject(key)) unmatched.push([key, value]);
      else return false;
    }
    if (unmatched.length === 0) return true;
    const candidates = [...actual.entries()].filter(([key]) => !matched.has(key));
    return unmatched.every(([key, value]) => {
      const index = candidates.findIndex((pair) => this.equal(pair[0], key) && (!isMap || this.equal(pair[1], value)));
      return index >= 0 && candidates.splice(index, 1);
    });
  }

  /** @param {string} kind @param {any} object @returns {PropertyKey[]} */
  #keysOf(kind, object) {
    const isList = kind === 'Array' || kind === 'TypedArray';
    if (kind === 'Plain' && Object.getOwnPropertySymbols(object).length === 0) return Object.keys(object);
    /** @type {PropertyKey[]} */
    const keys = isList ? $ownNonIndexKeys(object, true) : Reflect.ownKeys(object);
    if (keys.length === 0) return keys;
    return keys.filter((key) => (!this.loose || typeof key === 'string') && propertyIsEnumerable.call(object, key));
  }

  /** @param {string} kind @param {any} actual @param {any} expected */
  #equalProperties(kind, actual, expected) {
    const viaProxy = kind !== 'Plain' && ($proxyDetails(actual) ?? $proxyDetails(expected)) !== undefined;
    const listing = viaProxy ? 'Plain' : kind;
    return this.#equalKeys(actual, expected, this.#keysOf(listing, actual), this.#keysOf(listing, expected));
  }

  /** @param {any} actual @param {any} expected @param {PropertyKey[]} actualKeys @param {PropertyKey[]} expectedKeys */
  #equalKeys(actual, expected, actualKeys, expectedKeys) {
    if (!this.#sizeFits(actualKeys.length, expectedKeys.length)) return false;
    for (let i = 0; i < expectedKeys.length; i++) {
      const key = expectedKeys[i];
      if (key !== actualKeys[i] && !propertyIsEnumerable.call(actual, key)) return false;
      if (!this.equal(actual[key], expected[key])) return false;
    }
    return true;
  }
}

/** @param {unknown} actual @param {unknown} expected */
const isDeepEqual = (actual, expected) => new Comparison('loose', false).equal(actual, expected);

/** @param {unknown} actual @param {unknown} expected */
const isDeepStrictEqual = (actual, expected, skipPrototype = false) =>
  new Comparison('strict', skipPrototype !== true).equal(actual, expected);

/** @param {unknown} actual @param {unknown} expected */
const isPartialDeepStrictEqual = (actual, expected) => new Comparison('partial', false).equal(actual, expected);

module.exports = { isDeepEqual, isDeepStrictEqual, isPartialDeepStrictEqual };
