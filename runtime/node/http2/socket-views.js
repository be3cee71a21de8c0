// What programs get in place of a session's socket, which they must not read or write.
'use strict';

const { http2Error } = require('internal/http2/errors');

const FORBIDDEN = ['pause', 'read', 'resume', 'write'];
const FORBIDDEN_OF_SESSION = [...FORBIDDEN, 'destroy', 'emit', 'end', 'setEncoding', 'setKeepAlive', 'setNoDelay'];
const OF_SESSION = ['setTimeout', 'ref', 'unref'];
const OF_STREAM = ['on', 'once', 'end', 'emit', 'destroy', 'writable', 'readable', 'destroyed'];

/**
 * @param {object} target
 * @param {(key: any) => any} holderOf The object that stands behind each property.
 * @param {() => object} subject
 */
const view = (target, holderOf, subject) =>
  new Proxy(target, {
    get(_, key) {
      const holder = holderOf(key);
      return typeof holder[key] === 'function' ? holder[key].bind(holder) : holder[key];
    },
    set: (_, key, value) => Reflect.set(holderOf(key), key, value),
    has: (_, key) => key in subject() || key in target,
    getPrototypeOf: () => Reflect.getPrototypeOf(subject()),
  });

/** @param {any} session */
function sessionSocket(session) {
  const socket = () => {
    if (session.$state.socket === undefined) throw http2Error('SOCKET_UNBOUND');
    return session.$state.socket;
  };
  const holderOf = (/** @type {string} */ key) => {
    if (FORBIDDEN_OF_SESSION.includes(key)) throw http2Error('NO_SOCKET_MANIPULATION');
    return OF_SESSION.includes(key) ? session : socket();
  };
  return view(session, holderOf, socket);
}

/** That of a request or a response. @param {any} stream */
function streamSocket(stream) {
  const socket = () => stream.session?.$state.socket ?? stream;
  const holderOf = (/** @type {string} */ key) => {
    if (FORBIDDEN.includes(key)) throw http2Error('NO_SOCKET_MANIPULATION');
    if (key === 'setTimeout') return stream.session ?? stream;
    return OF_STREAM.includes(key) ? stream : socket();
  };
  return (stream.$socketView ??= view(stream, holderOf, socket));
}

module.exports = { sessionSocket, streamSocket };
