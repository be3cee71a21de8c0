// process.stdin, of the class that suits a terminal, a pipe or a file.
'use strict';

const { Socket } = require('internal/net/socket');
const { Readable } = require('stream');

function openStandardInput() {
  const kind = $system.descriptorType(0);
  if (kind === 'FILE') return new (require('internal/fs/streams').ReadStream)(null, { fd: 0, autoClose: false });
  if (kind === 'UDP' || kind === 'UNKNOWN') return Object.assign(Readable.from([], { objectMode: false }), { fd: 0 });
  $system.rememberInputFlags();
  const stream =
    kind === 'TTY'
      ? Reflect.construct(require('tty').ReadStream, [0])
      : Reflect.construct(Socket, [{ fd: 0, writable: false, manualStart: true }]);
  stream.fd = 0;
  // A program that has paused its input is no longer kept alive by it.
  const stopReading = () => {
    if (stream.readableFlowing || !stream._handle?.reading) return;
    stream._readableState.reading = false;
    stream._handle.readStop();
  };
  return stream.on('pause', () => process.nextTick(stopReading));
}

module.exports = { openStandardInput };
