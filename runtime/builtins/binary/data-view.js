// The accessors of DataView. A view has a Uint8Array of its bytes, through which
// the usual case is plain JavaScript that the optimizer inlines; natives do the rest.

// ElementType.
const INT8 = 0;
const UINT8 = 1;
const INT16 = 3;
const UINT16 = 4;
const INT32 = 5;
const UINT32 = 6;
const FLOAT32 = 7;
const FLOAT64 = 8;
const FLOAT16 = 9;
const BIGINT64 = 10;
const BIGUINT64 = 11;

const scratch = new ArrayBuffer(8);
const words = new Int32Array(scratch);
const single = new Float32Array(scratch);
const double = new Float64Array(scratch);

/** @type {(view: any, index: any, size: number) => boolean} */
const canRead = (view, index, size) =>
  typeof index === 'number' &&
  (index | 0) === index &&
  index >= 0 &&
  view.$viewBytes?.[index + (size - 1)] !== undefined;

/** @type {(view: any, index: any, size: number, value: any) => boolean} */
const canWrite = (view, index, size, value) => typeof value === 'number' && canRead(view, index, size);

/** @typedef {(bytes: Uint8Array, at: number, littleEndian: any) => number} Read */
/** @typedef {(bytes: Uint8Array, at: number, littleEndian: any, value: number) => void} Write */

/** @type {(bits: number) => number} */
const swap16 = (bits) => ((bits & 0xff) << 8) | ((bits >> 8) & 0xff);

/** @type {(bits: number) => number} */
const swap32 = (bits) => (bits << 24) | ((bits & 0xff00) << 8) | ((bits >> 8) & 0xff00) | (bits >>> 24);

/** @type {Read} */
const read16 = (bytes, at, littleEndian) => (littleEndian ? $loadBytes(bytes, at, 2) : swap16($loadBytes(bytes, at, 2)));

/** @type {Read} */
const read32 = (bytes, at, littleEndian) => (littleEndian ? $loadBytes(bytes, at, 4) : swap32($loadBytes(bytes, at, 4)));

/** @type {Read} */
const readFloat32 = (bytes, at, littleEndian) => {
  words[0] = read32(bytes, at, littleEndian);
  return single[0];
};

/** @type {Read} */
const readFloat64 = (bytes, at, littleEndian) => {
  words[littleEndian ? 0 : 1] = read32(bytes, at, littleEndian);
  words[littleEndian ? 1 : 0] = read32(bytes, at + 4, littleEndian);
  return double[0];
};

/** @type {Write} */
const write16 = (bytes, at, littleEndian, value) => $storeBytes(bytes, at, 2, littleEndian ? value : swap16(value));

/** @type {Write} */
const write32 = (bytes, at, littleEndian, value) => $storeBytes(bytes, at, 4, littleEndian ? value : swap32(value));

/** @type {Write} */
const writeFloat32 = (bytes, at, littleEndian, value) => {
  single[0] = value;
  write32(bytes, at, littleEndian, words[0]);
};

/** @type {Write} */
const writeFloat64 = (bytes, at, littleEndian, value) => {
  double[0] = value;
  write32(bytes, at, littleEndian, words[littleEndian ? 0 : 1]);
  write32(bytes, at + 4, littleEndian, words[littleEndian ? 1 : 0]);
};

/** @typedef {(this: any, index: any, littleEndian?: any) => any} Getter */
/** @typedef {(this: any, index: any, value: any, littleEndian?: any) => void} Setter */

