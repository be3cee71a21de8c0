// The natives in runtime/node/*.cpp, and the internals of the Node layer. A negative number is an error's.

type SystemPath = string | Uint8Array;
type SystemFile = SystemPath | number;

declare const $system: {
  // process.cpp
  commandLine(): [
    kind: number,
    entry: string,
    requirePreloads: string[],
    importPreloads: string[],
    sourceMaps: boolean,
    nodeOptions: string[],
  ];
  arguments(): string[];
  engineOptions(): string[];
  invokedName(): string;
  engineVariable(): string | undefined;
  executablePath(): string;
  snapshotPath(): string;
  isSeekingCheckpoint(): boolean;
  assumeArgumentAbsent(text: string): boolean;
  becomeArray(standIn: object, array: string[]): void;
  variable(name: string): string | undefined;
  variableNames(): string[];
  setTimeZone(name: string | undefined): number;
  cwd(): string | number;
  chdir(path: string): number;
  umask(mask: number): number;
  getpid(): number;
  getppid(): number;
  getuid(): number;
  geteuid(): number;
  getgid(): number;
  getegid(): number;
  getgroups(): number[];
  kill(pid: number, signal: number): number;
  now(): number;
  hrtime(): [number, number];
  resourceUsage(): number[];
  residentBytes(): number;
  heapUsage(): [used: number, reserved: number, limit: number];
  exit(status: number): never;
  abort(): never;

  // file-contents.cpp
  readText(fd: number): string | number;
  readBytes(fd: number, prototype: object): any;
  writeAll(fd: number, data: string | ArrayBufferView): number;
  read(fd: number, into: ArrayBufferView, offset: number, length: number, position: number): number;
  write(fd: number, from: ArrayBufferView, offset: number, length: number, position: number): number;
  send(fd: number, from: ArrayBufferView, offset: number, length: number): number;
  isReadable(fd: number): boolean;
  openBytes(bytes: Uint8Array): number;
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

  // paths.cpp
  normalizePath(path: string, keepTrailingSlash: boolean): string;
  hasZero(path: SystemPath): boolean;
  dirname(path: string): string;
  basename(path: string): string;
  extname(path: string): string;

  // terminal.cpp
  isTerminal(fd: number): boolean;
  windowSize(fd: number): [number, number] | number;
  setRawMode(fd: number, raw: boolean): number;

  // machine.cpp
  uname(): [host: string, release: string, version: string];
  memory(): [total: number, free: number, limit: number];
  parallelism(): number;
  machineUptime(): number;
  loadAverages(): number[];
  processors(): any[][];
  user(): any[] | number;
  priority(pid: number): [number] | number;
  setPriority(pid: number, priority: number): number;
  networkAddresses(): any[][] | number;

  // event-loop.cpp
  wait(loop: number, milliseconds: number): any[];
  closeWatcher(address: number): void;
  duplicate(fd: number): number;
  watchDescriptor(loop: number, fd: number, forWriting: boolean): number;
  watchSignal(loop: number, signal: number): number;
  watchPath(loop: number, path: string): number;
  spawn(
    loop: number,
    file: string,
    argv: string[],
    environment: string[],
    cwd: SystemPath,
    descriptors: number[],
    detached: boolean,
    uid: number | undefined,
    gid: number | undefined,
  ): [address: number, pid: number] | number;

  // boot.cpp
  sourceOf(compiled: Function): string;
  readsArguments(compiled: Function): boolean;
  collectGarbage(): void;
  createRealm(): any;
  replaceGlobal(ofRealm: Function, global: object): void;

  // module-scanner.cpp
  scanModule(text: string): [requires: string[], imports: string[], exports: string[], reexports: string[]];
};

/** The wrapper of each file in js/modules, by its name without ".js". */
declare const $nodeModules: Record<string, Callable>;
declare var $nodeModuleNames: string[];
declare var $main: () => never;
declare var $forcePath: (value: any) => any;
declare var $scanProgram: (...options: any[]) => string;
declare var $embedProgram: (manifest: string, contents: Uint8Array[]) => void;
