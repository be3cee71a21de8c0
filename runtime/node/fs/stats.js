// Stats and Dirent: what is known of a file.
'use strict';

const { fs: constants } = require('internal/constants/table');

const TIMES = ['atime', 'mtime', 'ctime', 'birthtime'];
const FIRST_TIME = 10;
const TYPE_TESTS = {
  isDirectory: constants.S_IFDIR,
  isFile: constants.S_IFREG,
  isBlockDevice: constants.S_IFBLK,
  isCharacterDevice: constants.S_IFCHR,
  isSymbolicLink: constants.S_IFLNK,
  isFIFO: constants.S_IFIFO,
  isSocket: constants.S_IFSOCK,
};

/** @param {any} stats @param {any[]} fields */
function copyCounts(stats, fields) {
  stats.dev = fields[0];
  stats.mode = fields[1];
  stats.nlink = fields[2];
  stats.uid = fields[3];
  stats.gid = fields[4];
  stats.rdev = fields[5];
  stats.blksize = fields[6];
  stats.ino = fields[7];
  stats.size = fields[8];
  stats.blocks = fields[9];
}

/** @this {any} @param {number[]} [fields] As `$system.stat` gives them. Old programs pass each one by itself. */
function Stats(fields) {
  if (!$isArray(fields)) {
    const given = Array.from(arguments);
    copyCounts(this, given);
    TIMES.forEach((name, index) => (this[`${name}Ms`] = given[FIRST_TIME + index]));
    return;
  }
  const known = /** @type {number[]} */ (fields);
  copyCounts(this, known);
  this.atimeMs = known[10] * 1000 + known[11] / 1e6;
  this.mtimeMs = known[12] * 1000 + known[13] / 1e6;
  this.ctimeMs = known[14] * 1000 + known[15] / 1e6;
  this.birthtimeMs = known[16] * 1000 + known[17] / 1e6;
}

/** @this {any} @param {bigint[]} fields */
function BigIntStats(fields) {
  copyCounts(this, fields);
  const times = TIMES.map(
    (_, index) => fields[FIRST_TIME + 2 * index] * 1_000_000_000n + fields[FIRST_TIME + 2 * index + 1],
  );
  TIMES.forEach((name, index) => (this[`${name}Ms`] = times[index] / 1_000_000n));
  TIMES.forEach((name, index) => (this[`${name}Ns`] = times[index]));
}
Object.setPrototypeOf(BigIntStats.prototype, Stats.prototype);

for (const name of TIMES) {
  Object.defineProperty(Stats.prototype, name, {
    get() {
      return (this[name] = new Date(Math.round(Number(this[`${name}Ms`]))));
    },
    set(value) {
      $defineField(this, name, value);
    },
    enumerable: true,
    configurable: true,
  });
}

for (const name of TIMES) {
  Object.defineProperty(Stats.prototype, `${name}Instant`, {
    get() {
      const milliseconds = this[`${name}Ms`];
      const whole = Math.floor(Number(milliseconds));
      const nanoseconds = this[`${name}Ns`] ?? BigInt(whole) * 1_000_000n + BigInt(Math.round((milliseconds - whole) * 1e6));
      return new $global.Temporal.Instant(nanoseconds);
    },
    configurable: true,
  });
}

class Dirent {
  /** @param {any} name @param {number} type The S_IFMT bits. @param {any} parentPath */
  constructor(name, type, parentPath) {
    this.name = name;
    this.parentPath = parentPath;
    this.$type = type;
  }
}

const { S_IFMT } = constants;
for (const [name, type] of Object.entries(TYPE_TESTS)) {
  Stats.prototype[name] = function () {
    return (Number(/** @type {any} */ (this).mode) & S_IFMT) === type;
  };
  $defineMethods(Dirent.prototype, {
    [name]() {
      return this.$type === type;
    },
  });
}

class StatFs {
  /** @param {any[]} fields */
  constructor(fields) {
    const [type, bsize, frsize, blocks, bfree, bavail, files, ffree] = fields;
    Object.assign(this, { type, bsize, frsize, blocks, bfree, bavail, files, ffree });
  }
}

/** @param {any[]} fields @returns {any} */
const createStats = (fields) => new /** @type {any} */ (typeof fields[0] === 'bigint' ? BigIntStats : Stats)(fields);

module.exports = { Dirent, StatFs, Stats, createStats };
