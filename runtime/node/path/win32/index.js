// Paths as Windows writes them: a device (a drive or a share), and then much like a Linux path.
'use strict';

const { formatPath, stripSuffix } = require('internal/path/parts');
const { validateString } = require('internal/base/validators');
const posix = require('path');

const DEVICE = /^(?:[a-z]:|\/\/[^/]+\/+[^/]+)/i;
/** The start of a device's path, where what follows is no share. */
const NAMESPACE = /^\/\/[.?](?=\/+[^/])/;
/** Windows takes these for devices in any folder. */
const RESERVED = /(?:^|\/)(?:CON|PRN|AUX|NUL|(?:COM|LPT)[1-9¹²³]):/i;

/** @param {string} path */
const forward = (path) => path.replaceAll('\\', '/');
/** @param {string} path */
const backward = (path) => path.replaceAll('/', '\\');

/** Both parts have forward slashes. `root` is as written, with its slash. @param {string} path */
function split(path, name = 'path', isWholeRoot = false) {
  validateString(path, name);
  const text = forward(path);
  const written = ((isWholeRoot ? null : NAMESPACE.exec(text)) ?? DEVICE.exec(text))?.[0] ?? '';
  const rest = text.slice(written.length);
  const isShare = written[0] === '/';
  return {
    device: isShare ? `/${written.replace(/\/+/g, '/')}` : written,
    rest,
    isAbsolute: isShare || rest[0] === '/',
    root: path.slice(0, written.length + (rest[0] === '/' ? 1 : 0)),
  };
}

/** @param {string} path */
function normalize(path) {
  const { device, rest, isAbsolute } = split(path);
  const reserved = device === '' && !isAbsolute ? RESERVED.exec(rest) : null;
  if (reserved?.index === 0) {
    const after = rest.slice(reserved[0].length).replace(/^\/+/, '');
    return backward(`./${reserved[0]}${$system.normalizePath(after, true)}`);
  }
  const tail = $system.normalizePath(isAbsolute ? `/${rest}` : rest, true);
  // What was not a drive must not become one.
  return backward(device === '' && !isAbsolute && (/^[a-z]:/i.test(tail) || /:(\/|$)/.test(rest)) ? `./${tail}` : device + tail);
}

/** @param {...string} paths */
function resolve(...paths) {
  let device = '';
  let joined = '';
  let isAbsolute = false;
  for (let i = paths.length - 1; i >= -1 && !(isAbsolute && device !== ''); i--) {
    const part = split(i < 0 ? process.cwd() : paths[i], `paths[${i}]`);
    if (device !== '' && part.device !== '' && part.device.toLowerCase() !== device.toLowerCase()) continue;
    device ||= part.device;
    if (isAbsolute || (part.rest === '' && !part.isAbsolute)) continue;
    joined = `${part.rest}/${joined}`;
    isAbsolute = part.isAbsolute;
  }
  return backward(device + $system.normalizePath(joined, false));
}

/** @param {...string} paths */
function join(...paths) {
  for (const path of paths) validateString(path, 'path');
  const parts = paths.filter((path) => path !== '').map(forward);
  const joined = parts.join('/');
  // Only the first part can start a share.
  const path = /^\/\/[^/]/.test(parts[0] ?? '') ? joined : joined.replace(/^\/+/, '/');
  return RESERVED.test(path) ? backward(path) : normalize(path);
}

/** @param {string} from @param {string} to */
function relative(from, to) {
  validateString(from, 'from');
  validateString(to, 'to');
  const target = resolve(to);
  const [start, end] = [resolve(from), target].map((path) => path.split('\\').filter(Boolean));
  let shared = 0;
  while (shared < start.length && start[shared].toLowerCase() === end[shared]?.toLowerCase()) shared++;
  if (shared === 0 && start.length > 0 && end.length > 0) return target;
  return [...start.slice(shared).fill('..'), ...end.slice(shared)].join('\\');
}

/** @param {string} path */
function parse(path) {
  const { root } = split(path, 'path', true);
  const rest = path.slice(root.length);
  const { base, ext, name } = posix.parse(forward(rest));
  const start = base === '' ? 0 : rest.lastIndexOf(base);
  return { root, dir: start === 0 ? root : path.slice(0, root.length + start - 1), base, ext, name };
}

/** @param {string} path */
function afterDrive(path) {
  validateString(path, 'path');
  return forward(path).replace(/^[a-z]:/i, '');
}

/** @param {any} path */
function toNamespacedPath(path) {
  if (typeof path !== 'string' || path === '') return path;
  const full = resolve(path);
  if (/^\\\\[^?.]/.test(full)) return `\\\\?\\UNC\\${full.slice(2)}`;
  return /^[a-z]:\\/i.test(full) ? `\\\\?\\${full}` : full;
}

/** @type {any} */
const win32 = {
  resolve,
  normalize,
  /** @param {string} path */
  isAbsolute: (path) => split(path).isAbsolute,
  join,
  relative,
  toNamespacedPath,
  /** @param {string} path */
  dirname: (path) => parse(path).dir || '.',
  /** @param {string} path @param {string} [suffix] */
  basename: (path, suffix = '') => stripSuffix(path, $system.basename(afterDrive(path)), suffix),
  /** @param {string} path */
  extname: (path) => $system.extname(afterDrive(path)),
  /** @param {object} parts */
  format: (parts) => formatPath('\\', parts),
  parse,
  /** @param {string} path @param {string} pattern */
  matchesGlob: (path, pattern) => posix.matchesGlob(forward(path), forward(pattern)),
  sep: '\\',
  delimiter: ';',
  posix,
  _makeLong: toNamespacedPath,
};
win32.win32 = win32;

module.exports = win32;
