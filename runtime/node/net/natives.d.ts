/** For the natives that make Buffers. */
declare var $BufferPrototype: object;

interface SystemNatives {
  // sockets.cpp. With no port, the host is the path of a local socket.
  createSocket(domain: number, type: number): number;
  bindSocket(fd: number, host: string, port?: number): number;
  connectSocket(fd: number, host: string, port?: number): number;
  socketAddress(fd: number, isPeer: boolean): [host?: string, port?: number] | number;
  socketOption(fd: number, level: number, name: number, value?: number): number;
  stopLingering(fd: number): number;
  parseAddress(text: string): Uint8Array | undefined;
  formatAddress(bytes: Uint8Array): string;

  // streams.cpp
  openStream(fd: number, kind: number): number;
  connectStream(id: number, host: string, port: number): number;
  listenOnStream(id: number, backlog: number): number;
  readStream(id: number, isWanted: boolean): number;
  writeStream(id: number, parts: unknown[], fd?: number): number | [size: number];
  shutDownStream(id: number): number;
  blockStream(id: number, isBlocking: boolean): number;
  unwrittenBytes(id: number): number;
  descriptorType(fd: number): 'TCP' | 'PIPE' | 'TTY' | 'UDP' | 'FILE' | 'UNKNOWN';
}
