interface SystemNatives {
  // datagrams.cpp
  openDatagrams(fd: number): number;
  receiveDatagrams(id: number): number;
  connectDatagrams(id: number, host?: string, port?: number): number;
  sendDatagram(id: number, host: string | undefined, port: number | undefined, bytes: Uint8Array, request?: object): number;
  unsentDatagrams(id: number): [bytes: number, count: number];
  changeMembership(id: number, joins: boolean, group: string, through?: string, source?: string): number;
  setMulticastInterface(id: number, address: string): number;
}
