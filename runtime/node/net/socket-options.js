// The options of sockets, by Linux's numbers for their level and name.
'use strict';

const OPTIONS = {
  reuseAddress: [1, 2],
  broadcast: [1, 6],
  sendBufferSize: [1, 7],
  receiveBufferSize: [1, 8],
  keepAlive: [1, 9],
  reusePort: [1, 15],
  domain: [1, 39],
  typeOfService: [0, 1],
  timeToLive: [0, 2],
  multicastTimeToLive: [0, 33],
  multicastLoop: [0, 34],
  noDelay: [6, 1],
  keepAliveDelay: [6, 4],
  keepAliveInterval: [6, 5],
  keepAliveCount: [6, 6],
  hops: [41, 16],
  multicastHops: [41, 18],
  multicastLoop6: [41, 19],
  ipv6Only: [41, 26],
  trafficClass: [41, 67],
};

/** @typedef {keyof typeof OPTIONS} OptionName */

/**
 * Sets one, or with no value reads it. A negative result is an error's number.
 * @param {number} descriptor @param {OptionName} name @param {number | boolean} [value]
 */
function socketOption(descriptor, name, value) {
  const { 0: level, 1: number } = OPTIONS[name];
  return $system.socketOption(descriptor, level, number, value === undefined ? undefined : +value);
}

module.exports = { socketOption };
