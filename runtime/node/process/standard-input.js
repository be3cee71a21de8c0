// process.stdin, of the class that suits a terminal, a pipe or a file.
'use strict';

const { fs: constants } = require('internal/constants/table');
const { Pipe } = require('internal/loop/pipe');

const { S_IFIFO, S_IFSOCK } = constants;

function openStandardInput() {
  const type = $system.fileType(0, true);
  const isTerminal = $system.isTerminal(0);
  if (!isTerminal && type !== S_IFIFO && type !== S_IFSOCK) {
    return new (require('internal/fs/streams').ReadStream)(null, { fd: 0, autoClose: false });
  }
  const stream = isTerminal ? new (require('tty').ReadStream)(0) : new Pipe(0, { writable: false });
  // A program that has paused its input is no longer kept alive by it.
  stream.on('pause', () => stream.unref());
  stream.on('resume', () => stream.ref());
  stream.on('newListener', (/** @type {string} */ name) => name === 'readable' && stream.ref());
  return stream;
}

module.exports = { openStandardInput };
