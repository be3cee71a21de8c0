// A guest's descriptors, and the paths that it can reach from them.
'use strict';

const fs = require('fs');
const { FILE_TYPES, RIGHTS, failure, fileTypeOf } = require('internal/wasi/abi');

/**
 * @typedef {object} Descriptor
 * @property {number} fd The host's.
 * @property {number} type
 * @property {number} rights
 * @property {number} inheritedRights
 * @property {number} flags
 * @property {number | null} position Null where the host's own counts: in a stream, and in the standard three.
 * @property {string} path Real, on the host.
 * @property {string} [name] Of a folder that the guest was given.
 * @property {(WasiEntry & {name: string})[]} [listing] Of a folder that is being read.
 */

/** @param {string} names */
const rightsNamed = (names) => names.split(' ').reduce((all, name) => all | RIGHTS[name], 0);

const ALL_RIGHTS = 2 * RIGHTS.accept - 1;
const TERMINAL_RIGHTS = rightsNamed('read setFlags write status poll');
const FILE_RIGHTS = TERMINAL_RIGHTS | rightsNamed('datasync seek sync tell advise allocate setSize setTimes');
const FOLDER_RIGHTS = ALL_RIGHTS & ~rightsNamed('datasync read seek tell write allocate setSize shutdown accept');
const MAX_LINKS = 32;

/** With all the rights that suit its kind. @param {number} fd @param {string} path @returns {Descriptor} */
function describe(fd, path) {
  const type = fileTypeOf(fs.fstatSync(fd));
  /** @type {Descriptor} */
  const descriptor = { fd, type, rights: ALL_RIGHTS, inheritedRights: ALL_RIGHTS, flags: 0, position: null, path };
  if (type === FILE_TYPES.directory) return { ...descriptor, rights: FOLDER_RIGHTS, inheritedRights: FOLDER_RIGHTS | FILE_RIGHTS };
  if (type === FILE_TYPES.file) return { ...descriptor, rights: FILE_RIGHTS, inheritedRights: 0 };
  if (type === FILE_TYPES.socket) return { ...descriptor, rights: TERMINAL_RIGHTS | RIGHTS.shutdown | RIGHTS.accept };
  // A C library knows a terminal by its lack of the right to seek.
  return require('tty').isatty(fd) ? { ...descriptor, rights: TERMINAL_RIGHTS, inheritedRights: 0 } : descriptor;
}

/** @param {string} path */
const linkAt = (path) => (fs.lstatSync(path, { throwIfNoEntry: false })?.isSymbolicLink() ? fs.readlinkSync(path) : undefined);

/**
 * The host's path, which lies under the folder and has no link before its last part.
 * @param {string} folder
 * @param {string} path
 * @param {boolean} followsLastLink
 */
function resolveBeneath(folder, path, followsLastLink) {
  /** @type {string[]} */
  const waiting = [];
  const enqueue = (/** @type {string} */ text) => {
    if (text[0] === '/') throw failure('ENOTCAPABLE');
    waiting.push(...text.split('/').reverse());
  };
  if (path.includes('\0')) throw failure('EINVAL');
  if (path.length > 4096) throw failure('ENAMETOOLONG');
  const parts = [folder];
  enqueue(path);
  for (let links = 0, part; (part = waiting.pop()) !== undefined; ) {
    if (part === '..') {
      if (parts.length === 1) throw failure('ENOTCAPABLE');
      parts.pop();
    } else if (part !== '' && part !== '.') {
      const target = waiting.length !== 0 || followsLastLink ? linkAt(`${parts.join('/')}/${part}`) : undefined;
      if (target !== undefined && ++links > MAX_LINKS) throw failure('ELOOP');
      if (target === undefined) parts.push(part);
      else enqueue(target);
    }
  }
  return parts.join('/') + (path.endsWith('/') ? '/' : '');
}

class Descriptors {
  /** @type {(Descriptor | undefined)[]} */
  #all = [];
  #streams;

  /** @param {number[]} streams @param {Record<string, unknown>} folders */
  constructor(streams, folders) {
    this.#streams = streams;
    this.#all.length = streams.length;
    try {
      for (const [name, given] of Object.entries(folders)) {
        const path = fs.realpathSync(`${given}`);
        this.#all.push({ ...describe(fs.openSync(path, fs.constants.O_DIRECTORY), path), name });
      }
    } catch (/** @type {any} */ { code }) {
      throw Object.assign(new Error(`UVWASI_${code}, uvwasi_init`), { code: `UVWASI_${code}`, syscall: 'uvwasi_init' });
    }
  }

  /** @param {number} number @param {number} rights Those that it must have. */
  get(number, rights = 0) {
    // Describing a standard stream is a look, so it waits until the guest uses that.
    if (number < this.#streams.length && !(number in this.#all)) this.#all[number] = describe(this.#streams[number], '');
    const descriptor = this.#all[number];
    if (descriptor === undefined) throw failure('EBADF');
    if ((rights & ~descriptor.rights) !== 0) throw failure('ENOTCAPABLE');
    return descriptor;
  }

  /** Gives the lowest free number. @param {Descriptor} descriptor */
  add(descriptor) {
    let number = 0;
    while (number < this.#all.length && (this.#all[number] !== undefined || !(number in this.#all))) number++;
    this.#all[number] = descriptor;
    return number;
  }

  /** @param {number} number @param {number} [successor] The one that takes its place. */
  close(number, successor) {
    const moved = successor === undefined ? undefined : this.get(successor);
    if (number === successor) return;
    fs.closeSync(this.get(number).fd);
    this.#all[number] = moved;
    if (successor !== undefined) this.#all[successor] = undefined;
  }
}

module.exports = { Descriptors, describe, resolveBeneath };
