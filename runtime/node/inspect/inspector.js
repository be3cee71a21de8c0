// One walk of util.inspect over a value: depth, cycles, proxies, custom methods and properties.
'use strict';

const { setOf } = require('internal/base/collections');
const { customInspect } = require('internal/base/define');
const { layOut } = require('internal/inspect/layout');
const { keyText, primitiveText } = require('internal/inspect/primitives');
const { shapeOf } = require('internal/inspect/shapes');

const { getPrototypeOf } = Object;
// Read as a member, it is the guarded one of originals.js.
const getOwnPropertyDescriptor = Object.getOwnPropertyDescriptor;
const { propertyIsEnumerable } = Object.prototype;
/** Past this much text at one indentation, objects are no longer opened. */
const TEXT_BUDGET = 2 ** 27;
/** For objects with no prototype, where $classOf's name will not do. @type {Record<string, string>} */
const FALLBACK_NAMES = { Plain: 'Object', ModuleNamespace: 'Object' };
const BUILT_IN_NAMES = setOf(
  (
    'Object Function Array Number Boolean String Symbol BigInt Date Promise RegExp Map Set WeakMap WeakSet WeakRef ' +
    'Error AggregateError EvalError RangeError ReferenceError SuppressedError SyntaxError TypeError URIError ' +
    'ArrayBuffer SharedArrayBuffer DataView Iterator'
  ).split(' '),
);

/** @param {any} value @param {Function} constructor */
function isInstance(value, constructor) {
  try {
    return value instanceof constructor;
  } catch {
    return false;
  }
}

/** @param {any} object @returns {any} */
const ownConstructor = (object) => getOwnPropertyDescriptor(object, 'constructor')?.value;

/** By name, so that other realms' count too. @param {object} prototype */
const isBuiltInPrototype = (prototype) =>
  BUILT_IN_NAMES.has(ownConstructor(prototype)?.name) || Object.hasOwn(prototype, 'BYTES_PER_ELEMENT');

class Inspector {
  indent = 0;
  /** @type {unknown[]} */
  ancestors = [];
  /** The numbers of objects that contain themselves. @type {Map<unknown, number>} */
  #references = new Map();
  /** @type {number[]} */
  #textByIndent = [];
  #lastLevel = 0;
  #inspect;

  /** @param {Record<string, any>} options @param {Function} inspect What custom methods are given. */
  constructor(options, inspect) {
    this.options = options;
    this.#inspect = inspect;
  }

  /** @param {any} value @param {number} level @returns {string} */
  show(value, level) {
    if (!$isObject(value)) return primitiveText(this, value);
    const { showProxy, stylize } = this.options;
    // What stands in for process.env, process.argv or a module until it is read.
    value = value.$plainValue?.() ?? value;
    let target = value;
    let proxies = 0;
    for (let parts = $proxyDetails(value); parts !== undefined; parts = $proxyDetails(target)) {
      if (parts[0] === null) return stylize('<Revoked Proxy>', 'special');
      if (showProxy) return this.#showProxyParts(parts, level);
      target = parts[0];
      proxies++;
    }
    const custom = this.options.customInspect ? this.#showCustom(target, value, level) : undefined;
    if (custom !== undefined) return custom;
    const text = this.ancestors.includes(target) ? this.#showCycle(target) : this.#showObject(target, level);
    if (proxies === 0) return text;
    return stylize('Proxy(', 'special').repeat(proxies) + text + stylize(')', 'special').repeat(proxies);
  }

  /** @param {unknown} value @param {number} level */
  nested(value, level, step = 2) {
    this.indent += step;
    try {
      return this.show(value, level);
    } finally {
      this.indent -= step;
    }
  }

  /** @param {string} text */
  indented(text) {
    return this.indent === 0 ? text : text.replaceAll('\n', `\n${' '.repeat(this.indent)}`);
  }

