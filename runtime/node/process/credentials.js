// Changing the user and the groups of the process.
'use strict';

const { codedError, invalidArgType } = require('internal/base/errors');
const { describeErrno } = require('internal/base/system-errors');
const { validateArray, validateUint32 } = require('internal/base/validators');

/** @typedef {number | string} Identity */

/** @param {unknown} identity @param {string} name */
function validateIdentity(identity, name) {
  if (typeof identity === 'number') validateUint32(identity, name);
  else if (typeof identity !== 'string') throw invalidArgType(name, ['number', 'string'], identity);
}

/** @param {'User' | 'Group'} kind @param {Identity} identity */
function numberOf(kind, identity, name = 'id') {
  validateIdentity(identity, name);
  const number = typeof identity === 'number' ? identity : $system.identityNamed(identity, kind === 'Group');
  if (number !== undefined) return number;
  throw codedError(Error, 'ERR_UNKNOWN_CREDENTIAL', `${kind} identifier does not exist: ${identity}`);
}

/** @param {number} errno @param {string} syscall */
function check(errno, syscall) {
  if (errno >= 0) return;
  const [code, description] = describeErrno(errno);
  const message = `${code}, ${description[0].toUpperCase()}${description.slice(1)}`;
  throw Object.assign(new Error(message), { errno: -errno, code, syscall });
}

/** @param {'setuid' | 'seteuid' | 'setgid' | 'setegid'} syscall @param {'User' | 'Group'} kind */
const setter = (syscall, kind) => (/** @type {Identity} */ id) => check($system[syscall](numberOf(kind, id)), syscall);

module.exports = {
  setuid: setter('setuid', 'User'),
  seteuid: setter('seteuid', 'User'),
  setgid: setter('setgid', 'Group'),
  setegid: setter('setegid', 'Group'),
  /** @param {Identity[]} groups */
  setgroups(groups) {
    validateArray(groups, 'groups');
    check($system.setgroups(Array.from(groups, (group, i) => numberOf('Group', group, `groups[${i}]`))), 'setgroups');
  },
  /** @param {Identity} user @param {Identity} extraGroup */
  initgroups(user, extraGroup) {
    validateIdentity(user, 'user');
    check($system.initgroups(user, numberOf('Group', extraGroup, 'extraGroup')), 'initgroups');
  },
};
