// structuredClone.
'use strict';

const { defineHidden } = require('internal/base/define');
const { missingArgs } = require('internal/base/errors');
const { VIEWS_BY_NAME } = require('internal/v8/serialization/format');
const { isOpaque, primitiveOf, typedArrayName } = require('internal/base/slots');
const DOMException = require('internal/web/dom-exception');

/** @type {Record<string, any>} */
const ERRORS = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };

/** @param {string} message */
const cloneError = (message) => new DOMException(message, 'DataCloneError');

/** @param {any} value */
const uncloneable = (value) =>
  cloneError(
    `${typeof value === 'object' ? `#<${value.constructor?.name ?? 'Object'}>` : String(value)} could not be cloned.`,
  );

/** @param {any} source */
function copyArrayBuffer(source) {
  if (source.detached) throw cloneError('An ArrayBuffer is detached and could not be cloned.');
  const copy = new ArrayBuffer(
    source.byteLength,
    source.resizable ? { maxByteLength: source.maxByteLength } : undefined,
  );
  new Uint8Array(copy).set(new Uint8Array(source));
  return copy;
}

class Cloner {
  /** @type {Map<object, object>} */
  copies = new Map();

  /** @param {any} value @returns {any} */
  clone(value) {
    if (typeof value === 'symbol' || typeof value === 'function') throw uncloneable(value);
    if (typeof value !== 'object' || value === null) return value;
    let copy = this.copies.get(value);
    if (copy === undefined) {
      const source = value.$plainValue?.() ?? value;
      copy = this.#create(source);
      this.copies.set(value, copy);
      this.#fill(source, copy);
    }
    return copy;
  }

  /** @param {any} value @returns {object} */
  #create(value) {
    if (value.$domException) return new DOMException(value.message, value.name);
    if (value.$blobBytes) return require('internal/web/blob').copyBlob(value);
    if (value.$keyObject) return require('internal/crypto/keys').createSecretKey(value.$keyObject);
    if (value.$port || value.$webStream)
      throw cloneError('Object that needs transfer was found in message but not listed in transferList');
    if (value.$url || value.$pairs || value.$uncloneable) throw cloneError('Cannot clone object of unsupported type.');
    const kind = $classOf(value);
    switch (kind) {
      case 'Plain':
        if (isOpaque(value)) break;
        return {};
      case 'Array':
        return new Array(value.length);
      case 'Map':
        return new Map();
      case 'Set':
        return new Set();
      case 'Date':
        return new Date(primitiveOf(value));
      case 'RegExp':
        return new RegExp(value.source, value.flags);
      case 'Error':
        return new (ERRORS[value.name] ?? Error)(Object.hasOwn(value, 'message') ? value.message : undefined);
      case 'ArrayBuffer':
        return copyArrayBuffer(value);
      case 'SharedArrayBuffer':
        return value;
      case 'DataView':
      case 'TypedArray':
        return this.#createView(value);
      case 'BooleanWrapper':
      case 'NumberWrapper':
      case 'StringWrapper':
      case 'BigIntWrapper':
        return Object(primitiveOf(value));
    }
    throw uncloneable(value);
  }

  /** @param {ArrayBufferView} view */
  #createView(view) {
    const parts = $viewParts(view);
    // A detached buffer has a message of its own.
    const buffer = this.clone(parts?.[0] ?? view.buffer);
    if (parts === undefined) throw uncloneable(view);
    return new VIEWS_BY_NAME[typedArrayName(view) ?? 'DataView'](buffer, parts[1], parts[2]);
  }

  /** @param {any} value @param {any} copy */
  #fill(value, copy) {
    const kind = $classOf(value);
    if (kind === 'Map') {
      for (const [key, item] of [...Map.prototype.entries.call(value)]) copy.set(this.clone(key), this.clone(item));
    } else if (kind === 'Set') {
      for (const item of [...Set.prototype.values.call(value)]) copy.add(this.clone(item));
    } else if (kind === 'Error') {
      copy.stack = value.stack;
      if (Object.hasOwn(value, 'cause')) defineHidden(copy, 'cause', this.clone(value.cause));
    } else if (kind === 'Array' || kind === 'Plain') {
      // A getter may delete a later property.
      for (const key of Object.keys(value))
        if (Object.hasOwn(value, key)) $defineField(copy, key, this.clone(value[key]));
    }
  }
}

/**
 * With one thread, a transferred port or stream stays the object that it is.
 * @param {unknown} value
 * @param {Iterable<any>} transfer
 */
function cloneWithTransfer(value, transfer) {
  const cloner = new Cloner();
  const buffers = [];
  for (const item of transfer) {
    const isBuffer = $classOf(item) === 'ArrayBuffer';
    if (!isBuffer && !item?.$port && !item?.$webStream && !item?.$abort)
      throw cloneError('Found invalid object in transferList.');
    if (item.$untransferable) throw cloneError('Cannot transfer object of unsupported type.');
    if (cloner.copies.has(item)) throw cloneError(`Transfer list contains duplicate ${item.constructor.name}`);
    cloner.copies.set(item, isBuffer ? copyArrayBuffer(item) : item);
    if (isBuffer) buffers.push(item);
  }
  const copy = cloner.clone(value);
  for (const buffer of buffers) buffer.transfer(0);
  return copy;
}

/** @param {...any} args The value, and options. */
function structuredClone(...args) {
  if (args.length === 0) throw missingArgs('value');
  return cloneWithTransfer(args[0], args[1]?.transfer ?? []);
}

module.exports = { cloneWithTransfer, structuredClone };
