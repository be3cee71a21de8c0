// The calls on paths, each of which starts from a folder's descriptor and cannot leave that folder.
'use strict';

const fs = require('fs');
const { FILE_TYPES, FLAGS, RIGHTS, failure, timesToSet } = require('internal/wasi/abi');
const { describe, resolveBeneath } = require('internal/wasi/descriptors');

const { O_APPEND, O_CREAT, O_DIRECTORY, O_DSYNC, O_EXCL, O_NOFOLLOW, O_NONBLOCK, O_RDONLY, O_RDWR, O_SYNC, O_TRUNC, O_WRONLY } = fs.constants;
const FOLLOW_LINK = 1;
/** By the bits of oflags, and of fdflags. */
const OPEN_FLAGS = [O_CREAT, O_DIRECTORY, O_EXCL, O_TRUNC];
const DESCRIPTOR_FLAGS = [O_APPEND, O_DSYNC, O_NONBLOCK, O_SYNC, O_SYNC];

/** @param {number} bits @param {number[]} table */
const translated = (bits, table) => table.reduce((all, flag, bit) => ((bits >> bit) & 1 ? all | flag : all), 0);

/** @type {(guest: WasiGuest, rights: number, folder: number, start: number, length: number, lookup?: number) => string} */
function pathAt({ descriptors, memory }, rights, folder, start, length, lookup = 0) {
  const { path, type } = descriptors.get(folder, rights);
  if (type !== FILE_TYPES.directory || path === '') throw failure('ENOTDIR');
  // The guest may have put a link in the place of a folder that it has open.
  if (fs.realpathSync(path) !== path) throw failure('ENOTCAPABLE');
  return resolveBeneath(path, memory.at(start, length).toString(), (lookup & FOLLOW_LINK) !== 0);
}

/** @type {WasiCalls[string][1]} */
function open(guest, folder, lookup, start, length, how, wantedRights, wantedInherited, flags, opened) {
  const result = guest.memory.at(opened, 4);
  const [rights, inherited] = [wantedRights, wantedInherited].map((wanted) => Number(BigInt.asUintN(30, wanted)));
  const reads = rights & (RIGHTS.read | RIGHTS.readdir);
  const writes = rights & (RIGHTS.write | RIGHTS.datasync | RIGHTS.allocate | RIGHTS.setSize);
  const mode = translated(how, OPEN_FLAGS) | translated(flags, DESCRIPTOR_FLAGS) | (!writes ? O_RDONLY : reads ? O_RDWR : O_WRONLY);
  const needed = RIGHTS.open | (mode & O_CREAT ? RIGHTS.createFile : 0) | (mode & O_TRUNC ? RIGHTS.pathSetSize : 0);
  const path = pathAt(guest, needed, folder, start, length, lookup);
  if (((rights | inherited) & ~guest.descriptors.get(folder).inheritedRights) !== 0) throw failure('ENOTCAPABLE');
  const descriptor = describe(fs.openSync(path, mode | O_NOFOLLOW), path.replace(/(?<=.)\/$/, '').replace(/^\/\//, '/'));
  descriptor.rights &= rights;
  descriptor.inheritedRights &= inherited;
  descriptor.flags = flags & 31;
  if (descriptor.type === FILE_TYPES.file) descriptor.position = flags & FLAGS.append ? fs.fstatSync(descriptor.fd).size : 0;
  result.writeUInt32LE(guest.descriptors.add(descriptor));
}

/** @param {number} rights @param {(path: string) => void} act @returns {WasiCalls[string]} */
const onPath = (rights, act) => ['uuu', (guest, folder, start, length) => act(pathAt(guest, rights, folder, start, length))];

/** @type {WasiCalls} */
module.exports = {
  path_create_directory: onPath(RIGHTS.createDirectory, (path) => fs.mkdirSync(path)),
  path_filestat_get: [
    'uuuuu',
    (guest, folder, lookup, start, length, place) =>
      guest.memory.writeStatus(place, fs.lstatSync(pathAt(guest, RIGHTS.pathStatus, folder, start, length, lookup), { bigint: true })),
  ],
  path_filestat_set_times: [
    'uuuuUUu',
    (guest, folder, lookup, start, length, accessed, changed, flags) => {
      const path = pathAt(guest, RIGHTS.pathSetTimes, folder, start, length, lookup);
      const times = timesToSet([accessed, changed], flags, () => fs.lstatSync(path, { bigint: true }));
      fs.lutimesSync(path, times[0], times[1]);
    },
  ],
  path_link: [
    'uuuuuuu',
    (guest, folder, lookup, start, length, newFolder, newStart, newLength) =>
      fs.linkSync(pathAt(guest, RIGHTS.linkSource, folder, start, length, lookup), pathAt(guest, RIGHTS.linkTarget, newFolder, newStart, newLength)),
  ],
  path_open: ['uuuuuUUuu', open],
  path_readlink: [
    'uuuuuu',
    (guest, folder, start, length, place, room, used) => {
      const target = fs.readlinkSync(pathAt(guest, RIGHTS.readlink, folder, start, length), 'buffer');
      guest.memory.at(used, 4).writeUInt32LE(target.copy(guest.memory.at(place, room)));
    },
  ],
  path_remove_directory: onPath(RIGHTS.removeDirectory, (path) => fs.rmdirSync(path)),
  path_rename: [
    'uuuuuu',
    (guest, folder, start, length, newFolder, newStart, newLength) =>
      fs.renameSync(pathAt(guest, RIGHTS.renameSource, folder, start, length), pathAt(guest, RIGHTS.renameTarget, newFolder, newStart, newLength)),
  ],
  path_symlink: [
    'uuuuu',
    (guest, targetStart, targetLength, folder, start, length) => {
      const target = guest.memory.at(targetStart, targetLength).toString();
      if (target[0] === '/') throw failure('EPERM');
      fs.symlinkSync(target, pathAt(guest, RIGHTS.symlink, folder, start, length));
    },
  ],
  path_unlink_file: onPath(RIGHTS.unlink, (path) => fs.unlinkSync(path)),
};
