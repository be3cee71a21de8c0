// fs.watch, which the kernel tells of changes, and fs.watchFile, which polls.
'use strict';

const EventEmitter = require('events');
const { fs: constants } = require('internal/constants/table');
const { toOptions, toPath } = require('internal/fs/arguments');
const { createStats } = require('internal/fs/stats');
const { MAIN_LOOP, Watcher } = require('internal/loop/event-loop');
const { globals } = require('internal/timers/timers');
const { checked } = require('internal/base/system-errors');
const { validateFunction } = require('internal/base/validators');
const { join, resolve } = require('path');

const { S_IFDIR } = constants;
const { setInterval } = globals;

/** @typedef {import('internal/fs/arguments').Options} Options */

class FSWatcher extends /** @type {any} */ (EventEmitter) {
  /** By folder, relative to the root. @type {Map<string, InstanceType<typeof Watcher>>} */
  #watchers = new Map();
  #root;
  #options;
  #isReferenced;

  /** @param {string} root @param {Options} options */
  constructor(root, options) {
    super();
    this.#root = resolve(root);
    this.#options = options;
    this.#isReferenced = options.persistent !== false;
    checked(this.#watch(''), 'watch', root);
    if (options.signal?.aborted) this.close();
    options.signal?.addEventListener('abort', () => this.close(), { once: true });
  }

  /** Gives a negative number on failure. @param {string} folder @returns {number} */
  #watch(folder) {
    const path = join(this.#root, folder);
    const address = $system.watchPath(MAIN_LOOP, path);
    if (address < 0) return address;
    const watcher = new Watcher(address, (isRename, _, name) => this.#changed(isRename !== 0, join(folder, name)));
    watcher.setReferenced(this.#isReferenced);
    this.#watchers.set(folder, watcher);
    const listing = this.#options.recursive ? $system.readdir(path, false) : 0;
    for (const name of typeof listing === 'number' ? [] : listing) {
      if (typeof name === 'string') this.#follow(join(folder, name));
    }
    return address;
  }

  /** @param {string} name */
  #follow(name) {
    this.#watchers.get(name)?.close();
    this.#watchers.delete(name);
    if ($system.fileType(join(this.#root, name), false) === S_IFDIR) this.#watch(name);
  }

  /** @param {boolean} isRename @param {string} name */
  #changed(isRename, name) {
    if (isRename && this.#options.recursive) this.#follow(name);
    this.emit('change', isRename ? 'rename' : 'change', this.#options.encoding === 'buffer' ? Buffer.from(name) : name);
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

/** @param {any} path @param {any} [options] @param {Function} [listener] */
function watch(path, options, listener = typeof options === 'function' ? options : undefined) {
  const watcher = new FSWatcher(`${toPath(path, 'filename')}`, toOptions(options));
  return listener === undefined ? watcher : watcher.on('change', listener);
}

/** @param {any} path @param {any} [options] */
async function* watchAsIterator(path, options) {
  const watcher = watch(path, options);
  try {
    for await (const [eventType, filename] of /** @type {any} */ (EventEmitter).on(watcher, 'change', {
      signal: options?.signal,
    })) {
      yield Object.assign($create(null), { eventType, filename });
    }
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
    this.#timer.close();
  }
}

/** @param {any} path @param {any} options @param {Function} [listener] */
function watchFile(path, options, listener = options) {
  validateFunction(listener, 'listener');
  const absolute = resolve(`${toPath(path, 'filename')}`);
  const watcher = polled.get(absolute) ?? new StatWatcher(absolute, toOptions(options));
  polled.set(absolute, watcher);
  return watcher.on('change', listener);
}

/** @param {any} path @param {Function} [listener] */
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
