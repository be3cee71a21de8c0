// The errors of node:http2, by their codes less "ERR_HTTP2_". Each `%` takes an argument.
'use strict';

const { codedError } = require('internal/base/errors');

/** @type {Record<string, [string, ErrorConstructor?]>} */
const ERRORS = {
  ALTSVC_INVALID_ORIGIN: ['HTTP/2 ALTSVC frames require a valid origin', TypeError],
  ALTSVC_LENGTH: ['HTTP/2 ALTSVC frames are limited to 16382 bytes', TypeError],
  CONNECT_AUTHORITY: [':authority header is required for CONNECT requests'],
  CONNECT_PATH: ['The :path header is forbidden for CONNECT requests'],
  CONNECT_SCHEME: ['The :scheme header is forbidden for CONNECT requests'],
  ERROR: ['%'],
  GOAWAY_SESSION: ['New streams cannot be created after receiving a GOAWAY'],
  HEADERS_AFTER_RESPOND: ['Cannot specify additional headers after response initiated'],
  HEADERS_SENT: ['Response has already been initiated.'],
  HEADER_SINGLE_VALUE: ['Header field "%" must only have a single value', TypeError],
  INFO_STATUS_NOT_ALLOWED: ['Informational status codes cannot be used', RangeError],
  INVALID_CONNECTION_HEADERS: ['HTTP/1 Connection specific headers are forbidden: "%"', TypeError],
  INVALID_HEADER_VALUE: ['Invalid value "%" for header "%"', TypeError],
  INVALID_INFO_STATUS: ['Invalid informational status code: %', RangeError],
  INVALID_ORIGIN: ['HTTP/2 ORIGIN frames require a valid origin', TypeError],
  INVALID_PACKED_SETTINGS_LENGTH: ['Packed settings length must be a multiple of six', RangeError],
  INVALID_PSEUDOHEADER: ['"%" is an invalid pseudoheader or is used incorrectly', TypeError],
  INVALID_SESSION: ['The session has been destroyed'],
  INVALID_STREAM: ['The stream has been destroyed'],
  MAX_PENDING_SETTINGS_ACK: ['Maximum number of pending settings acknowledgements'],
  NESTED_PUSH: ['A push stream cannot initiate another push stream.'],
  NO_SOCKET_MANIPULATION: ['HTTP/2 sockets should not be directly manipulated (e.g. read and written)'],
  ORIGIN_LENGTH: ['HTTP/2 ORIGIN frames are limited to 16382 bytes', TypeError],
  OUT_OF_STREAMS: ['No stream ID is available because maximum stream ID has been reached'],
  PAYLOAD_FORBIDDEN: ['Responses with % status must not have a payload'],
  PING_CANCEL: ['HTTP2 ping cancelled'],
  PING_LENGTH: ['HTTP2 ping payload must be 8 bytes', RangeError],
  PSEUDOHEADER_NOT_ALLOWED: ['Cannot set HTTP/2 pseudo-headers', TypeError],
  PUSH_DISABLED: ['HTTP/2 client has disabled push streams'],
  SEND_FILE: ['Directories cannot be sent'],
  SEND_FILE_NOSEEK: ['Offset or length can only be specified for regular files'],
  SESSION_ERROR: ['Session closed with error code %'],
  SOCKET_BOUND: ['The socket is already bound to an Http2Session'],
  SOCKET_UNBOUND: ['The socket has been disconnected from the Http2Session'],
  STATUS_101: ['HTTP status code 101 (Switching Protocols) is forbidden in HTTP/2'],
  STATUS_INVALID: ['Invalid status code: %', RangeError],
  STREAM_CANCEL: ['The pending stream has been canceled%'],
  STREAM_ERROR: ['Stream closed with error code %'],
  TOO_MANY_CUSTOM_SETTINGS: ['Number of custom settings exceeds MAX_ADDITIONAL_SETTINGS'],
  TOO_MANY_INVALID_FRAMES: ['Too many invalid HTTP/2 frames'],
  TRAILERS_ALREADY_SENT: ['Trailing headers have already been sent'],
  TRAILERS_NOT_READY: ['Trailing headers cannot be sent until after the wantTrailers event is emitted'],
  UNSUPPORTED_PROTOCOL: ['protocol "%" is unsupported.'],
};

/** @param {string} name @param {unknown[]} args */
function http2Error(name, ...args) {
  const [pattern, Base = Error] = ERRORS[name];
  return codedError(
    Base,
    `ERR_HTTP2_${name}`,
    pattern.replace(/%/g, () => String(args.shift())),
  );
}

module.exports = { http2Error };
