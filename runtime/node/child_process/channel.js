// The message channel between a parent and a forked child.
'use strict';

const { Buffer } = require('buffer');
const EventEmitter = require('events');
const { codedError, invalidArgType, missingArgs } = require('internal/base/errors');
const { validateObject } = require('internal/base/validators');
const { UTF8 } = require('internal/buffer/encodings');
const { nextTick } = require('internal/loop/tasks');
const { StreamHandle } = require('internal/net/stream-handle');

/** @typedef {(error?: Error | null) => void} Done */

/** With this much unwritten, `send` asks its caller to slow down. */
const FULL_QUEUE_BYTES = 128 << 10;
const LENGTH_BYTES = 4;

/**
 * Node's two ways to frame messages. `frameSize` is that of the first frame, as far as the bytes tell.
 * @type {Record<string, {encode(message: unknown): any, decode(bytes: any): unknown, frameSize(bytes: any): number}>}
 */
const FRAMINGS = {
  json: {
    encode: (message) => `${JSON.stringify(message)}\n`,
    decode: (bytes) => JSON.parse(bytes.toString()),
    frameSize: (bytes) => bytes.indexOf('\n') + 1 || Infinity,
  },
  advanced: {
    encode(message) {
      const frame = Buffer.concat([Buffer.alloc(LENGTH_BYTES), require('v8').serialize(message)]);
      frame.writeUInt32BE(frame.length - LENGTH_BYTES);
      return frame;
    },
    decode: (bytes) => require('v8').deserialize(bytes.subarray(LENGTH_BYTES)),
    frameSize: (bytes) => (bytes.length < LENGTH_BYTES ? LENGTH_BYTES + 1 : LENGTH_BYTES + bytes.readUInt32BE()),
  },
};

/** Node's own messages, such as cluster's, are told by their `cmd`. @param {any} message */
const isInternal = (message) => typeof message?.cmd === 'string' && /^NODE_./.test(message.cmd);

/** The `channel` that programs see. */
class Control extends /** @type {any} */ (EventEmitter) {
  #handle;
  /** Once the program has called `ref` or `unref`, nothing else counts. */
  #isChosen = false;
  #holds = 0;
  #listeners = 0;

  /** @param {InstanceType<typeof StreamHandle>} handle */
  constructor(handle) {
    super();
    this.#handle = handle;
  }

  get fd() {
    return this.#handle.fd;
  }

  ref() {
    this.#isChosen = true;
    this.#handle.ref();
  }

  unref() {
    this.#isChosen = true;
    this.#handle.unref();
  }

  refCounted() {
    this.#holds++;
    this.#update();
  }

  unrefCounted() {
    this.#holds--;
    this.#update();
  }

  /** @param {Control} control @param {number} count */
  static setListeners(control, count) {
    control.#listeners = count;
    control.#update();
  }

  #update() {
    if (!this.#isChosen) this.#handle[this.#holds + this.#listeners > 0 ? 'ref' : 'unref']();
  }
}

/** Gives its owner, a ChildProcess or `process`, its `send`, `disconnect`, `connected` and `channel`. */
class Channel {
  #owner;
  #handle = new StreamHandle('IPC');
  #control = new Control(this.#handle);
  #framing;
  #whenClosed;
  /** The chunks of an unfinished frame are joined only when it may be whole. @type {Uint8Array[]} */
  #chunks = [];
  #missing = 1;
  /** Messages wait for a listener. @type {unknown[][]} */
  #unheard = [];
  #unfinishedWrites = 0;
  #isClosed = false;
  /** @type {any} */
  #courier;

