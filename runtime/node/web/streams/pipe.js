// pipeTo: copies a ReadableStream into a WritableStream, and carries closing and errors across.
'use strict';

const { invalidArgType } = require('internal/base/errors');
const { validateAbortSignal } = require('internal/base/validators');
const { ignore, misuse } = require('internal/web/streams/common');
const { WritableStream } = require('internal/web/streams/writable');

/**
 * Throws at once for bad arguments.
 * @param {InstanceType<typeof import('./readable.js').ReadableStream>} from
 * @param {unknown} to
 * @param {{preventAbort?: unknown, preventCancel?: unknown, preventClose?: unknown, signal?: AbortSignal}} [options]
 * @returns {Promise<void>}
 */
function pipe(from, to, options) {
  const { preventAbort, preventCancel, preventClose, signal } = options ?? {};
  if (!(to instanceof WritableStream)) throw invalidArgType('transform.writable', 'WritableStream', to);
  validateAbortSignal(signal, 'options.signal');
  if (from.locked) throw misuse('The ReadableStream is locked');
  if (to.locked) throw misuse('The WritableStream is locked');
  const [source, sink] = [from.$webStream, to.$webStream];
  const [reader, writer] = [from.getReader(), to.getWriter()];
  /** @type {PromiseWithResolvers<void>} */
  const outcome = Promise.withResolvers();
  let stopping = false;
  let lastWrite = Promise.resolve();

  /** @param {() => unknown} action @param {...unknown} failure The error to end with, if any. */
  const stop = async (action, ...failure) => {
    if (stopping) return;
    stopping = true;
    // A chunk that has been read may not have been written yet.
    await undefined;
    for (let awaited; sink.state === 'writable' && !sink.closing && awaited !== lastWrite;) await (awaited = lastWrite);
    try {
      await action();
    } catch (error) {
      failure = [error];
    }
    writer.releaseLock();
    reader.releaseLock();
    signal?.removeEventListener('abort', onAbort);
    if (failure.length > 0) outcome.reject(failure[0]);
    else outcome.resolve();
  };
  const abortSink = (/** @type {unknown} */ error) => preventAbort || sink.abort(error);
  const cancelSource = (/** @type {unknown} */ error) =>
    preventCancel || (source.state === 'readable' && source.cancel(error));
  const onAbort = () => stop(() => Promise.all([abortSink(signal?.reason), cancelSource(signal?.reason)]), signal?.reason);
  const onSinkFailure = (/** @type {unknown} */ error) => stop(() => cancelSource(error), error);

  const onSourceFailure = (/** @type {unknown} */ error) => stop(() => abortSink(error), error);
  const onSourceClosed = () =>
    stop(() => preventClose || (sink.state === 'errored' ? Promise.reject(sink.error) : sink.closing || sink.close()));

  const copy = async () => {
    while (!stopping) {
      await writer.ready;
      if (stopping) return;
      const { value, done } = await reader.read();
      if (done) return;
      lastWrite = writer.write(value).catch(ignore);
    }
  };

  if (signal?.aborted) onAbort();
  signal?.addEventListener('abort', onAbort);
  if (source.state === 'errored') onSourceFailure(source.error);
  if (sink.state === 'errored') onSinkFailure(sink.error);
  if (source.state === 'closed') onSourceClosed();
  reader.closed.then(onSourceClosed, onSourceFailure);
  writer.closed.catch(onSinkFailure);
  if (sink.closing) onSinkFailure(new TypeError('Destination WritableStream is closed'));
  copy().catch(ignore);
  return outcome.promise;
}

module.exports = { pipe };
