// fs.watch, which the kernel tells of changes, and fs.watchFile, which polls.
'use strict';

const EventEmitter = require('events');
const { fs: constants } = require('internal/constants/table');
const { toOptions, toPath } = require('internal/fs/arguments');
const { decode } = require('internal/fs/contents');
const { createStats } = require('internal/fs/stats');
const { MAIN_LOOP, Watcher } = require('internal/loop/event-loop');
const { globals } = require('internal/timers/timers');
const { errnoOf, fileError } = require('internal/base/system-errors');
const { AbortError, codedError, invalidArgType, invalidArgValue } = require('internal/base/errors');
const { validateBoolean, validateFunction, validateInteger, validateObject, validateOneOf, validateUint32 } = require('internal/base/validators');
const { basename, join, matchesGlob, resolve } = require('path');

const { S_IFDIR } = constants;
const ENOENT = errnoOf('ENOENT');
const { setInterval } = globals;

/** @typedef {import('internal/fs/arguments').Options} Options */

/** @param {unknown} rule @param {string} name @returns {(path: string) => unknown} */
function toTest(rule, name) {
  if (typeof rule === 'function') return (path) => rule(path);
  if ($classOf(rule) === 'RegExp') return (path) => path.search(/** @type {RegExp} */ (rule)) >= 0;
  if (typeof rule !== 'string') throw invalidArgType(name, ['string', 'RegExp', 'Function'], rule);
  if (rule === '') throw invalidArgValue(name, rule, 'must be a non-empty string');
  return (path) => matchesGlob(rule.includes('/') ? path : basename(path), rule);
}

/** @param {unknown} ignore */
function toTests(ignore) {
  if (ignore === undefined || ignore === null) return [];
  if (!Array.isArray(ignore)) return [toTest(ignore, 'options.ignore')];
  return ignore.map((rule, i) => toTest(rule, `options.ignore[${i}]`));
}

class FSWatcher extends /** @type {any} */ (EventEmitter) {
  /** By folder, relative to the root. @type {Map<string, InstanceType<typeof Watcher>>} */
  #watchers = new Map();
  #root;
  #options;
  #isReferenced;
  #ignored;

  /** @param {string} root @param {Options} options */
  constructor(root, options) {
    super();
    for (const name of ['persistent', 'recursive']) validateBoolean(options[name] ?? false, `options.${name}`);
    this.#ignored = toTests(options.ignore);
    this.#root = root && resolve(root);
    this.#options = options;
    this.#isReferenced = options.persistent !== false;
    const result = root === '' ? ENOENT : this.#watch('', false);
    if (result < 0 && (result !== ENOENT || options.throwIfNoEntry !== false)) {
      throw Object.assign(fileError(result, 'watch', root), { filename: root });
    }
    if (options.signal?.aborted) this.close();
    options.signal?.addEventListener('abort', () => this.close(), { once: true });
  }

