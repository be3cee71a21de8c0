// Structured cloning: transfer lists, and the objects that message.h leaves to JavaScript.
//
// An object of the host has a slot `$clone` or `$transfer`: a function that gives [module, function, data]. That
// function of that built-in module makes the object again from a clone of the data. `$transfer` may add a fourth item,
// which lists what is to be transferred with the data.
'use strict';

const { defineHidden } = require('internal/base/define');
const { codedError, invalidArgType } = require('internal/base/errors');
const { isOpaque, primitiveOf } = require('internal/base/slots');

/** @typedef {[kind: string, data: unknown, contents?: unknown]} Description */

/** @type {Record<string, ErrorConstructor>} */
const ERRORS = { __proto__: null, EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError };
const NOTHING = Object.freeze([]);

/** @param {string} message @returns {Error} */
const cloneError = (message) => new (require('internal/web/dom-exception'))(message, 'DataCloneError');

/** Of the message being written. @type {Map<object, Description> | undefined} */
let transferred;
/** Of the message last read. @type {object[]} */
let arrivedPorts = [];

/** @param {any} value */
function refusal(value) {
  if ($classOf(value) === 'ArrayBuffer') return cloneError('An ArrayBuffer is detached and could not be cloned.');
  return cloneError(`${$describe(value)} could not be cloned.`);
}

/** @param {[string, string, unknown]} parts @returns {Description} */
const describeHost = ({ 0: module, 1: maker, 2: data }) => [`${module} ${maker}`, data];

/** @param {any} error @returns {Description} */
function describeError(error) {
  const message = Object.getOwnPropertyDescriptor(error, 'message');
  const cause = Object.getOwnPropertyDescriptor(error, 'cause');
  const { name, stack } = error;
  const data = [`${name}`, message && 'value' in message ? `${message.value}` : undefined, typeof stack === 'string' ? stack : undefined];
  return ['Error', data, cause && 'value' in cause ? [cause.value] : undefined];
}

/** Undefined for an object that is only its properties. @param {any} value @returns {Description | undefined} */
function describe(value) {
  const moved = transferred?.get(value);
  if (moved !== undefined) return moved;
  if (value.$uncloneable) throw cloneError('Cannot clone object of unsupported type.');
  if (value.$clone) return describeHost(value.$clone());
  if (value.$wasmModule || value.$wasmMemory) return describeHost(require('internal/worker_threads/wasm').describe(value, refusal));
  if (value.$blobBytes) return ['Blob', [value.$blobBytes, value.type, value.name, value.lastModified]];
  if (value.$domException) return ['DOMException', [value.message, value.name, value.stack]];
  if (value.$port || value.$transfer || value.$webStream) {
    throw cloneError('Object that needs transfer was found in message but not listed in transferList');
  }
  if (value.$url || value.$pairs || value.$external !== undefined) throw cloneError('Cannot clone object of unsupported type.');
  const kind = $classOf(value);
  switch (kind) {
    case 'Plain':
      if (!isOpaque(value)) return undefined;
      break;
    case 'Map':
      return [kind, undefined, [...Map.prototype.entries.call(value)].flat()];
    case 'Set':
      return [kind, undefined, [...Set.prototype.values.call(value)]];
    case 'Date':
      return [kind, primitiveOf(value)];
    case 'RegExp':
      return [kind, [value.source, value.flags]];
    case 'Error':
      return describeError(value);
    case 'DataView':
      if ($viewParts(value) === undefined) throw refusal(value.buffer.detached ? value.buffer : value);
      return [kind, $viewParts(value)];
    case 'BooleanWrapper':
    case 'NumberWrapper':
    case 'StringWrapper':
    case 'BigIntWrapper':
      return ['Wrapper', primitiveOf(value)];
  }
  if (value.$plainValue) {
    // A copy, since it may be the value itself, which is still being written.
    const plain = value.$plainValue() ?? value;
    return ['Plain', Array.isArray(plain) ? [...plain] : { ...plain }];
  }
  throw refusal(value);
}

/** @param {Error} error @param {string | undefined} stack */
const withStack = (error, stack) => Object.assign(error, { stack });

/** @type {Record<string, (data: any) => unknown>} */
const MAKERS = {
  __proto__: null,
  Blob([bytes, type, name, lastModified]) {
    const { Blob, File } = require('internal/web/blob');
    return name === undefined ? new Blob([bytes], { type }) : new File([bytes], name, { type, lastModified });
  },
  DataView: ([buffer, offset, length]) => new DataView(buffer, offset, length),
  Date: (time) => new Date(time),
  DOMException: ([message, name, stack]) => withStack(new (require('internal/web/dom-exception'))(message, name), stack),
  Error: ([name, message, stack]) => withStack(new (ERRORS[name] ?? Error)(message), stack),
  Map: () => new Map(),
  Plain: (value) => value,
  Port: (index) => arrivedPorts[index],
  RegExp: ([source, flags]) => new RegExp(source, flags),
  Set: () => new Set(),
  Wrapper: (primitive) => Object(primitive),
};