  /** @param {any} owner @param {number} descriptor @param {() => void} [whenClosed] */
  constructor(owner, descriptor, serialization = 'json', whenClosed = undefined) {
    this.#owner = owner;
    this.#framing = FRAMINGS[serialization];
    this.#whenClosed = whenClosed;
    /** Those that came with messages, oldest first. @type {number[]} */
    this.descriptors = [];
    this.#handle.open(descriptor);
    this.#handle.onRead = (input, passed) => this.#receive(input, passed);
    this.#handle.readStart();
    owner.connected = true;
    owner.channel = this.#control;
    owner.send = (/** @type {unknown[]} */ ...args) => this.#send(args);
    owner.disconnect = () => this.#disconnect();
    owner.on('newListener', (/** @type {string} */ name) => {
      if (name === 'message' && this.#unheard.length > 0) nextTick(() => this.#emitUnheard());
    });
  }

  get #handles() {
    return (this.#courier ??= new (require('internal/child_process/handles').Courier)(this));
  }

  /** Each keeps the process alive. @param {number} count */
  setListeners(count) {
    Control.setListeners(this.#control, count);
  }

  /** @param {Uint8Array | Error | null} input @param {number} [descriptor] */
  #receive(input, descriptor) {
    if (!(input instanceof Uint8Array)) return this.#close();
    if (descriptor !== undefined) this.descriptors.push(descriptor);
    const { decode, frameSize } = this.#framing;
    this.#chunks.push(input);
    this.#missing -= input.length;
    if (this.#missing === Infinity ? frameSize(input) === Infinity : this.#missing > 0) return undefined;
    let bytes = this.#chunks.length === 1 ? input : Buffer.concat(this.#chunks);
    let size = frameSize(bytes);
    for (; size <= bytes.length; size = frameSize(bytes)) {
      nextTick((/** @type {Uint8Array} */ frame) => this.deliver(decode(frame)), bytes.subarray(0, size));
      bytes = bytes.subarray(size);
    }
    this.#chunks = bytes.length > 0 ? [bytes] : [];
    this.#missing = size - bytes.length;
    return undefined;
  }

  /** @param {unknown} message @param {unknown} [handle] */
  deliver(message, handle) {
    if (isInternal(message)) {
      if (/^NODE_(HANDLE|SOCKET_CLOSED)/.test(/** @type {any} */ (message).cmd)) this.#handles.receive(message);
      else this.#owner.emit('internalMessage', message, handle);
      return;
    }
    this.#unheard.push([message, handle]);
    this.#emitUnheard();
  }

  #emitUnheard() {
    while (this.#unheard.length > 0 && this.#owner.listenerCount('message') > 0) {
      this.#owner.emit('message', .../** @type {unknown[]} */ (this.#unheard.shift()));
    }
  }

  /** @param {unknown[]} args The message, then a handle, options and a callback, of which any last ones may be absent. */
  #send(args) {
    const at = args.findIndex((argument, index) => index > 0 && typeof argument === 'function');
    const callback = /** @type {Done | undefined} */ (args[at]);
    const [message, handle, options] = at < 0 ? args : args.slice(0, at);
    if (options !== undefined) validateObject(options, 'options');
    /** @type {Done} */
    const done = (error) => (callback === undefined ? error && this.#owner.emit('error', error) : callback(error ?? null));
    if (!this.#owner.connected) {
      nextTick(done, codedError(Error, 'ERR_IPC_CHANNEL_CLOSED', 'Channel closed'));
      return false;
    }
    if (message === undefined) throw missingArgs('message');
    if (!['string', 'object', 'number', 'boolean'].includes(typeof message)) {
      throw invalidArgType('message', ['string', 'object', 'number', 'boolean'], message);
    }
    if (!handle) return this.write(message, done);
    if ($isObject(handle)) return this.#handles.send(message, handle, options, done);
    throw codedError(TypeError, 'ERR_INVALID_HANDLE_TYPE', 'This handle type cannot be sent');
  }

  /** Tells whether there is room for more. @param {unknown} message @param {Done} done @param {number} [descriptor] */
  write(message, done, descriptor) {
    const parts = [this.#framing.encode(message), UTF8];
    /** @type {Done} */
    const written = (error) => {
      nextTick(done, error);
      if (--this.#unfinishedWrites === 0 && !this.#owner.connected) this.#close();
    };
    this.#unfinishedWrites++;
    this.#handle.write(parts, written, descriptor);
    return this.#handle.writeQueueSize < FULL_QUEUE_BYTES;
  }

  /** What has been sent still arrives. */
  #disconnect() {
    if (!this.#owner.connected) {
      this.#owner.emit('error', codedError(Error, 'ERR_IPC_DISCONNECTED', 'IPC channel is already disconnected'));
      return;
    }
    this.#owner.connected = false;
    this.#owner.channel = null;
    if (this.#unfinishedWrites === 0) nextTick(() => this.#close());
  }

  #close() {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.#owner.connected = false;
    this.#owner.channel = null;
    this.#handle.close();
    nextTick(() => {
      for (const descriptor of this.descriptors.splice(0)) $system.close(descriptor);
      this.#courier?.close();
      this.#owner.emit('disconnect');
      this.#whenClosed?.();
    });
  }
}

module.exports = { Channel };
