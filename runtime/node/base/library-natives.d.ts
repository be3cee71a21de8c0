// The natives behind buffer, util and url. An encoding is a number from internal/buffer/encodings.

declare function $decodeBytes(bytes: ArrayBufferView, start: number, end: number, encoding: number): string;
declare function $encodeString(text: string, encoding: number): ArrayBuffer;
declare function $writeString(
  bytes: ArrayBufferView,
  text: string,
  offset: number,
  maxLength: number,
  encoding: number,
): number;
declare function $encodedLength(text: string, encoding: number): number;
declare function $copyBytes(
  source: ArrayBufferView,
  sourceStart: number,
  target: ArrayBufferView,
  targetStart: number,
  maxCount: number,
): number;
declare function $compareBytes(left: ArrayBufferView, right: ArrayBufferView): number;
declare function $findBytes(haystack: ArrayBufferView, needle: Uint8Array, start: number, forward: boolean): number;
/** The length is undefined if it follows the buffer's. Gives nothing for a view that is out of bounds. */
declare function $viewParts(view: ArrayBufferView): [ArrayBufferLike, offset: number, length?: number] | undefined;
declare function $isUtf8(bytes: ArrayBufferView): boolean;
declare function $isAscii(bytes: ArrayBufferView): boolean;

declare function $columnsOf(codePoint: number): number;

/** 'Class', the name of the function's constructor, or '' for what is no function. */
declare function $functionKindOf(value: unknown): string;
