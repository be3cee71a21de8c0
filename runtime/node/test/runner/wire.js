// How a test file's process sends events to its runner: each is a marked line among the file's own output, which
// keeps the two in order.
'use strict';

const { inspectAnyway } = require('internal/test/failure');
const { serialize, deserialize } = require('v8');
const { Buffer } = require('buffer');

const MARK = '\x00\x1etest-event:';
const ERROR_CLASSES = [EvalError, RangeError, ReferenceError, SyntaxError, TypeError, URIError, Error];
const DEEPEST_CAUSE = 8;

/** @typedef {{value: unknown} | {kind: number, name: string, properties: [string, Packed, boolean][]}} Packed */

/** A clone loses an error's properties, and refuses functions. @param {any} value @returns {Packed} */
function pack(value, depth = 0) {
  if (value instanceof Error && depth < DEEPEST_CAUSE) {
    const keys = [...Object.getOwnPropertyNames(value), ...(Object.hasOwn(value, 'message') ? [] : ['message', 'code'])];
    const error = /** @type {Record<string, any>} */ (value);
    return {
      kind: ERROR_CLASSES.findIndex((Kind) => value instanceof Kind),
      name: `${value.name}`,
      properties: keys
        .filter((key) => key in value && typeof error[key] !== 'function')
        .map((key) => [key, pack(error[key], depth + 1), Object.prototype.propertyIsEnumerable.call(value, key)]),
    };
  }
  try {
    serialize(value);
    return { value };
  } catch {
    return { value: inspectAnyway(value) };
  }
}

/** @param {Packed} packed @returns {unknown} */
function unpack(packed) {
  if ('value' in packed) return packed.value;
  const error = new ERROR_CLASSES[packed.kind]();
  const writable = { writable: true, configurable: true };
  if (error.name !== packed.name) Object.defineProperty(error, 'name', { value: packed.name, ...writable });
  for (const [key, value, enumerable] of packed.properties) {
    Object.defineProperty(error, key, { value: unpack(value), enumerable, ...writable });
  }
  return error;
}

/** @type {import('../tree/root').EventSink} */
const sinkToParent = {
  send(type, data) {
    const packed = { ...data };
    if (data.details?.error) packed.details = { ...data.details, error: pack(data.details.error) };
    if ('message' in data) packed.message = unpack(pack(data.message));
    $system.writeAll(1, `${MARK}${serialize({ type, data: packed }).toString('base64')}\n`);
  },
  finish() {},
};

/**
 * A line of the child's output is text, an event, or text that an event has cut short.
 * @param {string} line With its end.
 * @returns {{type: string, data: any}[]}
 */
function decodeLine(line) {
  const [text, encoded] = line.split(MARK);
  const events = text === '' ? [] : [{ type: 'test:stdout', data: { message: text } }];
  if (!encoded?.endsWith('\n')) return events;
  const event = deserialize(Buffer.from(encoded, 'base64'));
  if (event.data.details?.error) event.data.details.error = unpack(event.data.details.error);
  return [...events, event];
}

module.exports = { decodeLine, sinkToParent };
