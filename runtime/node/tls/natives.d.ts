// The natives of crypto/library/tls.

type NativeContext = { readonly native: 'context' };
type NativeAuthorities = { readonly native: 'authorities' };
type NativeConnection = { readonly native: 'connection' };

interface OpenSslNatives {
  // authorities.cpp
  bundledRoots(): string;
  readAuthorities(pem?: ByteSource): [list: NativeAuthorities, failure?: Error];
  trustAuthorities(context: NativeContext, list: NativeAuthorities): void;

  // context.cpp
  contextOpen(leastVersion: number, greatestVersion: number): NativeContext;
  contextSet(context: NativeContext, name: string, value?: string | number | ByteSource): void;
  contextUseGroup(context: NativeContext, pem: ByteSource, leastBits: number): number;
  contextUseKey(context: NativeContext, key: NativeKey): void;
  contextUseCertificate(context: NativeContext, pem: ByteSource): void;
  contextUseBundle(context: NativeContext, bundle: ByteSource, passphrase?: string | ByteSource): void;
  contextTrust(context: NativeContext, pem: ByteSource): void;
  contextRevoke(context: NativeContext, pem: ByteSource): void;
  contextChain(context: NativeContext): NativeCertificate[];
  contextCiphers(context: NativeContext): string[];

  // connection.cpp and facts.cpp
  tlsOpen(context: NativeContext, isServer: boolean): NativeConnection;
  tlsClose(connection: NativeConnection): void;
  tlsSet(connection: NativeConnection, name: string, value?: unknown): boolean;
  tlsReceive(connection: NativeConnection, input?: Uint8Array, findSharedKey?: Function): any[];
  tlsSend(connection: NativeConnection, parts?: unknown[], isLast?: boolean): Uint8Array | undefined;
  tlsFact(connection: NativeConnection, name: string): any;
  tlsExportKey(connection: NativeConnection, size: number, label: string, context?: ByteSource): ArrayBuffer;
}
