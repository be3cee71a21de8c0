// What util.inspect shows of each kind of object, apart from its named properties.
'use strict';

const { HEX } = require('internal/buffer/encodings');
const { errorHead } = require('internal/inspect/errors');
const { counted, primitiveText } = require('internal/inspect/primitives');
const { stylizeNoColor } = require('internal/inspect/styles');
const { mapSize, primitiveOf, setSize, typedArrayLength, typedArrayName } = require('internal/base/slots');

/** @typedef {import('./inspector.js').Inspector} Inspector */

/**
 * @typedef {object} Subject
 * @property {Inspector} inspector
 * @property {any} value
 * @property {string | null} className Null when there is no prototype.
 * @property {string} tag Empty unless it says more than the class.
 * @property {(string | symbol)[]} keys
 * @property {(fallback: string, size?: string) => string} label The class, a size and the tag.
 */

/**
 * @typedef {object} Shape
 * @property {string} head Comes before the braces, which are left out if nothing else is shown.
 * @property {string} open
 * @property {string} close
 * @property {string} [style] Of a head that stands alone.
 * @property {(level: number) => string[]} [entries] Absent when there are none.
 * @property {unknown} [list] The values of entries that may share lines.
 */

/** @param {string} label @param {Shape['entries']} [entries] @returns {Shape} */
const braced = (label, entries) => ({ head: '', open: label ? `${label} {` : '{', close: '}', entries });

/** @param {string} head @param {string} [style] @returns {Shape} */
const headed = (head, style) => ({ head, open: '{', close: '}', style });

/**
 * The first entries, and a count of the rest.
 * @param {Inspector} inspector @param {number} count @param {(index: number) => string} entryAt
 */
function limited({ options }, count, entryAt) {
  const entries = Array.from({ length: Math.min(count, Math.max(0, options.maxArrayLength)) }, (_, i) => entryAt(i));
  if (count > entries.length) entries.push(`... ${counted(count - entries.length, 'more item')}`);
  return entries;
}

/**
 * Getters of the prototype, shown as hidden properties.
 * @param {Subject} subject
 * @param {string[]} keys
 * @param {number} level
 */
const hiddenEntries = ({ inspector, value }, keys, level) =>
  keys.map((key) => `${inspector.options.stylize(`[${key}]`, 'string')}: ${inspector.nested(value[key], level)}`);

/** @param {Subject} subject @param {number} level */
function arrayEntries({ inspector, value }, level) {
  const { maxArrayLength, stylize } = inspector.options;
  /** @type {string[]} */
  const entries = [];
  /** @type {Iterator<string> | undefined} */
  let ownKeys;
  let index = 0;
  while (index < value.length && entries.length < maxArrayLength) {
    if (Object.hasOwn(value, index)) {
      entries.push(inspector.propertyValue(value, index++, level));
      continue;
    }
    // Walking a hole index by index could take 2^32 steps.
    ownKeys ??= Object.keys(value).values();
    let next = index;
    while (next <= index) {
      const key = ownKeys.next().value;
      next = /^(0|[1-9]\d*)$/.test(key) ? Math.min(Number(key), value.length) : value.length;
    }
    entries.push(stylize(`<${counted(next - index, 'empty item')}>`, 'undefined'));
    index = next;
  }
  if (index < value.length) entries.push(`... ${counted(value.length - index, 'more item')}`);
  return entries;
}

/** @param {Subject} subject @returns {Shape} */
function arrayShape(subject) {
  const { value, className, tag, label } = subject;
  const open = className === 'Array' && tag === '' ? '[' : `${label('Array', `(${value.length})`)} [`;
  const entries = value.length > 0 ? (/** @type {number} */ level) => arrayEntries(subject, level) : undefined;
  return { head: '', open, close: ']', entries, list: value };
}

