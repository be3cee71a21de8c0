// The three standard streams, and the short way by which `console` reaches two of them.
'use strict';

/** @type {any[]} */
const streams = [undefined, undefined, undefined];

/** @param {number} descriptor */
const standardStream = (descriptor) =>
  (streams[descriptor] ??=
    descriptor === 0
      ? require('internal/process/standard-input').openStandardInput()
      : require('internal/process/standard-output').openStandardOutput(descriptor));

const ignore = () => {};

let hasFailed = false;

/**
 * As in Node, the first error, such as that of a closed pipe, is dropped. A program that goes on printing gets the next.
 * @param {number} descriptor @param {string} text
 */
function write(descriptor, text) {
  const known = streams[descriptor];
  const isDirect = known === undefined || (known.$direct && known.write === known.$directWrite);
  if (isDirect && $system.writeAll(descriptor, text) >= 0) return;
  const stream = standardStream(descriptor);
  stream.write(text, (/** @type {unknown} */ error) => {
    if (!error || hasFailed) return;
    hasFailed = true;
    if (stream.listenerCount('error') === 0) stream.once('error', ignore);
  });
}

/** @param {number} descriptor @returns {boolean} */
const isTerminal = (descriptor) =>
  streams[descriptor] === undefined ? $system.isTerminal(descriptor) : Boolean(streams[descriptor].isTTY);

/** A worker has its own. @param {unknown[]} replacements */
const useStreams = (replacements) => Object.assign(streams, replacements);

module.exports = { isTerminal, useStreams, standardStream, write };
