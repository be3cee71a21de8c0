// process.execve.
'use strict';

const { codedError, invalidArgValue } = require('internal/base/errors');
const { checked } = require('internal/base/system-errors');
const { validateArray, validateObject, validateString } = require('internal/base/validators');

/** @param {unknown} text */
const isPassable = (text) => typeof text === 'string' && !text.includes('\0');

/** @param {string} file @param {string[]} args @param {Record<string, string>} env */
function execve(file, args = [], env = process.env) {
  if (!require('worker_threads').isMainThread)
    throw codedError(TypeError, 'ERR_WORKER_UNSUPPORTED_OPERATION', 'Calling process.execve is not supported in workers');
  validateString(file, 'execPath');
  validateArray(args, 'args');
  const wrong = args.findIndex((word) => !isPassable(word));
  if (wrong >= 0) throw invalidArgValue(`args[${wrong}]`, args[wrong], 'must be a string without null bytes');
  validateObject(env, 'env');
  const variables = Object.entries(env);
  if (!variables.flat().every(isPassable)) {
    throw invalidArgValue('env', env, 'must be an object with string keys and values without null bytes');
  }
  const pairs = variables.map((pair) => pair.join('='));
  require('diagnostics_channel').channel('process.execve').publish({ execPath: file, args, env: pairs });
  checked($system.execve(file, [...args], pairs), 'execve', file);
}

module.exports = { execve };
