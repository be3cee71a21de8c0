// Errors that carry one of Node's `code`s. Each function returns the error for its caller to throw.
'use strict';

const PRIMITIVE_TYPES = ['string', 'function', 'number', 'object', 'Function', 'Object', 'boolean', 'bigint', 'symbol'];

/** @param {unknown} value @param {object} [options] @returns {string} */
const inspect = (value, options) => require('internal/inspect/inspect').inspect(value, options);

const codedMethods = {
  /** @this {Error & {code: string}} */
  toString() {
    return `${this.name} [${this.code}]: ${this.message}`;
  },
};

/**
 * @param {new (message: string) => Error} Base
 * @param {string} code
 * @param {string} message
 * @param {object} [properties]
 * @returns {Error & Record<string, any>}
 */
function codedError(Base, code, message, properties) {
  const error = /** @type {any} */ (new Base(message));
  error.$stackHeader = codedMethods.toString;
  Object.defineProperty(error, 'toString', { value: codedMethods.toString, writable: true, configurable: true });
  error.code = code;
  return Object.assign(error, properties);
}

/** "a", "a or b", "a, b, or c". @param {string[]} items @param {string} word */
function listWith(items, word) {
  return items.length < 3 ? items.join(` ${word} `) : `${items.slice(0, -1).join(', ')}, ${word} ${items.at(-1)}`;
}

/** What follows "Received". @param {any} value @returns {string} */
function describeReceived(value) {
  if (value === null || value === undefined) return String(value);
  if (typeof value === 'function') return `function ${value.name}`;
  if (typeof value === 'object') {
    const { constructor } = value;
    return constructor && 'name' in constructor ? `an instance of ${constructor.name}` : inspect(value, { depth: -1 });
  }
  if (typeof value !== 'string') return `type ${typeof value} (${inspect(value)})`;
  const text = value.length > 28 ? `${value.slice(0, 25)}...` : value;
  return `type string (${text.includes("'") ? JSON.stringify(text) : `'${text}'`})`;
}

/** @param {string[]} expected Names of types, names of classes, and free text. */
function describeExpected(expected) {
  let types = expected.filter((item) => PRIMITIVE_TYPES.includes(item)).map((item) => item.toLowerCase());
  const rest = expected.filter((item) => !PRIMITIVE_TYPES.includes(item));
  const classes = rest.filter((item) => /^[A-Z][a-zA-Z0-9]*$/.test(item));
  const others = rest.filter((item) => !classes.includes(item));
  if (classes.length > 0 && types.includes('object')) {
    types = types.filter((type) => type !== 'object');
    classes.push('Object');
  }
  const parts = [];
  if (types.length > 0) parts.push(`${types.length > 1 ? 'one ' : ''}of type ${listWith(types, 'or')}`);
  if (classes.length > 0) parts.push(`an instance of ${listWith(classes, 'or')}`);
  if (others.length > 1) parts.push(`one of ${listWith(others, 'or')}`);
  else if (others.length > 0) parts.push(others[0] === others[0].toLowerCase() ? others[0] : `an ${others[0]}`);
  return parts.join(' or ');
}

/** @param {string} name */
const roleOf = (name) => (name.includes('.') ? 'property' : 'argument');

/** @param {string} name @param {string | string[]} expected @param {unknown} actual */
function invalidArgType(name, expected, actual) {
  const subject = name.endsWith(' argument') ? name : `"${name}" ${roleOf(name)}`;
  const message = `The ${subject} must be ${describeExpected([expected].flat())}. Received ${describeReceived(actual)}`;
  return codedError(TypeError, 'ERR_INVALID_ARG_TYPE', message);
}

/** @param {string} name @param {unknown} value */
function invalidArgValue(name, value, reason = 'is invalid', Base = TypeError) {
  const text = inspect(value);
  const shown = text.length > 128 ? `${text.slice(0, 128)}...` : text;
  return codedError(Base, 'ERR_INVALID_ARG_VALUE', `The ${roleOf(name)} '${name}' ${reason}. Received ${shown}`);
}

/** @param {string} name @param {string} range @param {any} value */
function outOfRange(name, range, value) {
  const isHuge = (typeof value === 'bigint' || Number.isInteger(value)) && (value > 2 ** 32 || value < -(2 ** 32));
  const shown = inspect(value, { numericSeparator: isHuge });
  const message = `The value of "${name}" is out of range. It must be ${range}. Received ${shown}`;
  return codedError(RangeError, 'ERR_OUT_OF_RANGE', message);
}

/** @param {...string} names */
function missingArgs(...names) {
  const quoted = names.map((name) => `"${name}"`);
  const message = `The ${listWith(quoted, 'and')} argument${names.length > 1 ? 's' : ''} must be specified`;
  return codedError(TypeError, 'ERR_MISSING_ARGS', message);
}

/** @param {string} expected @param {string} functionName @param {unknown} value */
function invalidReturnValue(expected, functionName, value) {
  const got = describeReceived(value);
  const message = `Expected ${expected} to be returned from the "${functionName}" function but got ${got}.`;
  return codedError(TypeError, 'ERR_INVALID_RETURN_VALUE', message);
}

/** @param {unknown} name */
const unknownEncoding = (name) =>
  codedError(TypeError, 'ERR_UNKNOWN_ENCODING', `Unknown encoding: ${typeof name === 'string' ? name : inspect(name)}`);

/** @param {string} text @param {new (message: string) => Error} Base */
const invalidState = (text, Base = Error) => codedError(Base, 'ERR_INVALID_STATE', `Invalid state: ${text}`);

const illegalConstructor = () => codedError(TypeError, 'ERR_ILLEGAL_CONSTRUCTOR', 'Illegal constructor');

/** @param {string} type */
const invalidThis = (type) => codedError(TypeError, 'ERR_INVALID_THIS', `Value of "this" must be of type ${type}`);

/** @param {string} first @param {string} second */
const incompatibleOptions = (first, second) =>
  codedError(TypeError, 'ERR_INCOMPATIBLE_OPTION_PAIR', `Option "${first}" cannot be used in combination with option "${second}"`);

/** For a part of Node that jsrun lacks. @param {string} what */
const notImplemented = (what) => codedError(Error, 'ERR_NOT_IMPLEMENTED', `${what} is not implemented in jsrun`);

class AbortError extends Error {
  /** @param {ErrorOptions} [options] */
  constructor(message = 'The operation was aborted', options = undefined) {
    super(message, options);
    this.code = 'ABORT_ERR';
    this.name = 'AbortError';
  }
}

module.exports = {
  AbortError,
  codedError,
  describeReceived,
  illegalConstructor,
  incompatibleOptions,
  invalidArgType,
  invalidArgValue,
  invalidReturnValue,
  invalidState,
  invalidThis,
  missingArgs,
  notImplemented,
  outOfRange,
  unknownEncoding,
};
