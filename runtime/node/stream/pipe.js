// Readable's pipe and unpipe.
'use strict';

const { setOf } = require('internal/base/collections');
const { failStream } = require('internal/stream/lifecycle');

/** Asking process for its streams would create them. @param {any} stream */
const isStandardOutput = (stream) =>
  stream._isStdio === true ||
  (stream.fd === 1 && stream === process.stdout) ||
  (stream.fd === 2 && stream === process.stderr);

/** @param {InstanceType<typeof import('./readable-state.js')>} state */
const hasFullTarget = ({ awaitDrainWriters, multiAwaitDrain }) =>
  multiAwaitDrain ? awaitDrainWriters.size > 0 : awaitDrainWriters !== null;

/** @this {any} @param {any} target @param {{end?: boolean}} [options] */
function pipe(target, options) {
  const source = this;
  const state = source._readableState;
  let attached = true;
  let awaitsDrain = false;

  const leave = () => source.unpipe(target);
  const onEnd = options?.end === false || isStandardOutput(target) ? leave : () => target.end();
  const onDrain = () => {
    if (state.multiAwaitDrain) state.awaitDrainWriters.delete(target);
    else if (state.awaitDrainWriters === target) state.awaitDrainWriters = null;
    if (!hasFullTarget(state) && source.listenerCount('data') > 0) source.resume();
  };
  const waitForDrain = () => {
    if (attached) {
      if (state.pipes.includes(target)) {
        if (state.multiAwaitDrain) state.awaitDrainWriters.add(target);
        else state.awaitDrainWriters = target;
      }
      source.pause();
    }
    if (!awaitsDrain) target.on('drain', onDrain);
    awaitsDrain = true;
  };
  /** @param {unknown} chunk */
  const onData = (chunk) => {
    try {
      if (target.write(chunk) === false) waitForDrain();
    } catch (error) {
      target.destroy(error);
    }
  };
  /** @param {unknown} error */
  const onError = (error) => {
    leave();
    target.removeListener('error', onError);
    if (target.listenerCount('error') > 0) return;
    if ((target._writableState ?? target._readableState)?.errorEmitted === false) failStream(target, error);
    else target.emit('error', error);
  };
  /** @param {unknown} from @param {{hasUnpiped: boolean}} [claim] Undoes one pipe, where there are two alike. */
  const onUnpipe = (from, claim) => {
    if (from !== source || claim?.hasUnpiped !== false) return;
    claim.hasUnpiped = true;
    attached = false;
    const listeners = { close: leave, finish: leave, drain: onDrain, error: onError, unpipe: onUnpipe };
    for (const [type, listener] of Object.entries(listeners)) target.removeListener(type, listener);
    source.removeListener('end', onEnd);
    source.removeListener('data', onData);
    if (awaitsDrain && hasFullTarget(state) && target._writableState?.needDrain !== false) onDrain();
  };

  if (state.pipes.push(target) > 1 && !state.multiAwaitDrain) {
    state.multiAwaitDrain = true;
    state.awaitDrainWriters = setOf(state.awaitDrainWriters ? [state.awaitDrainWriters] : []);
  }
  if (state.endEmitted) process.nextTick(onEnd);
  else source.once('end', onEnd);
  target.on('unpipe', onUnpipe);
  source.on('data', onData);
  if (target.prependListener) target.prependListener('error', onError);
  else target.on('error', onError);
  target.once('close', leave);
  target.once('finish', leave);
  target.emit('pipe', source);
  if (target.writableNeedDrain === true) waitForDrain();
  else if (!state.flowing) source.resume();
  return target;
}

/** @this {any} @param {any} [target] */
function unpipe(target) {
  const { pipes } = this._readableState;
  const index = target ? pipes.indexOf(target) : 0;
  if (pipes.length === 0 || index < 0) return this;
  const removed = pipes.splice(index, target ? 1 : pipes.length);
  if (pipes.length === 0) this.pause();
  for (const each of removed) each.emit('unpipe', this, { hasUnpiped: false });
  return this;
}

module.exports = { isStandardOutput, pipe, unpipe };
