// The `_handle` of a terminal or a pipe that is written synchronously, and so needs no event loop.
'use strict';

const { StreamHandle } = require('internal/net/stream-handle');

class OutputHandle extends StreamHandle {
  /** @param {'TCP' | 'PIPE' | 'TTY'} kind @param {number} descriptor */
  constructor(kind, descriptor) {
    super(kind);
    this.fd = descriptor;
  }

  setBlocking() {
    return 0;
  }

  /** @param {number[]} size Gets the columns and the rows. */
  getWindowSize(size) {
    const found = $system.windowSize(this.fd);
    if (typeof found === 'number') return found;
    Object.assign(size, found);
    return 0;
  }

  /** @param {() => void} done */
  shutdown(done) {
    $system.endWriting(this.fd);
    done();
  }

  /** @param {() => void} [done] */
  close(done) {
    if (this.fd > 2) $system.close(this.fd);
    super.close(done);
  }
}

module.exports = { OutputHandle };
