// The natives of crypto.cpp and zlib.cpp. A handle is a number that only these understand.

type ByteSource = ArrayBufferView | ArrayBufferLike;

declare function $digestSize(name: string): number;
declare function $digestNames(): string[];
declare function $digestOnce<T>(name: string, data: ByteSource, out: T): T;
declare function $digestOpen(name: string, key?: ByteSource): number;
declare function $digestCopy(handle: number): number;
declare function $digestUpdate(handle: number, data: ByteSource): void;
declare function $digestClose<T>(handle: number, out?: T): T;
declare function $pbkdf2(
  password: ByteSource,
  salt: ByteSource,
  iterations: number,
  digest: string,
  out: ByteSource,
): boolean;
declare function $scrypt(
  password: ByteSource,
  salt: ByteSource,
  n: number,
  r: number,
  p: number,
  memory: number,
  out?: ByteSource,
): boolean;
declare function $equalInConstantTime(left: ByteSource, right: ByteSource): boolean;
declare function $fillRandom<T>(target: T): T;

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
