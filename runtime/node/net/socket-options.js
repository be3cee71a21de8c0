// The options of sockets, by Linux's numbers for their level and name.
'use strict';

const OPTIONS = {
  reuseAddress: [1, 2],
  type: [1, 3],
  broadcast: [1, 6],
  sendBufferSize: [1, 7],
  receiveBufferSize: [1, 8],
  keepAlive: [1, 9],
  reusePort: [1, 15],
  domain: [1, 39],
  typeOfService: [0, 1],
  noDelay: [6, 1],
  keepAliveDelay: [6, 4],
  keepAliveInterval: [6, 5],
  keepAliveCount: [6, 6],
  ipv6Only: [41, 26],
  trafficClass: [41, 67],
};

/**
 * Sets one, or with no value reads it. A negative result is an error's number.
 * @param {number} descriptor @param {keyof typeof OPTIONS} name @param {number | boolean} [value]
 */
function socketOption(descriptor, name, value) {
  const { 0: level, 1: number } = OPTIONS[name];
  return $system.socketOption(descriptor, level, number, value === undefined ? undefined : +value);
}

module.exports = { socketOption };
