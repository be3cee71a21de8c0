// Reads what an object holds inside, whatever its prototype and its own properties say.
'use strict';

/** @param {object} prototype @param {PropertyKey} key @returns {(object: unknown) => any} */
function getterOf(prototype, key) {
  const getter = Object.getOwnPropertyDescriptor(prototype, key)?.get;
  return (object) => $call(getter, object);
}

const TypedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);

/** By $classOf. @type {Record<string, Function>} */
const UNWRAPPERS = {
  __proto__: null,
  Date: Date.prototype.getTime,
  NumberWrapper: Number.prototype.valueOf,
  StringWrapper: String.prototype.valueOf,
  BooleanWrapper: Boolean.prototype.valueOf,
  BigIntWrapper: BigInt.prototype.valueOf,
  SymbolWrapper: Symbol.prototype.valueOf,
};

/** Of a wrapper, or the time of a date; undefined for any other object. @param {object} object @returns {any} */
function primitiveOf(object) {
  const unwrap = UNWRAPPERS[$classOf(object)];
  return unwrap && $call(unwrap, object);
}

/** Whether $classOf calls it plain, though it has state that cannot be copied. @param {any} object */
const isOpaque = (object) =>
  $isPromise(object) ||
  $collectionIteratorKind(object) !== undefined ||
  (object.$generatorFrame ??
    object.$asyncGenerator ??
    object.$nextIndex ??
    object.$helperStep ??
    object.$iteratingRegExp ??
    object.$weakTarget ??
    object.$registrations ??
    object.$intlService ??
    object.$wasmExports ??
    object.$wasmTable ??
    object.$wasmGlobal ??
    object.$wasmTag ??
    object.$wasmException ??
    object.$localeTag) !== undefined;

module.exports = {
  isOpaque,
  mapSize: getterOf(Map.prototype, 'size'),
  primitiveOf,
  setSize: getterOf(Set.prototype, 'size'),
  typedArrayLength: getterOf(TypedArrayPrototype, 'length'),
  /** Undefined for what is no typed array. */
  typedArrayName: getterOf(TypedArrayPrototype, Symbol.toStringTag),
};
