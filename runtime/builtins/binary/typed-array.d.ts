// The internals of typed arrays, DataView and Atomics.

declare const $TypedArray: any;
/** A TypeError for what is no typed array, or is detached or out of bounds. */
declare function $validTypedArrayLength(array: any): number;
declare function $typedArrayCreate(constructor: any, length: number): any;
declare function $typedArraySpeciesCreate(exemplar: any, length: number): any;
declare function $typedArrayClone(array: any): any;
declare function $sortNumerically(array: any): any;
/** What the source yields, or the source as an object if it is not iterable. */
declare var $listIfIterable: (source: any) => any;

declare function $loadBytes(bytes: Uint8Array, at: number, type: number, littleEndian: unknown): number | bigint;
declare function $storeBytes(bytes: Uint8Array, at: number, type: number, littleEndian: unknown, value: number | bigint): void;
declare function $getViewValue(view: any, type: number, method: string, index: any, littleEndian?: any): any;
declare function $setViewValue(
  view: any,
  type: number,
  method: string,
  index: any,
  value: any,
  littleEndian?: any,
): void;
/** Whether only its owner may detach it. */
declare function $isPinnedBuffer(buffer: ArrayBuffer): boolean;
