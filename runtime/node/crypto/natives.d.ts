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
type NativeCipher = { readonly native: 'cipher' };
type NativeKey = { readonly native: 'key' };
type NativeCertificate = { readonly native: 'certificate' };

type CipherSetup = [
  name: string,
  isEncrypting: boolean,
  key: ByteSource,
  iv: ByteSource | undefined,
  tagLength: number,
];
type KeyOperands = [key: NativeKey, parameters: OpenSslParameters, data?: ByteSource, request?: object];

interface CipherFacts {
  mode: string;
  name: string;
  nid: number;
  keyLength: number;
  blockSize: number;
  ivLength: number;
}

interface CurveFacts {
  name: string;
  nistName?: string;
  fieldSize: number;
  orderSize: number;
}

type GeneralName = [
  kind: string,
  value: string | ArrayBuffer | undefined,
  type: string | undefined,
  isUnicode: boolean,
];
interface DistinguishedName {
  text?: string;
  entries: { oid: string; name: string; value?: string; set: number }[];
  raw: ArrayBuffer;
}
interface CertificateFacts {
  subject: DistinguishedName;
  issuer: DistinguishedName;
  altNames?: GeneralName[];
  access?: [method: string, location: GeneralName][];
  usages?: string[];
  extensions: { oid: string; critical: boolean; value: ArrayBuffer }[];
  from: [text: string, seconds: number];
  to: [text: string, seconds: number];
  serialNumber: string;
  version: number;
  algorithm?: string;
  algorithmOid: string;
  isAuthority: boolean;
  keyInfo: ArrayBuffer;
}

interface OpenSslNatives {
  // digests.cpp
  describeDigest(name: string): [name: string, size: number, isExtendable: boolean] | undefined;
  digestOnce(name: string, data: ByteSource, size: number, request?: object): ArrayBuffer;
  digestOpen(name: string): NativeDigest;
  digestCopy(digest: NativeDigest): NativeDigest;
  digestUpdate(digest: NativeDigest, data: ByteSource): void;
  digestFinish(digest: NativeDigest, size: number): ArrayBuffer;
  macNames(): string[];
  macOnce(
    name: string,
    key: ByteSource,
    parameters: OpenSslParameters,
    data: ByteSource,
    request?: object,
  ): ArrayBuffer;
  macOpen(name: string, key: ByteSource, parameters: OpenSslParameters): NativeDigest;
  macUpdate(mac: NativeDigest, data: ByteSource): void;
  macFinish(mac: NativeDigest): ArrayBuffer;
  deriveKey(name: string, parameters: OpenSslParameters, size: number, request?: object): ArrayBuffer;
  checkScrypt(n: number, r: number, p: number, memory: number): void;

  // ciphers.cpp
  cipherNames(): string[];
  describeCipher(nameOrNid: string | number): CipherFacts | undefined;
  cipherOpen(...args: [...CipherSetup, parameters?: OpenSslParameters]): NativeCipher;
  cipherOnce(...args: [...CipherSetup, data: ByteSource, associated?: ByteSource, request?: object]): ArrayBuffer;
  cipherUpdate(cipher: NativeCipher, data: ByteSource): ArrayBuffer;
  cipherFinish(cipher: NativeCipher, tagLength: number, failure: string): [rest: ArrayBuffer, tag: ArrayBuffer];
  cipherAssociate(cipher: NativeCipher, data: ByteSource, messageLength?: number): boolean;
  cipherSetTag(cipher: NativeCipher, tag: ByteSource): boolean;
  cipherSetPadding(cipher: NativeCipher, isPadded: boolean): void;

  // keys.cpp
  readKey(data: ByteSource, type: string, isPrivate: boolean, passphrase?: ByteSource): NativeKey;
  writeKey(
    key: NativeKey,
    isPrivate: boolean,
    isPem: boolean,
    type: string,
    cipher?: string,
    passphrase?: ByteSource,
  ): any;
  assembleKey(type: string, parts: OpenSslParameters, isPrivate: boolean): NativeKey | undefined;
  generateKey(type: string, parameters: OpenSslParameters, domain?: 'generated' | 'given', request?: object): NativeKey;
  keyType(key: NativeKey): string | undefined;
  keyBits(key: NativeKey): number;
  /** These give undefined for a part that the key lacks. */
  keyNumber(key: NativeKey, name: string, width?: number): ArrayBuffer;
  keyPart(key: NativeKey, name: string, kind: 'bytes'): ArrayBuffer;
  keyPart(key: NativeKey, name: string, kind: 'text'): string | undefined;
  keyPart(key: NativeKey, name: string, kind: 'integer'): number | undefined;
  keysEqual(left: NativeKey, right: NativeKey): boolean;
  isKeySound(key: NativeKey, isPrivate: boolean): boolean;

  // key-operations.cpp
  encrypt(...operands: KeyOperands): ArrayBuffer;
  decrypt(...operands: KeyOperands): ArrayBuffer;
  signDigest(...operands: KeyOperands): ArrayBuffer;
  recover(...operands: KeyOperands): ArrayBuffer;
  decapsulate(...operands: KeyOperands): ArrayBuffer;
  encapsulate(...operands: KeyOperands): [key: ArrayBuffer, ciphertext: ArrayBuffer];
  verifyDigest(...args: [...KeyOperands, signature?: ByteSource]): boolean;
  signMessage(...args: [...KeyOperands, digest?: string]): ArrayBuffer;
  verifyMessage(...args: [...KeyOperands, digest?: string, signature?: ByteSource]): boolean;
  agree(...args: [...KeyOperands, peer?: NativeKey]): ArrayBuffer;

  // numbers.cpp
  generatePrime(bits: number, isSafe: boolean, add?: ByteSource, rem?: ByteSource, request?: object): ArrayBuffer;
  isPrime(candidate: ByteSource, request?: object): boolean;
  knownPrime(bits: number): ArrayBuffer;
  generateGroup(bits: number, generator: number): ArrayBuffer;
  checkGroup(prime: ByteSource, generator: ByteSource): number;
  generateInGroup(prime: ByteSource, generator: ByteSource, privateKey?: ByteSource): [ArrayBuffer, ArrayBuffer];
  agreeInGroup(
    prime: ByteSource,
    generator: ByteSource,
    privateKey: ByteSource | undefined,
    peer: ByteSource,
  ): ArrayBuffer;
  curveNames(): string[];
  describeCurve(name: string): CurveFacts | undefined;
  curvePoint(curve: string, given: ByteSource, isPrivateKey: boolean, form: number): ArrayBuffer | undefined;

  // certificates.cpp
  readCertificate(data: ByteSource): NativeCertificate;
  certificateBytes(certificate: NativeCertificate): ArrayBuffer;
  describeCertificate(certificate: NativeCertificate): CertificateFacts;
  certificateKey(certificate: NativeCertificate): NativeKey;
  matchCertificate(
    certificate: NativeCertificate,
    kind: string,
    name: string,
    flags: number,
  ): string | null | undefined;
  isIssuedBy(certificate: NativeCertificate, issuer: NativeCertificate): boolean;
  isSignedBy(certificate: NativeCertificate, key: NativeKey): boolean;
  readBundle(data: ByteSource, passphrase?: ByteSource): [NativeKey?, NativeCertificate?, NativeCertificate[]?];
  readSpkac(text: ByteSource): [key: NativeKey, challenge: string, isSigned: boolean] | undefined;
}