  /** Gives a negative number on failure. @param {string} folder @param {boolean} isNew @returns {number} */
  #watch(folder, isNew) {
    const path = join(this.#root, folder);
    const address = $system.watchPath(MAIN_LOOP, path);
    if (address < 0) return address;
    const watcher = new Watcher(address, (isRename, _, name) => this.#changed(isRename !== 0, join(folder, name)), 'FSEventWrap');
    watcher.owner = this;
    watcher.setReferenced(this.#isReferenced);
    this.#watchers.set(folder, watcher);
    const listing = this.#options.recursive ? $system.readdir(path, false) : 0;
    for (const name of typeof listing === 'number' ? [] : listing) {
      if (typeof name !== 'string' || this.#watchers.size === 0) continue;
      // What was put there before the watch began would otherwise go unreported.
      if (isNew) process.nextTick(() => this.#watchers.size > 0 && this.#changed(true, join(folder, name)));
      else if (!this.#isIgnored(join(folder, name))) this.#follow(join(folder, name), false);
    }
    return address;
  }

  /** @param {string} name */
  #isIgnored(name) {
    return this.#ignored.some((test) => test(name));
  }

  /** @param {string} name @param {boolean} isNew */
  #follow(name, isNew) {
    this.#watchers.get(name)?.close();
    this.#watchers.delete(name);
    if ($system.fileType(join(this.#root, name), false) === S_IFDIR) this.#watch(name, isNew);
  }

  /** @param {boolean} isRename @param {string} name */
  #changed(isRename, name) {
    if (this.#isIgnored(name)) return;
    const { encoding, recursive } = this.#options;
    if (isRename && recursive) this.#follow(name, true);
    this.emit('change', isRename ? 'rename' : 'change', encoding ? decode(Buffer.from(name), encoding) : name);
  }

  /** @param {boolean} wanted */
  #setReferenced(wanted) {
    this.#isReferenced = wanted;
    for (const watcher of this.#watchers.values()) watcher.setReferenced(wanted);
    return this;
  }

  ref() {
    return this.#setReferenced(true);
  }

  unref() {
    return this.#setReferenced(false);
  }

  close() {
    if (this.#watchers.size === 0) return;
    for (const watcher of this.#watchers.values()) watcher.close();
    this.#watchers.clear();
    process.nextTick(() => this.emit('close'));
  }
}

/** @param {unknown} path @param {any} [options] @param {Function} [listener] */
function watch(path, options, listener = typeof options === 'function' ? options : undefined) {
  const watcher = new FSWatcher(`${toPath(path, 'filename')}`, toOptions(options));
  return listener === undefined ? watcher : watcher.on('change', listener);
}

/** @param {unknown} path @param {Options} options */
async function* watchAsIterator(path, options = {}) {
  toPath(path, 'filename');
  validateObject(options, 'options');
  const { maxQueue = 2048, overflow = 'ignore', signal } = toOptions(options);
  validateInteger(maxQueue, 'options.maxQueue');
  validateOneOf(overflow, 'options.overflow', ['ignore', 'error']);
  const watcher = watch(path, options);
  /** @type {object[]} */
  const queue = [];
  let hasOverflowed = false;
  let wake = () => {};
  watcher.on('close', () => wake());
  watcher.on('change', (/** @type {string} */ eventType, /** @type {unknown} */ filename) => {
    if (queue.length < maxQueue) queue.push({ __proto__: null, eventType, filename });
    else if (overflow === 'error') hasOverflowed = true;
    else process.emitWarning('fs.watch maxQueue exceeded');
    wake();
  });
  try {
    while (!signal?.aborted) {
      if (hasOverflowed) throw codedError(Error, 'ERR_FS_WATCH_QUEUE_OVERFLOW', `fs.watch() queued more than ${maxQueue} events`);
      if (queue.length > 0) yield queue.shift();
      else await new Promise((resolve) => (wake = () => resolve(undefined)));
    }
    throw new AbortError(undefined, { cause: signal.reason });
  } finally {
    watcher.close();
  }
}

/** @type {Map<string, StatWatcher>} */
const polled = new Map();
/** Every field but the time of access, which reading the file changes. @param {unknown[]} fields */
const fingerprint = (fields) => fields.toSpliced(10, 2).join();

class StatWatcher extends /** @type {any} */ (EventEmitter) {
  #timer;

  /** @param {string} path @param {Options} options */
  constructor(path, { bigint = false, interval = 5007, persistent = true }) {
    super();
    validateUint32(interval, 'interval');
    const examine = () => {
      const fields = $system.stat(path, true, bigint);
      return typeof fields === 'number' ? Array(18).fill(bigint ? 0n : 0) : fields;
    };
    let previous = examine();
    if (!previous[1]) process.nextTick(() => this.emit('change', createStats(previous), createStats(previous)));
    this.#timer = setInterval(() => {
      const [before, now] = [previous, (previous = examine())];
      if (fingerprint(before) !== fingerprint(now)) this.emit('change', createStats(now), createStats(before));
    }, interval);
    if (!persistent) this.unref();
  }

  ref() {
    this.#timer.ref();
    return this;
  }

  unref() {
    this.#timer.unref();
    return this;
  }

  stop() {
    if (this.#timer._destroyed) return;
    this.#timer.close();
    process.nextTick(() => this.emit('stop'));
  }
}

/** @param {unknown} path @param {any} options @param {Function} [listener] */
function watchFile(path, options, listener = options) {
  validateFunction(listener, 'listener');
  const absolute = resolve(`${toPath(path, 'filename')}`);
  const watcher = polled.get(absolute) ?? new StatWatcher(absolute, toOptions(options));
  polled.set(absolute, watcher);
  return watcher.on('change', listener);
}

/** @param {unknown} path @param {Function} [listener] */
function unwatchFile(path, listener) {
  const absolute = resolve(`${toPath(path, 'filename')}`);
  const watcher = polled.get(absolute);
  if (watcher === undefined) return;
  if (listener === undefined) watcher.removeAllListeners('change');
  else watcher.removeListener('change', listener);
  if (watcher.listenerCount('change') > 0) return;
  watcher.stop();
  polled.delete(absolute);
}

module.exports = { unwatchFile, watch, watchAsIterator, watchFile };
