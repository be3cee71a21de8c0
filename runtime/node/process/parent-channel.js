// process.send and its like, which exist only in a forked child.
'use strict';

const { env } = require('internal/process/environment');
const { process } = require('internal/process/object');

const EVENTS = ['message', 'disconnect'];
let isConnected = false;

/** Gives `process`, if there is a channel. */
function connectToParent() {
  if (isConnected) return process;
  const descriptor = env.NODE_CHANNEL_FD;
  if (descriptor === undefined) return undefined;
  isConnected = true;
  const serialization = env.NODE_CHANNEL_SERIALIZATION_MODE;
  delete env.NODE_CHANNEL_FD;
  delete env.NODE_CHANNEL_SERIALIZATION_MODE;
  const { Channel } = require('internal/child_process/channel');
  const channel = new Channel(process, Number(descriptor), serialization);
  // The channel keeps the process alive only while it listens.
  const update = () => channel.setListeners(EVENTS.reduce((sum, name) => sum + process.listenerCount(name), 0));
  for (const change of ['newListener', 'removeListener']) {
    process.on(change, (/** @type {string} */ name) => EVENTS.includes(name) && process.nextTick(update));
  }
  process.nextTick(update);
  return process;
}

module.exports = { connectToParent };
