// Transferring an AbortSignal: the reason follows through a port, which keeps no thread alive.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { AbortController, AbortSignal } = require('internal/web/abort');
const { MessageChannel } = require('internal/worker_threads/message-port');

const THIS_MODULE = 'internal/worker_threads/signal-transfer';

/** @param {unknown} signal */
function markTransferable(signal) {
  if (!(signal instanceof AbortSignal)) throw invalidArgType('signal', 'AbortSignal', signal);
  /** @type {{$transfer?: () => unknown[]}} */ (signal).$transfer = () => {
    if (signal.aborted) return [THIS_MODULE, 'abortedWith', signal.reason];
    const { port1, port2 } = new MessageChannel();
    signal.addEventListener('abort', () => {
      port1.postMessage(signal.reason);
      port1.close();
    });
    return [THIS_MODULE, 'following', port2, [port2]];
  };
  return signal;
}

/** @param {unknown} reason */
const abortedWith = (reason) => markTransferable(AbortSignal.abort(reason));

/** @param {InstanceType<typeof MessageChannel>['port1']} port */
function following(port) {
  const controller = new AbortController();
  port.once('message', (/** @type {unknown} */ reason) => controller.abort(reason));
  port.unref();
  return markTransferable(controller.signal);
}

module.exports = { abortedWith, following, markTransferable };