/** @param {Subject} subject @returns {Shape} */
function typedArrayShape(subject) {
  const { inspector, value, label } = subject;
  const length = typedArrayLength(value);
  const { showHidden } = inspector.options;
  /** @param {number} level */
  const entries = (level) => {
    const shown = limited(inspector, length, (i) => primitiveText(inspector, value[i]));
    if (!showHidden) return shown;
    shown.push(...hiddenEntries(subject, ['BYTES_PER_ELEMENT', 'length', 'byteLength', 'byteOffset'], level));
    const { buffer } = value;
    const size = primitiveText(inspector, buffer.byteLength);
    return [...shown, `[buffer]: ${buffer[Symbol.toStringTag]} { [byteLength]: ${size} }`];
  };
  const open = `${label(typedArrayName(value), `(${length})`)} [`;
  return { head: '', open, close: ']', entries: length > 0 || showHidden ? entries : undefined, list: value };
}

/** @param {Subject} subject */
function arrayBufferShape(subject) {
  const { inspector, value, label } = subject;
  const { maxArrayLength, stylize } = inspector.options;
  return braced(label($classOf(value)), (level) => {
    const size = hiddenEntries(subject, ['byteLength'], level);
    if (value.detached) return [stylize('(detached)', 'special'), ...size];
    const bytes = new Uint8Array(value);
    const count = Math.min(Math.max(0, maxArrayLength), bytes.length);
    const hex = $decodeBytes(bytes, 0, count, HEX).replace(/..(?!$)/g, '$& ');
    const rest = count < bytes.length ? ` ... ${counted(bytes.length - count, 'more byte')}` : '';
    return [`${stylize('[Uint8Contents]', 'special')}: <${hex}${rest}>`, ...size];
  });
}

/** @param {Subject} subject */
function setShape({ inspector, value, label }) {
  const size = setSize(value);
  /** @param {number} level */
  const entries = (level) => {
    const items = Set.prototype.values.call(value);
    return limited(inspector, size, () => inspector.nested(items.next().value, level));
  };
  return braced(label('Set', `(${size})`), size > 0 ? entries : undefined);
}

/** @param {Inspector} inspector @param {unknown[]} pair @param {number} level */
const mapEntry = (inspector, [key, item], level) =>
  `${inspector.nested(key, level)} => ${inspector.nested(item, level)}`;

/** @param {Subject} subject */
function mapShape({ inspector, value, label }) {
  const size = mapSize(value);
  /** @param {number} level */
  const entries = (level) => {
    const pairs = Map.prototype.entries.call(value);
    return limited(inspector, size, () => mapEntry(inspector, /** @type {any} */ (pairs.next().value), level));
  };
  return braced(label('Map', `(${size})`), size > 0 ? entries : undefined);
}

/** @param {Subject} subject */
function iteratorShape({ inspector, value, tag }) {
  const [items, paired] = $previewEntries(value);
  const kind = $collectionIteratorKind(value);
  const name = `[${kind} ${paired ? 'Entries' : 'Iterator'}]`;
  return braced(tag === '' || tag === `${kind} Iterator` ? name : `[${tag}] ${name}`, (level) =>
    paired
      ? limited(inspector, items.length / 2, (i) => inspector.nested(items.slice(2 * i, 2 * i + 2), level - 1))
      : limited(inspector, items.length, (i) => inspector.nested(items[i], level)),
  );
}

/** @param {Subject} subject */
function weakCollectionShape({ inspector, value, label }) {
  return braced(label($classOf(value)), (level) => {
    if (!inspector.options.showHidden) return [inspector.options.stylize('<items unknown>', 'special')];
    const [items, paired] = $previewEntries(value);
    const entries = paired
      ? limited(inspector, items.length / 2, (i) => mapEntry(inspector, items.slice(2 * i, 2 * i + 2), level))
      : limited(inspector, items.length, (i) => inspector.nested(items[i], level));
    return entries.sort();
  });
}

/** @param {Subject} subject */
function promiseShape({ inspector, value, label }) {
  const { stylize } = inspector.options;
  return braced(label('Promise'), (level) => {
    if (value.$promiseState === 0) return [stylize('<pending>', 'special')];
    const text = inspector.nested(value.$promiseValue, level);
    return [value.$promiseState === 1 ? text : `${stylize('<rejected>', 'special')} ${text}`];
  });
}

