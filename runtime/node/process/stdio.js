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

/** Errors, such as that of a closed pipe, are dropped. @param {number} descriptor @param {string} text */
function write(descriptor, text) {
  const stream = streams[descriptor];
  if (stream === undefined || (stream.$direct && stream.write === stream.$directWrite)) {
    $system.writeAll(descriptor, text);
    return;
  }
  stream.write(text, (/** @type {unknown} */ error) => {
    if (error && stream.listenerCount('error') === 0) stream.once('error', ignore);
  });
}

/** @param {number} descriptor @returns {boolean} */
const isTerminal = (descriptor) =>
  streams[descriptor] === undefined ? $system.isTerminal(descriptor) : Boolean(streams[descriptor].isTTY);

/** A worker has its own. @param {unknown[]} replacements */
const useStreams = (replacements) => Object.assign(streams, replacements);

module.exports = { isTerminal, useStreams, standardStream, write };
