// Stream itself: an EventEmitter with the oldest form of pipe, which many libraries still inherit.
'use strict';

const EventEmitter = require('events');
const { extend } = require('internal/base/define');

const { listenerCount } = /** @type {any} */ (EventEmitter.prototype);

/** @this {any} @param {any} [options] */
function Stream(options) {
  EventEmitter.call(this, options);
}
extend(Stream, EventEmitter);

/** @this {any} @param {any} target @param {{end?: boolean}} [options] */
Stream.prototype.pipe = function pipe(target, options) {
  const source = this;
  let concluded = false;
  /** @param {string} method */
  const conclude = (method) => () => {
    if (concluded) return;
    concluded = true;
    target[method]?.();
  };
  /** @this {any} @param {unknown} error */
  function onError(error) {
    detach();
    if ($call(listenerCount, this, 'error') === 0) this.emit('error', error);
  }
  function detach() {
    for (const [emitter, type, listener] of wiring) emitter.removeListener(type, listener);
  }

  const passesEnd = !target._isStdio && options?.end !== false;
  /** @type {any[][]} */
  const wiring = [
    [
      source,
      'data',
      (/** @type {unknown} */ chunk) => target.writable && target.write(chunk) === false && source.pause?.(),
    ],
    [target, 'drain', () => source.readable && source.resume?.()],
    ...(passesEnd
      ? [
          [source, 'end', conclude('end')],
          [source, 'close', conclude('destroy')],
        ]
      : []),
    [source, 'error', onError],
    [target, 'error', onError],
    [source, 'end', detach],
    [source, 'close', detach],
    [target, 'close', detach],
  ];
  for (const [emitter, type, listener] of wiring) {
    if (type === 'error' && emitter.prependListener) emitter.prependListener(type, listener);
    else emitter.on(type, listener);
  }
  target.emit('pipe', source);
  return target;
};

module.exports = Stream;
