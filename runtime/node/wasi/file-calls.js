// The calls on descriptors.
'use strict';

const { Buffer } = require('buffer');
const fs = require('fs');
const { FILE_TYPES, FLAGS, RIGHTS, failure, fileTypeOf, timesToSet } = require('internal/wasi/abi');

/** @typedef {import('./descriptors').Descriptor} Descriptor */

/** @param {Descriptor} descriptor */
const sizeOf = ({ fd }) => fs.fstatSync(fd).size;

/**
 * @param {boolean} writes
 * @returns {(guest: WasiGuest, number: number, list: number, count: number, offset: bigint | undefined, done: number) => void}
 */
const transfer =
  (writes) =>
  ({ descriptors, memory }, number, list, count, offset, done) => {
    const descriptor = descriptors.get(number, (writes ? RIGHTS.write : RIGHTS.read) | (offset === undefined ? 0 : RIGHTS.seek));
    const result = memory.at(done, 4);
    const buffers = memory.vectors(list, count);
    const moves = offset === undefined && descriptor.position !== null;
    if (moves && writes && descriptor.flags & FLAGS.append) descriptor.position = sizeOf(descriptor);
    const position = offset === undefined ? descriptor.position : Number(offset);
    const size = count === 0 ? 0 : (writes ? fs.writevSync : fs.readvSync)(descriptor.fd, buffers, position ?? undefined);
    if (moves) descriptor.position = Number(position) + size;
    result.writeUInt32LE(size);
  };
const [read, write] = [transfer(false), transfer(true)];

/** @type {(guest: WasiGuest, number: number, offset: bigint, whence: number, reached: number) => void} */
function seek({ descriptors, memory }, number, offset, whence, reached) {
  const FROM_HERE = 1;
  const descriptor = descriptors.get(number, whence === FROM_HERE && offset === 0n ? RIGHTS.tell : RIGHTS.seek);
  const result = memory.at(reached, 8);
  if (whence > 2) throw failure('EINVAL');
  if (descriptor.position === null) throw failure('ESPIPE');
  const position = Number(offset) + (whence === 0 ? 0 : whence === FROM_HERE ? descriptor.position : sizeOf(descriptor));
  if (position < 0 || !Number.isSafeInteger(position)) throw failure('EINVAL');
  result.writeBigUInt64LE(BigInt((descriptor.position = position)));
}

/** @param {WasiGuest} guest @param {number} number */
function nameOfGivenFolder({ descriptors }, number) {
  const { name } = descriptors.get(number);
  if (name === undefined) throw failure('EINVAL');
  return Buffer.from(name);
}

/** @type {(guest: WasiGuest, number: number, start: number, room: number, cookie: bigint, used: number) => void} */
function readFolder({ descriptors, memory }, number, start, room, cookie, used) {
  const HEADER_SIZE = 24;
  const descriptor = descriptors.get(number, RIGHTS.readdir);
  const [place, result] = [memory.at(start, room), memory.at(used, 4)];
  // A cookie is an index into the listing that the first call made, so that removing entries meanwhile skips none.
  if (cookie === 0n || descriptor.listing === undefined) descriptor.listing = fs.readdirSync(descriptor.path, { withFileTypes: true });
  let size = 0;
  for (let next = Number(cookie); next < descriptor.listing.length && size < room; ) {
    const entry = descriptor.listing[next++];
    const record = Buffer.concat([Buffer.alloc(HEADER_SIZE), Buffer.from(entry.name)]);
    const status = fs.lstatSync(`${descriptor.path}/${entry.name}`, { bigint: true, throwIfNoEntry: false });
    record.writeBigUInt64LE(BigInt(next));
    record.writeBigUInt64LE(status?.ino ?? 0n, 8);
    record.writeUInt32LE(record.length - HEADER_SIZE, 16);
    record[20] = fileTypeOf(entry);
    size += record.copy(place, size);
  }
  result.writeUInt32LE(size);
}

/** A guest is given no socket that listens, and reads and writes the others as streams. @param {WasiGuest} guest @param {number} number */
function requireSocket({ descriptors }, number) {
  if (descriptors.get(number).type !== FILE_TYPES.socket) throw failure('ENOTSOCK');
}

/** @param {WasiGuest} guest @param {number} number */
function refuseForSocket(guest, number) {
  requireSocket(guest, number);
  throw failure('ENOTSUP');
}

