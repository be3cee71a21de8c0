// The numbers and the memory layouts of WASI preview 1.
'use strict';

const { Buffer } = require('buffer');

/** @type {<Name extends string, T>(names: readonly Name[], valueAt: (index: number) => T) => Record<Name, T>} */
const numbered = (names, valueAt) => /** @type {any} */ (Object.fromEntries(names.map((name, index) => [name, valueAt(index)])));

const ERRNO = numbered(
  `SUCCESS E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EALREADY EBADF EBADMSG EBUSY ECANCELED ECHILD
  ECONNABORTED ECONNREFUSED ECONNRESET EDEADLK EDESTADDRREQ EDOM EDQUOT EEXIST EFAULT EFBIG EHOSTUNREACH EIDRM EILSEQ
  EINPROGRESS EINTR EINVAL EIO EISCONN EISDIR ELOOP EMFILE EMLINK EMSGSIZE EMULTIHOP ENAMETOOLONG ENETDOWN ENETRESET
  ENETUNREACH ENFILE ENOBUFS ENODEV ENOENT ENOEXEC ENOLCK ENOLINK ENOMEM ENOMSG ENOPROTOOPT ENOSPC ENOSYS ENOTCONN
  ENOTDIR ENOTEMPTY ENOTRECOVERABLE ENOTSOCK ENOTSUP ENOTTY ENXIO EOVERFLOW EOWNERDEAD EPERM EPIPE EPROTO
  EPROTONOSUPPORT EPROTOTYPE ERANGE EROFS ESPIPE ESRCH ESTALE ETIMEDOUT ETXTBSY EXDEV ENOTCAPABLE`.split(/\s+/),
  (index) => index,
);

const RIGHTS = numbered(
  `datasync read seek setFlags sync tell write advise allocate createDirectory createFile linkSource linkTarget open
  readdir readlink renameSource renameTarget pathStatus pathSetSize pathSetTimes status setSize setTimes symlink
  removeDirectory unlink poll shutdown accept`.split(/\s+/),
  (index) => 2 ** index,
);

const FILE_TYPES = { unknown: 0, blockDevice: 1, characterDevice: 2, directory: 3, file: 4, socket: 6, link: 7 };
const FLAGS = { append: 1, dsync: 2, nonblock: 4, rsync: 8, sync: 16 };

/** What proc_exit throws to get back to `start`. */
class Exit {
  /** @param {number} status */
  constructor(status) {
    this.status = status;
  }
}

/** What a call throws to fail. It has a `code`, as the errors of `fs` do. @param {string} code */
const failure = (code) => ({ code });

/** @param {any} error */
function errnoOf(error) {
  const errno = ERRNO[error?.code] ?? (['ERR_OUT_OF_RANGE', 'ERR_INVALID_ARG_VALUE'].includes(error?.code) ? ERRNO.EINVAL : undefined);
  if (errno !== undefined) return errno;
  if (error?.syscall !== undefined) return ERRNO.ENOSYS;
  throw error;
}

/** @param {WasiEntry} entry */
function fileTypeOf(entry) {
  if (entry.isFile()) return FILE_TYPES.file;
  if (entry.isDirectory()) return FILE_TYPES.directory;
  if (entry.isSymbolicLink()) return FILE_TYPES.link;
  if (entry.isCharacterDevice()) return FILE_TYPES.characterDevice;
  if (entry.isBlockDevice()) return FILE_TYPES.blockDevice;
  return entry.isSocket() || entry.isFIFO() ? FILE_TYPES.socket : FILE_TYPES.unknown;
}

class GuestMemory {
  #memory;

  /** @param {{buffer: ArrayBuffer}} memory */
  constructor(memory) {
    this.#memory = memory;
  }

  /** A call asks for all its places before it has an effect. @param {number} start @param {number} length */
  at(start, length) {
    const { buffer } = this.#memory;
    if (start + length > buffer.byteLength) throw failure('EOVERFLOW');
    return Buffer.from(buffer, start, length);
  }

  /** The buffers of an array of iovec. @param {number} start @param {number} count */
  vectors(start, count) {
    const list = this.at(start, 8 * count);
    return Array.from({ length: count }, (_, i) => this.at(list.readUInt32LE(8 * i), list.readUInt32LE(8 * i + 4)));
  }

  /** Writes a filestat. @param {number} start @param {WasiStatus} status */
  writeStatus(start, status) {
    const { dev, ino, nlink, size, atimeNs, mtimeNs, ctimeNs } = status;
    const place = this.at(start, 64);
    [dev, ino, BigInt(fileTypeOf(status)), nlink, size, atimeNs, mtimeNs, ctimeNs].forEach((field, i) =>
      place.writeBigUInt64LE(BigInt.asUintN(64, field), 8 * i),
    );
  }
}

/**
 * The seconds of access and of change that fstflags ask for.
 * @param {bigint[]} given In nanoseconds.
 * @param {number} flags
 * @param {() => WasiStatus} current
 */
function timesToSet(given, flags, current) {
  const [GIVEN, NOW] = [1, 2];
  if (flags > 15) throw failure('EINVAL');
  return given.map((nanoseconds, i) => {
    const choice = (flags >> (2 * i)) & 3;
    if (choice === (GIVEN | NOW)) throw failure('EINVAL');
    if (choice === NOW) return Date.now() / 1e3;
    return Number(choice === GIVEN ? nanoseconds : current()[i === 0 ? 'atimeNs' : 'mtimeNs']) / 1e9;
  });
}

module.exports = { ERRNO, Exit, FILE_TYPES, FLAGS, GuestMemory, RIGHTS, errnoOf, failure, fileTypeOf, timesToSet };
