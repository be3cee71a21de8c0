// The methods of dgram.Socket that set or read an option.
'use strict';

const { codedError, missingArgs } = require('internal/base/errors');
const { describeErrno, errnoError, errnoOf } = require('internal/base/system-errors');
const { validateNumber, validateString } = require('internal/base/validators');
const { socketOption } = require('internal/net/socket-options');

/** @typedef {import('internal/net/socket-options').OptionName} OptionName */

/** @param {any} socket @returns {InstanceType<typeof import('internal/dgram/datagram-handle').DatagramHandle>} */
function handleOf(socket) {
  if (socket.$handle === null) throw codedError(Error, 'ERR_SOCKET_DGRAM_NOT_RUNNING', 'Not running');
  return socket.$handle;
}

/** @param {number} status @param {string} syscall */
function check(status, syscall) {
  if (status < 0) throw errnoError(status, syscall);
}

/** @param {any} socket @param {string} syscall @param {OptionName[]} names IPv4's and IPv6's. @param {number} value */
function setByVersion(socket, syscall, names, value, least = 0) {
  const { fd, version } = handleOf(socket);
  check(value >= least && value <= 255 ? socketOption(fd, names[version === 4 ? 0 : 1], value) : errnoOf('EINVAL'), syscall);
  return value;
}

/** @param {any} socket @param {OptionName} name @param {any} size Zero reads it. */
function bufferSize(socket, name, size) {
  if (size >>> 0 !== size) throw codedError(TypeError, 'ERR_SOCKET_BAD_BUFFER_SIZE', 'Buffer size must be a positive integer');
  const errno = size >= 2 ** 31 ? errnoOf('EINVAL') : socketOption(handleOf(socket).fd, name, size || undefined);
  if (errno >= 0) return errno;
  const { 0: code, 1: message } = describeErrno(errno);
  const syscall = `uv_${name === 'sendBufferSize' ? 'send' : 'recv'}_buffer_size`;
  const text = `Could not get or set buffer size: ${syscall} returned ${code} (${message})`;
  throw codedError(Error, 'ERR_SOCKET_BUFFER_SIZE', text, { name: 'SystemError', info: { errno, code, message, syscall }, errno, syscall });
}

/** @param {any} socket @param {string} syscall @param {string} group @param {string} [through] @param {string} [source] */
function changeMembership(socket, syscall, group, through, source) {
  const handle = handleOf(socket);
  if (source === undefined && !group) throw missingArgs('multicastAddress');
  if (handle.fd < 0) check(handle.bind(handle.version === 4 ? '0.0.0.0' : '::', 0, { reuseAddr: true }), syscall);
  check($system.changeMembership(handle.id, syscall.startsWith('add'), group, through, source), syscall);
}

/** @param {any} socket @param {number} index */
const unsent = (socket, index) => (handleOf(socket).id === 0 ? 0 : $system.unsentDatagrams(socket.$handle.id)[index]);

/** @type {ThisType<any> & Record<string, Function>} */
const settingMethods = {
  /** @param {unknown} isOn */
  setBroadcast(isOn) {
    check(socketOption(handleOf(this).fd, 'broadcast', Boolean(isOn)), 'setBroadcast');
  },

  /** @param {number} ttl */
  setTTL(ttl) {
    validateNumber(ttl, 'ttl');
    return setByVersion(this, 'setTTL', ['timeToLive', 'hops'], ttl, 1);
  },

  /** @param {number} ttl */
  setMulticastTTL(ttl) {
    validateNumber(ttl, 'ttl');
    return setByVersion(this, 'setMulticastTTL', ['multicastTimeToLive', 'multicastHops'], ttl, -1);
  },

  /** @param {unknown} isOn */
  setMulticastLoopback(isOn) {
    setByVersion(this, 'setMulticastLoopback', ['multicastLoop', 'multicastLoop6'], isOn ? 1 : 0);
    return isOn;
  },

  /** @param {string} address */
  setMulticastInterface(address) {
    const { id } = handleOf(this);
    validateString(address, 'interfaceAddress');
    check(id === 0 ? errnoOf('EBADF') : $system.setMulticastInterface(id, address), 'setMulticastInterface');
  },

  getSendQueueSize() {
    return unsent(this, 0);
  },

  getSendQueueCount() {
    return unsent(this, 1);
  },
};

for (const verb of ['add', 'drop']) {
  /** @param {string} group @param {string} [through] */
  settingMethods[`${verb}Membership`] = function (group, through) {
    changeMembership(this, `${verb}Membership`, group, through);
  };
  /** @param {string} source @param {string} group @param {string} [through] */
  settingMethods[`${verb}SourceSpecificMembership`] = function (source, group, through) {
    handleOf(this);
    validateString(source, 'sourceAddress');
    validateString(group, 'groupAddress');
    changeMembership(this, `${verb}SourceSpecificMembership`, group, through, source);
  };
}

for (const side of ['Recv', 'Send']) {
  const name = side === 'Send' ? 'sendBufferSize' : 'receiveBufferSize';
  /** @param {number} size */
  settingMethods[`set${side}BufferSize`] = function (size) {
    bufferSize(this, name, size);
  };
  settingMethods[`get${side}BufferSize`] = function () {
    return bufferSize(this, name, 0);
  };
}

module.exports = { check, handleOf, settingMethods };
