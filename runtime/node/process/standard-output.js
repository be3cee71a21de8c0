// process.stdout and process.stderr. Holding one is no look: it finds out whether it is a terminal
// only when it is asked for something that only terminals have.
'use strict';

const { process } = require('internal/process/object');
const { SyncWriteStream } = require('internal/process/sync-write-stream');
const { WriteStream } = require('tty');

/** @param {any} stream */
function decideKind(stream) {
  const isTerminal = $system.isTerminal(stream.fd);
  Object.setPrototypeOf(stream, isTerminal ? WriteStream.prototype : SyncWriteStream.prototype);
  if (!isTerminal) return;
  stream._refreshSize();
  process.on('SIGWINCH', () => stream._refreshSize());
}

const undecided = Object.create(SyncWriteStream.prototype);
for (const name of [...Object.keys(WriteStream.prototype), 'columns', 'rows']) {
  Object.defineProperty(undecided, name, {
    get() {
      if (this === undecided) return undefined;
      return Reflect.get(decided(this), name, this);
    },
    set(value) {
      decided(this);
      $defineField(this, name, value);
    },
  });
}

/** The stream that an object is or inherits from. @param {any} object */
function decided(object) {
  let stream = object;
  while (Object.getPrototypeOf(stream) !== undecided) stream = Object.getPrototypeOf(stream);
  decideKind(stream);
  return stream;
}

/** The descriptor stays open, and the stream usable. @this {any} @param {unknown} error @param {Function} callback */
function survive(error, callback) {
  callback(error);
  this._undestroy();
}

/** @param {number} descriptor */
function openStandardOutput(descriptor) {
  const stream = new /** @type {any} */ (SyncWriteStream)(descriptor);
  stream._isStdio = true;
  stream._destroy = survive;
  return Object.setPrototypeOf(stream, undecided);
}

module.exports = { openStandardOutput };