/** @type {CloneHooks} */
const hooks = {
  describe,
  refusal,
  revive(kind, data) {
    if (kind in MAKERS) return MAKERS[kind](data);
    const [module, maker] = kind.split(' ');
    return require(module)[maker](data);
  },
  fill(kind, made, contents) {
    if (kind === 'Error') defineHidden(made, 'cause', contents[0]);
    else if (kind === 'Set') for (let i = 0; i < contents.length; i++) made.add(contents[i]);
    else for (let i = 0; i < contents.length; i += 2) made.set(contents[i], contents[i + 1]);
  },
  idsOf(ports) {
    ports.forEach(requireOpen);
    return ports.map((port) => port.$port.watcher.id);
  },
  adoptPorts(ids) {
    arrivedPorts = ids.map((id) => require('internal/worker_threads/message-port').createPort(id));
  },
};

/** @param {any} port */
function requireOpen(port) {
  if (port.$port.isClosing) throw cloneError('MessagePort in transfer list is already detached');
}

/** What is to move with a message. */
class Transfer {
  /** @type {unknown[]} */
  buffers = [];
  /** @type {any[]} */
  ports = [];
  /** @type {Map<object, Description>} */
  descriptions = new Map();
  #seen = new Set();

  /** @param {Iterable<any>} items @param {object | undefined} sender */
  constructor(items, sender) {
    const hosts = [];
    for (const item of items) {
      this.#check(item, sender);
      if ($classOf(item) === 'ArrayBuffer') this.buffers.push(item);
      else if (item.$port) this.#addPort(item);
      else hosts.push(item);
    }
    for (const host of hosts) {
      const parts = host.$transfer ? host.$transfer() : require('internal/worker_threads/stream-transfer').send(host);
      this.descriptions.set(host, describeHost(parts));
      for (const item of parts[3] ?? NOTHING) {
        if (item.$port) this.#addPort(item);
        else this.buffers.push(item);
      }
    }
  }

  /** @param {any} port */
  #addPort(port) {
    this.descriptions.set(port, ['Port', this.ports.push(port) - 1]);
  }

  /** @param {any} item @param {object | undefined} sender */
  #check(item, sender) {
    const isBuffer = $classOf(item) === 'ArrayBuffer';
    if (item?.$untransferable || (isBuffer && $isPinnedBuffer(item))) throw cloneError('Cannot transfer object of unsupported type.');
    if (!isBuffer && !item?.$port?.isMovable && !item?.$transfer && !isTransferableStream(item)) {
      throw cloneError('Found invalid object in transferList');
    }
    if (item === sender) throw cloneError('Transfer list contains source port');
    if (this.#seen.has(item)) throw cloneError(`Transfer list contains duplicate ${item.constructor.name}`);
    if (isBuffer && item.detached) throw refusal(item);
    if (item.$port) requireOpen(item);
    this.#seen.add(item);
  }
}

/** @param {any} item */
const isTransferableStream = (item) => (item?.$webStream ?? item?.readable?.$webStream) !== undefined;

/**
 * @template T
 * @param {Iterable<unknown> | undefined} items To transfer.
 * @param {object | undefined} sender
 * @param {(buffers: any, ports: any) => T} write
 */
function writeWith(items, sender, write) {
  const outer = transferred;
  const transfer = items === undefined ? undefined : new Transfer(items, sender);
  transferred = transfer?.descriptions;
  try {
    const result = write(transfer?.buffers ?? NOTHING, transfer?.ports ?? NOTHING);
    for (const port of transfer?.ports ?? NOTHING) port.$port.closeNow();
    return result;
  } finally {
    transferred = outer;
  }
}

/** The ports that came with the message just read. */
function takeArrivedPorts() {
  const ports = arrivedPorts;
  if (ports.length > 0) arrivedPorts = [];
  return ports;
}

/** @param {...any} args The value, and options. */
function structuredClone(...args) {
  if (args.length === 0) throw codedError(TypeError, 'ERR_MISSING_ARGS', 'The "The value argument must be specified" argument must be specified');
  const options = args[1];
  if (options !== undefined && options !== null && !$isObject(options)) throw invalidArgType('options', 'object', options);
  const transfer = options?.transfer;
  if (transfer !== undefined && !($isObject(transfer) && Symbol.iterator in transfer)) {
    throw invalidArgType('options.transfer', 'Iterable', transfer);
  }
  const copy = writeWith(transfer, undefined, (buffers, ports) => $system.cloneValue(args[0], buffers, ports, hooks));
  takeArrivedPorts();
  return copy;
}

module.exports = { cloneError, hooks, structuredClone, takeArrivedPorts, writeWith };
