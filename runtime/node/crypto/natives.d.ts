// The natives of node:crypto. With a request, one that takes it gives its result to that instead.

type ByteSource = ArrayBufferView | ArrayBufferLike;

// random.cpp
declare function $fillRandom<T>(target: T, request?: object): T;
declare function $randomUuid(milliseconds?: number): string;
declare function $equalInConstantTime(left: ByteSource, right: ByteSource): boolean;
declare function $usePool(): void;
declare function $opensslVersion(): string;

interface NativeLibraries {
  digest: DigestNatives;
  crypto: OpenSslNatives;
}

/** With an encoding, a digest is a string. */
interface DigestNatives {
  start(algorithm: number, key?: ByteSource): ArrayBuffer;
  update(state: ArrayBuffer, data: string | ByteSource): void;
  finish(state: ArrayBuffer, encoding?: number): ArrayBuffer | string;
  once(algorithm: number, data: string | ByteSource, encoding?: number): ArrayBuffer | string;
}

/** By OpenSSL's names; see Parameters in library/openssl.h. */
type OpenSslParameters = Record<string, number | string | ByteSource | [ByteSource] | undefined>;
type NativeDigest = { readonly native: 'digest' };

interface OpenSslNatives {
  // digests.cpp
  describeDigest(name: string): [name: string, size: number, isExtendable: boolean] | undefined;
  digestNames(): string[];
  digestOnce(name: string, data: ByteSource, size: number, request?: object): ArrayBuffer;
  digestOpen(name: string): NativeDigest;
  digestCopy(digest: NativeDigest): NativeDigest;
  digestUpdate(digest: NativeDigest, data: ByteSource): void;
  digestFinish(digest: NativeDigest, size: number): ArrayBuffer;
  macNames(): string[];
  macOnce(name: string, key: ByteSource, parameters: OpenSslParameters, data: ByteSource, request?: object): ArrayBuffer;
  macOpen(name: string, key: ByteSource, parameters: OpenSslParameters): NativeDigest;
  macUpdate(mac: NativeDigest, data: ByteSource): void;
  macFinish(mac: NativeDigest): ArrayBuffer;
  deriveKey(name: string, parameters: OpenSslParameters, size: number, request?: object): ArrayBuffer;
  checkScrypt(n: number, r: number, p: number, memory: number): void;
}
