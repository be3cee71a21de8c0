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

/** @type {(view: any, index: any, size: number) => boolean} */
const isInside = (view, index, size) =>
  typeof index === 'number' &&
  (index | 0) === index &&
  index >= 0 &&
  view.$viewBytes?.[index + (size - 1)] !== undefined;

/** @typedef {(this: any, index: any, littleEndian?: any) => any} Getter */
/** @typedef {(this: any, index: any, value: any, littleEndian?: any) => void} Setter */

// Each is written out, so that its type is a constant and its feedback its own.
$defineMethods(DataView.prototype, {
  /** @type {Getter} */
  getInt8(index) {
    if (isInside(this, index, 1)) return $loadBytes(this.$viewBytes, index, INT8, true);
    return $getViewValue(this, INT8, 'getInt8', index);
  },
  /** @type {Setter} */
  setInt8(index, value) {
    if (typeof value === 'number' && isInside(this, index, 1)) {
      $storeBytes(this.$viewBytes, index, INT8, true, value);
    } else $setViewValue(this, INT8, 'setInt8', index, value);
  },
  /** @type {Getter} */
  getUint8(index) {
    if (isInside(this, index, 1)) return $loadBytes(this.$viewBytes, index, UINT8, true);
    return $getViewValue(this, UINT8, 'getUint8', index);
  },
  /** @type {Setter} */
  setUint8(index, value) {
    if (typeof value === 'number' && isInside(this, index, 1)) {
      $storeBytes(this.$viewBytes, index, UINT8, true, value);
    } else $setViewValue(this, UINT8, 'setUint8', index, value);
  },
  /** @type {Getter} */
  getInt16(index, littleEndian = undefined) {
    if (isInside(this, index, 2)) return $loadBytes(this.$viewBytes, index, INT16, littleEndian);
    return $getViewValue(this, INT16, 'getInt16', index, littleEndian);
  },
  /** @type {Setter} */
  setInt16(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 2)) {
      $storeBytes(this.$viewBytes, index, INT16, littleEndian, value);
    } else $setViewValue(this, INT16, 'setInt16', index, value, littleEndian);
  },
  /** @type {Getter} */
  getUint16(index, littleEndian = undefined) {
    if (isInside(this, index, 2)) return $loadBytes(this.$viewBytes, index, UINT16, littleEndian);
    return $getViewValue(this, UINT16, 'getUint16', index, littleEndian);
  },
  /** @type {Setter} */
  setUint16(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 2)) {
      $storeBytes(this.$viewBytes, index, UINT16, littleEndian, value);
    } else $setViewValue(this, UINT16, 'setUint16', index, value, littleEndian);
  },
  /** @type {Getter} */
  getInt32(index, littleEndian = undefined) {
    if (isInside(this, index, 4)) return $loadBytes(this.$viewBytes, index, INT32, littleEndian);
    return $getViewValue(this, INT32, 'getInt32', index, littleEndian);
  },
  /** @type {Setter} */
  setInt32(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 4)) {
      $storeBytes(this.$viewBytes, index, INT32, littleEndian, value);
    } else $setViewValue(this, INT32, 'setInt32', index, value, littleEndian);
  },
  /** @type {Getter} */
  getUint32(index, littleEndian = undefined) {
    if (isInside(this, index, 4)) return $loadBytes(this.$viewBytes, index, UINT32, littleEndian);
    return $getViewValue(this, UINT32, 'getUint32', index, littleEndian);
  },
  /** @type {Setter} */
  setUint32(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 4)) {
      $storeBytes(this.$viewBytes, index, UINT32, littleEndian, value);
    } else $setViewValue(this, UINT32, 'setUint32', index, value, littleEndian);
  },
  /** @type {Getter} */
  getFloat16(index, littleEndian = undefined) {
    if (isInside(this, index, 2)) return $loadBytes(this.$viewBytes, index, FLOAT16, littleEndian);
    return $getViewValue(this, FLOAT16, 'getFloat16', index, littleEndian);
  },
  /** @type {Setter} */
  setFloat16(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 2)) {
      $storeBytes(this.$viewBytes, index, FLOAT16, littleEndian, value);
    } else $setViewValue(this, FLOAT16, 'setFloat16', index, value, littleEndian);
  },
  /** @type {Getter} */
  getFloat32(index, littleEndian = undefined) {
    if (isInside(this, index, 4)) return $loadBytes(this.$viewBytes, index, FLOAT32, littleEndian);
    return $getViewValue(this, FLOAT32, 'getFloat32', index, littleEndian);
  },
  /** @type {Setter} */
  setFloat32(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 4)) {
      $storeBytes(this.$viewBytes, index, FLOAT32, littleEndian, value);
    } else $setViewValue(this, FLOAT32, 'setFloat32', index, value, littleEndian);
  },
  /** @type {Getter} */
  getFloat64(index, littleEndian = undefined) {
    if (isInside(this, index, 8)) return $loadBytes(this.$viewBytes, index, FLOAT64, littleEndian);
    return $getViewValue(this, FLOAT64, 'getFloat64', index, littleEndian);
  },
  /** @type {Setter} */
  setFloat64(index, value, littleEndian = undefined) {
    if (typeof value === 'number' && isInside(this, index, 8)) {
      $storeBytes(this.$viewBytes, index, FLOAT64, littleEndian, value);
    } else $setViewValue(this, FLOAT64, 'setFloat64', index, value, littleEndian);
  },
  /** @type {Getter} */
  getBigInt64(index, littleEndian = undefined) {
    if (isInside(this, index, 8)) return $loadBytes(this.$viewBytes, index, BIGINT64, littleEndian);
    return $getViewValue(this, BIGINT64, 'getBigInt64', index, littleEndian);
  },
  /** @type {Setter} */
  setBigInt64(index, value, littleEndian = undefined) {
    if (typeof value === 'bigint' && isInside(this, index, 8)) {
      $storeBytes(this.$viewBytes, index, BIGINT64, littleEndian, value);
    } else $setViewValue(this, BIGINT64, 'setBigInt64', index, value, littleEndian);
  },
  /** @type {Getter} */
  getBigUint64(index, littleEndian = undefined) {
    if (isInside(this, index, 8)) return $loadBytes(this.$viewBytes, index, BIGUINT64, littleEndian);
    return $getViewValue(this, BIGUINT64, 'getBigUint64', index, littleEndian);
  },
  /** @type {Setter} */
  setBigUint64(index, value, littleEndian = undefined) {
    if (typeof value === 'bigint' && isInside(this, index, 8)) {
      $storeBytes(this.$viewBytes, index, BIGUINT64, littleEndian, value);
    } else $setViewValue(this, BIGUINT64, 'setBigUint64', index, value, littleEndian);
  },
});
$defineTag(DataView.prototype, 'DataView');
