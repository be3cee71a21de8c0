// The globals that come from the library modules, each loaded on first use.
'use strict';

const { defineHidden } = require('internal/base/define');
const { defineLazy } = require('internal/base/lazy');

const GLOBALS_BY_MODULE = {
  buffer: 'Buffer Blob File atob btoa',
  'internal/url/url': 'URL URLSearchParams',
  'internal/url/pattern': 'URLPattern',
  'internal/web/quota-exceeded-error': 'QuotaExceededError',
  'internal/crypto/web/interfaces': 'Crypto CryptoKey SubtleCrypto',
  'internal/web/encoding': 'TextEncoder TextDecoder',
  'internal/web/event': 'Event CustomEvent',
  'internal/web/event-target': 'EventTarget',
  'internal/web/abort': 'AbortController AbortSignal',
  'internal/worker_threads/cloning': 'structuredClone',
  'internal/web/message-event': 'MessageEvent',
  'internal/worker_threads/message-port': 'BroadcastChannel MessageChannel MessagePort',
  'internal/web/undici': 'CloseEvent ErrorEvent FormData Headers Request Response WebSocket',
  'stream/web':
    'ByteLengthQueuingStrategy CompressionStream CountQueuingStrategy DecompressionStream ' +
    'ReadableByteStreamController ReadableStream ReadableStreamBYOBReader ReadableStreamBYOBRequest ' +
    'ReadableStreamDefaultController ReadableStreamDefaultReader ' +
    'TextDecoderStream TextEncoderStream TransformStream TransformStreamDefaultController ' +
    'WritableStream WritableStreamDefaultController WritableStreamDefaultWriter',
};

/** Many programs only ask whether it exists, which must not load it. @param {unknown} input @param {unknown} init */
function fetch(input, init = undefined) {
  return require('internal/web/undici').fetch(input, init);
}

/** @param {object} global */
function install(global) {
  Object.assign(global, { fetch });
  defineHidden(global, 'console', require('console'));
  defineLazy(global, 'DOMException', () => require('internal/web/dom-exception'), false);
  for (const [moduleName, names] of Object.entries(GLOBALS_BY_MODULE)) {
    for (const name of names.split(' ')) {
      // As in a browser, functions are enumerable and classes are not.
      defineLazy(global, name, () => require(moduleName)[name], name[0] === name[0].toLowerCase());
    }
  }
}

module.exports = { install };
