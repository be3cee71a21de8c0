/** How a call that can take long is made; see waiting.h. It gives null if it was to be brief and would not be. */
type Manner = undefined | true | object;

interface SystemNatives {
  // file-contents.cpp
  readText(fd: number, manner?: Manner): string | number;
  readBytes(fd: number, prototype: object, manner?: Manner): Uint8Array | number;
  writeAll(fd: number, data: string | ArrayBufferView, manner?: Manner): number;
  read(fd: number, into: ArrayBufferView, offset: number, length: number, position: number, manner?: Manner): number;
  write(fd: number, from: ArrayBufferView, offset: number, length: number, position: number, manner?: Manner): number;
  flush(fd: number, dataOnly: boolean, manner?: Manner): number;
  send(fd: number, from: ArrayBufferView, offset: number, length: number): number;
  socketPair(): [number, number] | number;
  endWriting(fd: number): number;

  // file-system.cpp. A raw name has one character for each byte.
  open(path: SystemPath, flags: number, mode: number, manner?: Manner): number;
  removeTree(path: SystemPath, type: number, manner?: Manner): [errno: number, syscall: string, path: string] | undefined;
  close(fd: number): number;
  access(path: SystemPath, mode: number): number;
  mkdir(path: SystemPath, mode: number): number;
  rmdir(path: SystemPath): number;
  unlink(path: SystemPath): number;
  rename(from: SystemPath, to: SystemPath): number;
  link(from: SystemPath, to: SystemPath): number;
  symlink(target: SystemPath, path: SystemPath): number;
  chmod(path: SystemPath, mode: number): number;
  fchmod(fd: number, mode: number): number;
  ftruncate(fd: number, length: number): number;
  chown(file: SystemFile, followsLinks: boolean, uid: number, gid: number): number;
  setTimes(file: SystemFile, followsLinks: boolean, accessed: number, modified: number): number;
  copyFile(from: SystemPath, to: SystemPath, flags: number, manner?: Manner): number;
  stat(file: SystemFile, followsLinks: boolean, asBigInts: boolean): any[] | number;
  fileType(file: SystemFile, followsLinks: boolean): number;
  statfs(path: SystemPath, asBigInts: boolean): any[] | number;
  readlink(path: SystemPath, raw: boolean): string | number;
  realpath(path: SystemPath, raw: boolean): string | number;
  mkstemp(template: SystemPath, raw: boolean): [path: string, fd: number] | number;
  mkdtemp(template: SystemPath, raw: boolean): string | number;
  readdir(path: SystemPath, raw: boolean): any[] | number;
  errorTable(): any[];
}
