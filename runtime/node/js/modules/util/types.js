// util.types: what a value really is, whatever its prototype and tag say.
'use strict';

const TypedArrayPrototype = Object.getPrototypeOf(Uint8Array.prototype);
const typedArrayTag = /** @type {Function} */ (
  Object.getOwnPropertyDescriptor(TypedArrayPrototype, Symbol.toStringTag)?.get
);

/** @typedef {(value: any) => boolean} Predicate */

/** @param {...string} names @returns {Predicate} */
const hasClass =
  (...names) =>
  (value) =>
    names.includes($classOf(value));

/** @param {string} name @returns {Predicate} */
const hasElements = (name) => (value) => $call(typedArrayTag, value) === name;

/** @type {Record<string, Predicate>} */
const types = {
  isArgumentsObject: hasClass('Arguments', 'MappedArguments'),
  isArrayBuffer: hasClass('ArrayBuffer'),
  isAsyncFunction: (value) => $functionKindOf(value).startsWith('Async'),
  isBigIntObject: hasClass('BigIntWrapper'),
  isBooleanObject: hasClass('BooleanWrapper'),
  isDate: hasClass('Date'),
  // Only native add-ons make these, and jsrun loads none.
  isExternal: () => false,
  isGeneratorFunction: (value) => $functionKindOf(value).endsWith('GeneratorFunction'),
  isGeneratorObject: (value) => $isObject(value) && value.$generatorState !== undefined,
  isMap: hasClass('Map'),
  isMapIterator: hasClass('MapIterator'),
  isModuleNamespaceObject: hasClass('ModuleNamespace'),
  isNativeError: (value) => $classOf(value) === 'Error' || ($isObject(value) && value.$domException !== undefined),
  isNumberObject: hasClass('NumberWrapper'),
  isPromise: (value) => $isPromise(value),
  isProxy: hasClass('Proxy'),
  isRegExp: hasClass('RegExp'),
  isSet: hasClass('Set'),
  isSetIterator: hasClass('SetIterator'),
  isSharedArrayBuffer: hasClass('SharedArrayBuffer'),
  isStringObject: hasClass('StringWrapper'),
  isSymbolObject: hasClass('SymbolWrapper'),
  isWeakMap: hasClass('WeakMap'),
  isWeakSet: hasClass('WeakSet'),
  isAnyArrayBuffer: hasClass('ArrayBuffer', 'SharedArrayBuffer'),
  isBoxedPrimitive: hasClass('BigIntWrapper', 'BooleanWrapper', 'NumberWrapper', 'StringWrapper', 'SymbolWrapper'),
  isArrayBufferView: ArrayBuffer.isView,
  isDataView: hasClass('DataView'),
  isTypedArray: hasClass('TypedArray'),
  isKeyObject: (value) => $isObject(value) && value.$keyObject !== undefined,
  isCryptoKey: (value) => $isObject(value) && value.$cryptoKey !== undefined,
};
const ELEMENTS = 'Uint8 Uint8Clamped Uint16 Uint32 Int8 Int16 Int32 Float16 Float32 Float64 BigInt64 BigUint64';
for (const element of ELEMENTS.split(' ')) types[`is${element}Array`] = hasElements(`${element}Array`);

module.exports = types;