/** @type {WasiCalls} */
module.exports = {
  fd_advise: [
    'uUUu',
    ({ descriptors }, number, _offset, _length, advice) => {
      descriptors.get(number, RIGHTS.advise);
      if (advice > 5) throw failure('EINVAL');
    },
  ],
  fd_allocate: [
    'uUU',
    ({ descriptors }, number, offset, length) => {
      const descriptor = descriptors.get(number, RIGHTS.allocate);
      if (offset + length > sizeOf(descriptor)) fs.ftruncateSync(descriptor.fd, Number(offset + length));
    },
  ],
  fd_close: ['u', ({ descriptors }, number) => descriptors.close(number)],
  fd_datasync: ['u', ({ descriptors }, number) => fs.fdatasyncSync(descriptors.get(number, RIGHTS.datasync).fd)],
  fd_fdstat_get: [
    'uu',
    ({ descriptors, memory }, number, start) => {
      const { type, flags, rights, inheritedRights } = descriptors.get(number);
      const place = memory.at(start, 24);
      [type | (flags << 16), rights, inheritedRights].forEach((field, i) => place.writeBigUInt64LE(BigInt(field), 8 * i));
    },
  ],
  fd_fdstat_set_flags: ['uu', ({ descriptors }, number, flags) => (descriptors.get(number, RIGHTS.setFlags).flags = flags & 31)],
  fd_fdstat_set_rights: [
    'uUU',
    ({ descriptors }, number, rights, inheritedRights) => {
      const descriptor = descriptors.get(number);
      if (rights & ~BigInt(descriptor.rights) || inheritedRights & ~BigInt(descriptor.inheritedRights)) throw failure('ENOTCAPABLE');
      Object.assign(descriptor, { rights: Number(rights), inheritedRights: Number(inheritedRights) });
    },
  ],
  fd_filestat_get: [
    'uu',
    ({ descriptors, memory }, number, start) =>
      memory.writeStatus(start, fs.fstatSync(descriptors.get(number, RIGHTS.status).fd, { bigint: true })),
  ],
  fd_filestat_set_size: ['uU', ({ descriptors }, number, size) => fs.ftruncateSync(descriptors.get(number, RIGHTS.setSize).fd, Number(size))],
  fd_filestat_set_times: [
    'uUUu',
    ({ descriptors }, number, accessed, changed, flags) => {
      const { fd } = descriptors.get(number, RIGHTS.setTimes);
      const times = timesToSet([accessed, changed], flags, () => fs.fstatSync(fd, { bigint: true }));
      fs.futimesSync(fd, times[0], times[1]);
    },
  ],
  fd_pread: ['uuuUu', read],
  fd_prestat_get: [
    'uu',
    (guest, number, start) => guest.memory.at(start, 8).writeBigUInt64LE(BigInt(nameOfGivenFolder(guest, number).length) << 32n),
  ],
  fd_prestat_dir_name: [
    'uuu',
    (guest, number, start, room) => {
      const name = nameOfGivenFolder(guest, number);
      if (name.length > room) throw failure('ENOBUFS');
      name.copy(guest.memory.at(start, room));
    },
  ],
  fd_pwrite: ['uuuUu', write],
  fd_read: ['uuuu', (guest, number, list, count, done) => read(guest, number, list, count, undefined, done)],
  fd_readdir: ['uuuUu', readFolder],
  fd_renumber: ['uu', ({ descriptors }, from, to) => descriptors.close(to, from)],
  fd_seek: ['uIuu', seek],
  fd_sync: ['u', ({ descriptors }, number) => fs.fsyncSync(descriptors.get(number, RIGHTS.sync).fd)],
  fd_tell: ['uu', (guest, number, reached) => seek(guest, number, 0n, 1, reached)],
  fd_write: ['uuuu', (guest, number, list, count, done) => write(guest, number, list, count, undefined, done)],
  sock_accept: ['uuu', refuseForSocket],
  sock_recv: [
    'uuuuuu',
    (guest, number, list, count, flags, done, outcome) => {
      (flags === 0 ? requireSocket : refuseForSocket)(guest, number);
      guest.memory.at(outcome, 2).fill(0);
      read(guest, number, list, count, undefined, done);
    },
  ],
  sock_send: [
    'uuuuu',
    (guest, number, list, count, _flags, done) => {
      requireSocket(guest, number);
      write(guest, number, list, count, undefined, done);
    },
  ],
  sock_shutdown: ['uu', refuseForSocket],
};
