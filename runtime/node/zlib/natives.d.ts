// The natives of zlib.cpp. A handle is a number that only these understand.

declare function $codecOpen(
  mode: number,
  windowBits: number,
  level: number,
  memLevel: number,
  strategy: number,
  dictionary: ByteSource | undefined,
): number | undefined;
declare function $codecClose(handle: number): void;
declare function $codecSet(handle: number, key: number, value: number, out?: ByteSource): number;
declare function $codecRun(
  handle: number,
  flush: number,
  input: ByteSource,
  out: ByteSource,
): [number, number, string?, number?, string?];
declare function $crc32(bytes: ByteSource, checksum: number): number;
