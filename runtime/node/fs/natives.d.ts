interface SystemNatives {
  // file-contents.cpp
  readText(fd: number): string | number;
  readBytes(fd: number, prototype: object): any;
  writeAll(fd: number, data: string | ArrayBufferView): number;
  read(fd: number, into: ArrayBufferView, offset: number, length: number, position: number): number;
  write(fd: number, from: ArrayBufferView, offset: number, length: number, position: number): number;
  send(fd: number, from: ArrayBufferView, offset: number, length: number): number;
  isReadable(fd: number): boolean;
  socketPair(): [number, number] | number;
  endWriting(fd: number): number;

  // file-system.cpp. A raw name has one character for each byte.
  open(path: SystemPath, flags: number, mode: number): number;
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
  fsync(fd: number): number;
  fdatasync(fd: number): number;
  chown(file: SystemFile, followsLinks: boolean, uid: number, gid: number): number;
  setTimes(file: SystemFile, followsLinks: boolean, accessed: number, modified: number): number;
  copyFile(from: SystemPath, to: SystemPath, flags: number): number;
  stat(file: SystemFile, followsLinks: boolean, asBigInts: boolean): any[] | number;
  fileType(file: SystemFile, followsLinks: boolean): number;
  statfs(path: SystemPath, asBigInts: boolean): any[] | number;
  readlink(path: SystemPath, raw: boolean): string | number;
  realpath(path: SystemPath, raw: boolean): string | number;
  mkdtemp(template: string, raw: boolean): string | number;
  readdir(path: SystemPath, raw: boolean): any[] | number;
  errorTable(): any[];
}