  /** @param {any} object @param {PropertyKey} key @param {number} level @returns {string} */
  propertyValue(object, key, level, receiver = object, step = 2, descriptor = getOwnPropertyDescriptor(object, key)) {
    const { getters, stylize } = this.options;
    const { value, get, set } = descriptor ?? { value: object[key] };
    if (get === undefined) return set === undefined ? this.nested(value, level, step) : stylize('[Setter]', 'special');
    const label = set === undefined ? 'Getter' : 'Getter/Setter';
    if (getters !== true && getters !== (set === undefined ? 'get' : 'set')) return stylize(`[${label}]`, 'special');
    const opening = stylize(`[${label}:`, 'special');
    const closing = stylize(']', 'special');
    try {
      const result = get.call(receiver);
      const text = this.nested(result, level);
      return $isObject(result) ? `${stylize(`[${label}]`, 'special')} ${text}` : `${opening} ${text}${closing}`;
    } catch (error) {
      return `${opening} <Inspection threw (${this.nested(error, level)})>${closing}`;
    }
  }

  /** @param {any} object @param {string | symbol} key @param {number} level @param {boolean} inList */
  #property(object, key, level, inList, receiver = object) {
    let descriptor;
    try {
      descriptor = getOwnPropertyDescriptor(object, key);
    } catch {
      // Only a module's binding that is not yet initialised throws here.
      return `${keyText(this, key, true)}: ${this.options.stylize('<uninitialized>', 'special')}`;
    }
    const step = this.options.compact === true && !inList ? 3 : 2;
    const text = this.propertyValue(object, key, level, receiver, step, descriptor);
    const breaks = step === 3 && require('internal/util/text-width').textWidth(text) > this.options.breakLength;
    const gap = breaks ? `\n${' '.repeat(this.indent + step)}` : ' ';
    return `${keyText(this, key, descriptor?.enumerable)}:${gap}${text}`;
  }

  /** @param {number} level */
  #isTooDeep(level) {
    return this.options.depth !== null && level > this.options.depth;
  }

  /** @param {unknown[]} parts @param {number} level */
  #showProxyParts(parts, level) {
    if (this.#isTooDeep(level)) return this.options.stylize('Proxy [Array]', 'special');
    const entries = parts.map((part) => this.nested(part, level + 1));
    return layOut(this, { head: '', open: 'Proxy [', close: ']' }, entries, this.#lastLevel - level - 1);
  }

  /** @param {any} target @param {object} receiver @param {number} level @returns {string | undefined} */
  #showCustom(target, receiver, level) {
    const method = target[customInspect];
    if (typeof method !== 'function' || method === this.#inspect) return undefined;
    if (ownConstructor(target)?.prototype === target) return undefined;
    const { depth } = this.options;
    const result = method.call(receiver, depth === null ? null : depth - level, { ...this.options }, this.#inspect);
    if (result === receiver) return undefined;
    return typeof result === 'string' ? this.indented(result) : this.show(result, level);
  }

  /** @param {object} value */
  #showCycle(value) {
    if (!this.#references.has(value)) this.#references.set(value, this.#references.size + 1);
    return this.options.stylize(`[Circular *${this.#references.get(value)}]`, 'special');
  }

  /** @param {any} value @param {number} level @returns {string | null} */
  #classNameOf(value, level) {
    const usual = Array.isArray(value) ? Array : Object;
    if (getPrototypeOf(value) === usual.prototype && $peekProperty(value, 'constructor') === usual) return usual.name;
    for (let object = value; object !== null; object = getPrototypeOf(object)) {
      const constructor = ownConstructor(object);
      if (typeof constructor === 'function' && constructor.name !== '' && isInstance(value, constructor)) {
        return String(constructor.name);
      }
    }
    const prototype = getPrototypeOf(value);
    if (prototype === null) return null;
    if (this.#isTooDeep(level)) return 'Object <Complex prototype>';
    const inherited =
      this.#classNameOf(prototype, level + 1) ??
      this.#inspect(prototype, { ...this.options, customInspect: false, depth: -1 });
    return `Object <${inherited}>`;
  }

  /** @param {any} value @returns {(string | symbol)[]} */
  #keysOf(value) {
    const { showHidden } = this.options;
    const kind = $classOf(value);
    if (kind === 'Array' || kind === 'TypedArray') return $ownNonIndexKeys(value, !showHidden);
    if (showHidden) return Reflect.ownKeys(value);
    if (kind === 'ModuleNamespace') return Object.getOwnPropertyNames(value);
    const symbols = Object.getOwnPropertySymbols(value);
    if (symbols.length === 0) return Object.keys(value);
    return [...Object.keys(value), ...symbols.filter((key) => propertyIsEnumerable.call(value, key))];
  }

  /** The getters and data of up to three prototypes, which showHidden adds. @param {any} value @param {number} level */
  #inheritedEntries(value, level) {
    const entries = [];
    const shadowed = setOf(['constructor', ...Reflect.ownKeys(value)]);
    let prototype = getPrototypeOf(value);
    for (let count = 0; count < 3 && prototype !== null; count++, prototype = getPrototypeOf(prototype)) {
      if (isBuiltInPrototype(prototype)) break;
      for (const key of Reflect.ownKeys(prototype)) {
        if (shadowed.has(key)) continue;
        shadowed.add(key);
        if (typeof getOwnPropertyDescriptor(prototype, key)?.value === 'function') continue;
        const entry = this.#property(prototype, key, level, false, value);
        entries.push(this.options.colors ? `\x1b[2m${entry}\x1b[22m` : entry);
      }
    }
    return entries;
  }

  /** @param {any} value @param {number} level @returns {import('./shapes.js').Subject} */
  #subjectOf(value, level) {
    let className = this.#classNameOf(value, level);
    const keys = this.#keysOf(value);
    let tag = value[Symbol.toStringTag];
    if (typeof tag !== 'string' || keys.includes(Symbol.toStringTag) || tag === className) tag = '';
    if (tag.endsWith(`.${className}`)) [className, tag] = [tag, ''];
    /** @param {string} fallback */
    const label = (fallback, size = '') => {
      const name = className === null ? `[${fallback}${size}: null prototype]` : className + size;
      return tag === '' || (className === null && tag === fallback) ? name : `${name} [${tag}]`;
    };
    return { inspector: this, value, className, tag, keys, label };
  }

  /** @param {any} value @param {number} level */
  #showObject(value, level) {
    const { showHidden, sorted, stylize } = this.options;
    const subject = this.#subjectOf(value, level);
    const shape = shapeOf(subject);
    const { keys, className } = subject;
    const isTooDeep = this.#isTooDeep(level);

    this.ancestors.push(value);
    let entries;
    try {
      const inherited = showHidden && !isTooDeep ? this.#inheritedEntries(value, level + 1) : [];
      if (shape.entries === undefined && keys.length === 0 && inherited.length === 0) {
        return shape.style ? stylize(shape.head, shape.style) : shape.head || shape.open + shape.close;
      }
      if (isTooDeep) {
        if (shape.style === 'regexp') return stylize(shape.head, shape.style);
        const name = subject.label(FALLBACK_NAMES[$classOf(value)] ?? $classOf(value));
        return stylize(className === null ? name : `[${name}]`, 'special');
      }
      this.#lastLevel = level;
      const isList = shape.list !== undefined;
      entries = shape.entries?.(level + 1) ?? [];
      const named = keys.map((key) => this.#property(value, key, level + 1, isList)).concat(inherited);
      const order = sorted === true ? undefined : sorted;
      if (sorted && isList) named.sort(order);
      entries = entries.concat(named);
      if (sorted && !isList) entries.sort(order);
    } catch (error) {
      if (!(error instanceof RangeError) || error.message !== 'Maximum call stack size exceeded') throw error;
      return stylize(
        `[${className}: Inspection interrupted prematurely. Maximum call stack size exceeded.]`,
        'special',
      );
    } finally {
      this.ancestors.pop();
    }
    return this.#finish(value, shape, entries, level);
  }

  /**
   * @param {object} value
   * @param {import('./shapes.js').Shape} shape
   * @param {string[]} entries
   * @param {number} level
   */
  #finish(value, shape, entries, level) {
    if (this.#references.has(value)) {
      const mark = this.options.stylize(`<ref *${this.#references.get(value)}>`, 'special');
      if (this.options.compact === true) shape.open = `${mark} ${shape.open}`;
      else shape.head = shape.head ? `${mark} ${shape.head}` : mark;
    }
    const text = layOut(this, shape, entries, this.#lastLevel - level);
    const total = (this.#textByIndent[this.indent] ?? 0) + text.length;
    this.#textByIndent[this.indent] = total;
    if (total > TEXT_BUDGET) this.options.depth = -1;
    return text;
  }
}

module.exports = { Inspector, isBuiltInPrototype };
