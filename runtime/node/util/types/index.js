// util.types: what a value really is, whatever its prototype and tag say.
'use strict';

const { typedArrayName } = require('internal/base/slots');

/** @typedef {(value: any) => boolean} Predicate */

/** @param {...string} names @returns {Predicate} */
const hasClass =
  (...names) =>
  (value) =>
    names.includes($classOf(value));

/** @param {string} name @returns {Predicate} */
const hasElements = (name) => (value) => typedArrayName(value) === name;

module.exports = {
  isArgumentsObject: hasClass('Arguments', 'MappedArguments'),
  isArrayBuffer: hasClass('ArrayBuffer'),
  isAsyncFunction: (/** @type {any} */ value) => $functionKindOf(value).startsWith('Async'),
  isBigIntObject: hasClass('BigIntWrapper'),
  isBooleanObject: hasClass('BooleanWrapper'),
  isDate: hasClass('Date'),
  // Only native add-ons make these, and jsrun loads none.
  isExternal: (/** @type {any} */ value) => $isObject(value) && value.$external !== undefined,
  isGeneratorFunction: (/** @type {any} */ value) => $functionKindOf(value).endsWith('GeneratorFunction'),
  isGeneratorObject: (/** @type {any} */ value) =>
    $isObject(value) && (value.$generatorFrame ?? value.$asyncGenerator) !== undefined,
  isMap: hasClass('Map'),
  isMapIterator: (/** @type {unknown} */ value) => $collectionIteratorKind(value) === 'Map',
  isModuleNamespaceObject: hasClass('ModuleNamespace'),
  isNativeError: (/** @type {any} */ value) =>
    $classOf(value) === 'Error' || ($isObject(value) && value.$domException !== undefined),
  isNumberObject: hasClass('NumberWrapper'),
  isPromise: (/** @type {any} */ value) => $isPromise(value),
  /** @param {any} value */
  isProxy: (value) => $classOf(value) === 'Proxy' && value.$plainValue === undefined,
  isRegExp: hasClass('RegExp'),
  isSet: hasClass('Set'),
  isSetIterator: (/** @type {unknown} */ value) => $collectionIteratorKind(value) === 'Set',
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
  isKeyObject: (/** @type {any} */ value) => $isObject(value) && value.$keyObject !== undefined,
  isCryptoKey: (/** @type {any} */ value) => $isObject(value) && value.$cryptoKey !== undefined,
  isUint8Array: hasElements('Uint8Array'),
  isUint8ClampedArray: hasElements('Uint8ClampedArray'),
  isUint16Array: hasElements('Uint16Array'),
  isUint32Array: hasElements('Uint32Array'),
  isInt8Array: hasElements('Int8Array'),
  isInt16Array: hasElements('Int16Array'),
  isInt32Array: hasElements('Int32Array'),
  isFloat16Array: hasElements('Float16Array'),
  isFloat32Array: hasElements('Float32Array'),
  isFloat64Array: hasElements('Float64Array'),
  isBigInt64Array: hasElements('BigInt64Array'),
  isBigUint64Array: hasElements('BigUint64Array'),
};