$defineMethods(DataView.prototype, {
  /** @type {Getter} */
  getInt8(index) {
    if (!canRead(this, index, 1)) return $getViewValue(this, INT8, 'getInt8', index);
    return (this.$viewBytes[index] << 24) >> 24;
  },
  /** @type {Setter} */
  setInt8(index, value) {
    if (canWrite(this, index, 1, value)) this.$viewBytes[index] = value;
    else $setViewValue(this, INT8, 'setInt8', index, value);
  },
  /** @type {Getter} */
  getUint8(index) {
    if (!canRead(this, index, 1)) return $getViewValue(this, UINT8, 'getUint8', index);
    return this.$viewBytes[index];
  },
  /** @type {Setter} */
  setUint8(index, value) {
    if (canWrite(this, index, 1, value)) this.$viewBytes[index] = value;
    else $setViewValue(this, UINT8, 'setUint8', index, value);
  },
  /** @type {Getter} */
  getInt16(index, littleEndian = undefined) {
    if (!canRead(this, index, 2)) return $getViewValue(this, INT16, 'getInt16', index, littleEndian);
    return (read16(this.$viewBytes, index, littleEndian) << 16) >> 16;
  },
  /** @type {Setter} */
  setInt16(index, value, littleEndian = undefined) {
    if (canWrite(this, index, 2, value)) write16(this.$viewBytes, index, littleEndian, value | 0);
    else $setViewValue(this, INT16, 'setInt16', index, value, littleEndian);
  },
  /** @type {Getter} */
  getUint16(index, littleEndian = undefined) {
    if (!canRead(this, index, 2)) return $getViewValue(this, UINT16, 'getUint16', index, littleEndian);
    return read16(this.$viewBytes, index, littleEndian);
  },
  /** @type {Setter} */
  setUint16(index, value, littleEndian = undefined) {
    if (canWrite(this, index, 2, value)) write16(this.$viewBytes, index, littleEndian, value | 0);
    else $setViewValue(this, UINT16, 'setUint16', index, value, littleEndian);
  },
  /** @type {Getter} */
  getInt32(index, littleEndian = undefined) {
    if (!canRead(this, index, 4)) return $getViewValue(this, INT32, 'getInt32', index, littleEndian);
    return read32(this.$viewBytes, index, littleEndian);
  },
  /** @type {Setter} */
  setInt32(index, value, littleEndian = undefined) {
    if (canWrite(this, index, 4, value)) write32(this.$viewBytes, index, littleEndian, value | 0);
    else $setViewValue(this, INT32, 'setInt32', index, value, littleEndian);
  },
  /** @type {Getter} */
  getUint32(index, littleEndian = undefined) {
    if (!canRead(this, index, 4)) return $getViewValue(this, UINT32, 'getUint32', index, littleEndian);
    return read32(this.$viewBytes, index, littleEndian) >>> 0;
  },
  /** @type {Setter} */
  setUint32(index, value, littleEndian = undefined) {
    if (canWrite(this, index, 4, value)) write32(this.$viewBytes, index, littleEndian, value | 0);
    else $setViewValue(this, UINT32, 'setUint32', index, value, littleEndian);
  },
  /** @type {Getter} */
  getFloat16(index, littleEndian = undefined) {
    return $getViewValue(this, FLOAT16, 'getFloat16', index, littleEndian);
  },
  /** @type {Setter} */
  setFloat16(index, value, littleEndian = undefined) {
    $setViewValue(this, FLOAT16, 'setFloat16', index, value, littleEndian);
  },
  /** @type {Getter} */
  getFloat32(index, littleEndian = undefined) {
    if (!canRead(this, index, 4)) return $getViewValue(this, FLOAT32, 'getFloat32', index, littleEndian);
    return readFloat32(this.$viewBytes, index, littleEndian);
  },
  /** @type {Setter} */
  setFloat32(index, value, littleEndian = undefined) {
    if (canWrite(this, index, 4, value)) writeFloat32(this.$viewBytes, index, littleEndian, value);
    else $setViewValue(this, FLOAT32, 'setFloat32', index, value, littleEndian);
  },
  /** @type {Getter} */
  getFloat64(index, littleEndian = undefined) {
    if (!canRead(this, index, 8)) return $getViewValue(this, FLOAT64, 'getFloat64', index, littleEndian);
    return readFloat64(this.$viewBytes, index, littleEndian);
  },
  /** @type {Setter} */
  setFloat64(index, value, littleEndian = undefined) {
    if (canWrite(this, index, 8, value)) writeFloat64(this.$viewBytes, index, littleEndian, value);
    else $setViewValue(this, FLOAT64, 'setFloat64', index, value, littleEndian);
  },
  /** @type {Getter} */
  getBigInt64(index, littleEndian = undefined) {
    return $getViewValue(this, BIGINT64, 'getBigInt64', index, littleEndian);
  },
  /** @type {Setter} */
  setBigInt64(index, value, littleEndian = undefined) {
    $setViewValue(this, BIGINT64, 'setBigInt64', index, value, littleEndian);
  },
  /** @type {Getter} */
  getBigUint64(index, littleEndian = undefined) {
    return $getViewValue(this, BIGUINT64, 'getBigUint64', index, littleEndian);
  },
  /** @type {Setter} */
  setBigUint64(index, value, littleEndian = undefined) {
    $setViewValue(this, BIGUINT64, 'setBigUint64', index, value, littleEndian);
  },
});
$defineTag(DataView.prototype, 'DataView');
