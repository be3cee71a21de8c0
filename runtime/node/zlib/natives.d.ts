/** A NativeObject. */
interface NativeCodec {
  readonly isCodec: unique symbol;
}
/** What a codec gave, how much input it left, and any error's message, number and name. */
type CodecReport<Output> = [output: Output, inputLeft: number, message?: string, errno?: number, name?: string];

declare function $codecOpen(
  mode: number,
  windowBits: number,
  level: number,
  memLevel: number,
  strategy: number,
  dictionary: Uint8Array | undefined,
): NativeCodec | undefined;
declare function $codecClose(codec: NativeCodec): void;
declare function $codecSet(codec: NativeCodec, key: number, value: number, out?: Uint8Array): number;
/** The output is told by the room that it left. */
declare function $codecRun(codec: NativeCodec, flush: number, input: Uint8Array | undefined, out: Uint8Array): CodecReport<number>;
declare function $codecPump(
  codec: NativeCodec,
  flush: number,
  input: Uint8Array,
  limit: number,
  request?: object,
): CodecReport<ArrayBuffer>;
declare function $crc32(bytes: Uint8Array, checksum: number): number;
declare function $crc32c(bytes: Uint8Array, checksum: number): number;

interface NativeLibraries {
  codecs: {
    openBrotli(encodes: boolean): NativeCodec;
    openZstd(encodes: boolean, dictionary: Uint8Array | undefined, pledgedSize: number | undefined): NativeCodec | undefined;
  };
}
