// process.stdout and process.stderr. Holding or writing one costs no more than a file would: it becomes a terminal or a
// socket, which takes a look, only when it is asked for something that only those have.
'use strict';

const { errnoError, errnoOf } = require('internal/base/system-errors');
const { Socket } = require('internal/net/socket');
const { process } = require('internal/process/object');
const { OutputHandle } = require('internal/process/output-handle');
const { SyncWriteStream, directMethods } = require('internal/process/sync-write-stream');
const { WriteStream } = require('tty');

const socketOutput = Object.assign(Object.create(Socket.prototype), directMethods);
const undecided = Object.create(SyncWriteStream.prototype);

/** @param {any} stream @param {object} prototype @param {'TCP' | 'PIPE' | 'TTY'} kind */
function becomeSocket(stream, prototype, kind) {
  const { _writableState: state } = stream;
  Object.setPrototypeOf(stream, prototype);
  $call(Socket, stream, { handle: new OutputHandle(kind, stream.fd), readable: false });
  stream._writableState = state;
  stream._type = kind === 'TTY' ? 'tty' : 'pipe';
}

/** @param {any} object The stream, or one that inherits from it. @param {boolean} evenIfNoTerminal */
function decide(object, evenIfNoTerminal) {
  let stream = object;
  while (Object.getPrototypeOf(stream) !== undecided) stream = Object.getPrototypeOf(stream);
  if ((stream.$isTerminal ??= $system.isTerminal(stream.fd))) {
    becomeSocket(stream, WriteStream.prototype, 'TTY');
    stream._refreshSize();
    process.on('SIGWINCH', () => stream._refreshSize());
  } else if (evenIfNoTerminal) {
    const kind = $system.descriptorType(stream.fd);
    if (kind === 'PIPE' || kind === 'TCP') becomeSocket(stream, socketOutput, kind);
    else Object.setPrototypeOf(stream, SyncWriteStream.prototype)._type = 'fs';
  } else {
    return undefined;
  }
  return stream;
}

/** @param {string[]} names @param {boolean} evenIfNoTerminal */
function decideAt(names, evenIfNoTerminal) {
  for (const name of names) {
    if (name in undecided) continue;
    Object.defineProperty(undecided, name, {
      get() {
        const stream = this === undecided ? undefined : decide(this, evenIfNoTerminal);
        return stream && Reflect.get(stream, name, this);
      },
      set(value) {
        decide(this, evenIfNoTerminal);
        $defineField(this, name, value);
      },
    });
  }
}
decideAt([...Object.keys(WriteStream.prototype), 'columns', 'rows'], false);
decideAt([...Object.keys(Socket.prototype), '_handle', '_type'], true);

Object.defineProperty(WriteStream, Symbol.hasInstance, {
  /** @this {Function} @param {unknown} value */
  value(value) {
    if (Object.prototype.isPrototypeOf.call(undecided, value)) decide(value, false);
    return Object.prototype.isPrototypeOf.call(this.prototype, value);
  },
});

/** The descriptor stays open, and the stream usable. @this {any} @param {unknown} error @param {Function} callback */
function survive(error, callback) {
  callback(error);
  this._undestroy();
}

/** @param {unknown} _chunk @param {string} _encoding @param {Function} callback */
const refuse = (_chunk, _encoding, callback) => callback(errnoError(errnoOf('EPIPE'), 'write'));

/** A file or a terminal takes more after `end`, and a pipe does not. @this {any} @param {Function} callback */
function shutDown(callback) {
  const kind = $system.descriptorType(this.fd);
  if (kind === 'PIPE' || kind === 'TCP') {
    $system.endWriting(this.fd);
    this._write = refuse;
  }
  callback();
}

/** @param {number} descriptor */
function openStandardOutput(descriptor) {
  const stream = Reflect.construct(SyncWriteStream, [descriptor]);
  stream._isStdio = true;
  stream._destroy = survive;
  stream._final = shutDown;
  return Object.setPrototypeOf(stream, undecided);
}

module.exports = { openStandardOutput };