/** @param {Subject} subject */
function functionShape({ value, className, tag, inspector }) {
  const kind = $functionKindOf(value);
  const tagged = tag === '' ? '' : ` [${tag}]`;
  if (kind === 'Class') {
    const name = (Object.hasOwn(value, 'name') && value.name) || '(anonymous)';
    const ofClass = className === 'Function' || className === null ? '' : ` [${className}]`;
    const parent = className === null ? '[null prototype]' : Object.getPrototypeOf(value).name;
    return headed(`[class ${String(name)}${ofClass}${tagged}${parent ? ` extends ${parent}` : ''}]`, 'special');
  }
  const { name } = value;
  const named = name === '' ? ' (anonymous)' : `: ${typeof name === 'string' ? name : inspector.nested(name, 0)}`;
  const ofClass = className === kind || className === null ? '' : ` ${className}`;
  return headed(`[${kind}${className === null ? ' (null prototype)' : ''}${named}]${ofClass}${tagged}`, 'special');
}

/** A date or a regexp. @param {Subject} subject @param {string} type @param {string} text */
function literalShape({ label }, type, text) {
  return headed(label(type) === type ? text : `${label(type)} ${text}`, type.toLowerCase());
}

/** @param {Subject} subject */
function wrapperShape({ inspector, value, className, tag, keys }) {
  const type = $classOf(value).slice(0, -'Wrapper'.length);
  const primitive = primitiveOf(value);
  if (typeof primitive === 'string') keys.splice(0, primitive.length);
  const plain = /** @type {any} */ ({ ...inspector, options: { ...inspector.options, stylize: stylizeNoColor } });
  const ofClass = className === type ? '' : ` (${className ?? 'null prototype'})`;
  return headed(`[${type}${ofClass}: ${primitiveText(plain, primitive)}]${tag && ` [${tag}]`}`, type.toLowerCase());
}

/** By $classOf. @type {Record<string, (subject: Subject) => Shape>} */
const SHAPES = {
  Array: arrayShape,
  TypedArray: typedArrayShape,
  Set: setShape,
  Map: mapShape,

  WeakSet: weakCollectionShape,
  WeakMap: weakCollectionShape,
  Function: functionShape,
  ArrayBuffer: arrayBufferShape,
  SharedArrayBuffer: arrayBufferShape,
  Arguments: () => ({ head: '', open: '[Arguments] {', close: '}' }),
  MappedArguments: (subject) => SHAPES.Arguments(subject),
  Error: (subject) => headed(errorHead(subject)),
  RegExp: (subject) =>
    literalShape(
      subject,
      'RegExp',
      `${subject.className ? RegExp.prototype.toString.call(subject.value) : new RegExp(subject.value)}`,
    ),
  Date(subject) {
    const date = new Date(primitiveOf(subject.value));
    return literalShape(subject, 'Date', date.toJSON() ?? 'Invalid Date');
  },
  DataView: (subject) =>
    braced(subject.label('DataView'), (level) => hiddenEntries(subject, ['byteLength', 'byteOffset', 'buffer'], level)),
  ModuleNamespace: () => braced('[Module: null prototype]', () => []),
  NumberWrapper: wrapperShape,
  StringWrapper: wrapperShape,
  BooleanWrapper: wrapperShape,
  BigIntWrapper: wrapperShape,
  SymbolWrapper: wrapperShape,
};

/** @param {Subject} subject @returns {Shape} */
function shapeOf(subject) {
  const { value, className, tag, label } = subject;
  const special = SHAPES[$classOf(value)];
  if (special !== undefined) return special(subject);
  if ($collectionIteratorKind(value) !== undefined) return iteratorShape(subject);
  if (className === 'Object') return braced(tag === '' ? '' : label('Object'));
  if (value instanceof Error) return SHAPES.Error(subject);
  return $isPromise(value) ? promiseShape(subject) : braced(label('Object'));
}

module.exports = { shapeOf };
