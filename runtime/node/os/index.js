'use strict';

const { dlopen, errno, priority, signals } = require('internal/constants/table');
const { readVariable } = require('internal/process/environment');
const { describeErrno, systemError } = require('internal/base/system-errors');
const { validateInt32 } = require('internal/base/validators');

/** @template T @param {T | number} result @param {string} syscall @returns {T} */
function checked(result, syscall) {
  if (typeof result !== 'number' || result >= 0) return /** @type {T} */ (result);
  const [code, message] = describeErrno(result);
  throw systemError('ERR_SYSTEM_ERROR', 'A system error occurred', { errno: result, code, message, syscall });
}

/** @param {{encoding?: string}} [options] */
function userInfo(options) {
  const [uid, gid, ...texts] = checked($system.user(), 'uv_os_get_passwd');
  const [username, homedir, shell] = options?.encoding === 'buffer' ? texts.map((text) => Buffer.from(text)) : texts;
  return Object.assign($create(null), { uid, gid, username, homedir, shell });
}

/** @param {string} mask */
function prefixLength(mask) {
  const groups = mask.includes(':') ? mask.split(':').map((group) => parseInt(group || '0', 16)) : mask.split('.');
  return groups
    .map((group) => Number(group).toString(2))
    .join('')
    .replaceAll('0', '').length;
}

function networkInterfaces() {
  /** @type {Record<string, object[]>} */
  const interfaces = {};
  const addresses = checked($system.networkAddresses(), 'uv_interface_addresses');
  for (const [name, address, netmask, hardware, internal, scopeid] of addresses) {
    const mac = [...hardware].map((byte) => byte.charCodeAt(0).toString(16).padStart(2, '0')).join(':');
    const family = scopeid === undefined ? 'IPv4' : 'IPv6';
    const entry = { address, netmask, family, mac, internal, cidr: `${address}/${prefixLength(netmask)}` };
    (interfaces[name] ??= []).push(scopeid === undefined ? entry : { ...entry, scopeid });
  }
  return interfaces;
}

const facts = {
  arch: () => 'x64',
  availableParallelism: () => $system.parallelism(),
  endianness: () => 'LE',
  freemem: () => $system.memory()[1],
  homedir: () => readVariable('HOME') ?? userInfo().homedir,
  hostname: () => $system.uname()[0],
  machine: () => 'x86_64',
  platform: () => 'linux',
  release: () => $system.uname()[1],
  tmpdir: () =>
    (readVariable('TMPDIR') || readVariable('TMP') || readVariable('TEMP') || '/tmp').replace(/(.)\/$/, '$1'),
  totalmem: () => $system.memory()[0],
  type: () => 'Linux',
  uptime: () => $system.machineUptime(),
  version: () => $system.uname()[2],
};
// In Node these can be put into a string without being called.
for (const fact of Object.values(facts)) Object.assign(fact, { [Symbol.toPrimitive]: () => fact() });

module.exports = {
  ...facts,
  networkInterfaces,
  userInfo,
  cpus: () =>
    $system
      .processors()
      .map(([model, speed, user, nice, sys, idle, irq]) => ({ model, speed, times: { user, nice, sys, idle, irq } })),
  loadavg: () => $system.loadAverages(),
  getPriority(pid = 0) {
    validateInt32(pid, 'pid');
    return checked($system.priority(pid), 'uv_os_getpriority')[0];
  },
  /** @param {...number} args */
  setPriority(...args) {
    const [pid, wanted] = args[1] === undefined ? [0, args[0]] : args;
    validateInt32(pid, 'pid');
    validateInt32(wanted, 'priority', -20, 19);
    checked($system.setPriority(pid, wanted), 'uv_os_setpriority');
  },
  constants: { __proto__: null, UV_UDP_REUSEADDR: 4, dlopen, errno, signals: Object.freeze(signals), priority },
  EOL: '\n',
  devNull: '/dev/null',
};
for (const name of ['EOL', 'devNull', 'constants']) Object.defineProperty(module.exports, name, { writable: false });
