// The WebAssembly object, its errors, and what its classes have in common. The natives are opened on first use.

const { defineProperty, getOwnPropertyDescriptor, getOwnPropertyNames, setPrototypeOf } = Object;
const { trunc } = Math;

const namespace = {};
$defineMethods($global, { WebAssembly: namespace });
$defineTag(namespace, 'WebAssembly');

/** @type {WasmNatives | undefined} */
let opened;
const natives = () => (opened ??= $nativeLibrary('wasm'));

$attachWasm = () => natives().attach();

/**
 * @param {any} target
 * @param {string[]} hidden
 */
const makeEnumerable = (target, hidden) => {
  for (const name of getOwnPropertyNames(target)) {
    if (!hidden.includes(name)) defineProperty(target, name, { ...getOwnPropertyDescriptor(target, name), enumerable: true });
  }
};

/** @param {any} constructor A class that extends null. */
const defineInterface = (constructor) => {
  const { name, prototype } = constructor;
  setPrototypeOf(prototype, $ObjectPrototype);
  makeEnumerable(constructor, ['length', 'name', 'prototype']);
  makeEnumerable(prototype, ['constructor']);
  $defineTag(prototype, `WebAssembly.${name}`);
  $defineInternal(`$Wasm${name}Prototype`, prototype);
  $defineMethods(namespace, { [name]: constructor });
};

/** @param {string} name */
const defineError = (name) => {
  const { [name]: constructor } = {
    /** @type {(message?: any, options?: any) => Error} */
    [name]: function (message, options = undefined) {
      return $construct($Error, [message, options], new.target ?? constructor);
    },
  };
  $inherit(constructor, $Error);
  defineProperty(constructor, 'prototype', { writable: false });
  $defineMethods(constructor.prototype, { name, message: '' });
  $defineInternal(`$Wasm${name}Prototype`, constructor.prototype);
  $defineMethods(namespace, { [name]: constructor });
};

/**
 * @template T
 * @param {T | undefined} record
 * @param {string} caller
 * @param {string} name
 * @returns {T}
 */
const branded = (record, caller, name) => {
  if (record === undefined) throw $typeError('WebAssembly.%: Receiver is not a WebAssembly.%', caller, name);
  return record;
};

/**
 * Web IDL's [EnforceRange] unsigned long.
 * @param {any} value
 * @param {string} caller
 * @param {string} what
 */
const toUnsigned = (value, caller, what) => {
  const number = trunc($toNumber(value));
  if (number >= 0 && number < 2 ** 32) return number + 0;
  throw $typeError('WebAssembly.%: % must be convertible to a valid, non-negative 32-bit number', caller, what);
};

/**
 * @param {any} descriptor
 * @param {string} caller
 */
const requireDescriptor = (descriptor, caller) => {
  if (!$isObject(descriptor)) throw $typeError('WebAssembly.%: Argument 0 must be a descriptor object', caller);
};

/**
 * @param {any} name
 * @param {string} caller
 * @param {boolean} mayBeNumber
 */
const toTypeName = (name, caller, mayBeNumber = true) => {
  const text = $toString(name);
  const isNumber = text === 'i32' || text === 'i64' || text === 'f32' || text === 'f64';
  if (text === 'anyfunc' || text === 'externref' || (isNumber && mayBeNumber)) return text;
  throw $typeError("WebAssembly.%: '%' is not a WebAssembly % type", caller, text, mayBeNumber ? 'value' : 'reference');
};

$wasmBase = { namespace, natives, defineInterface, defineError, branded, toUnsigned, requireDescriptor, toTypeName };
