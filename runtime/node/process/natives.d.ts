interface SystemNatives {
  // versions.cpp
  libraryVersions(): [uv: string, icu: string, sqlite: string, zlib: string];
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
  executablePath(): string;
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
  setTitle(title: string): number;
  kill(pid: number, signal: number): number;
  noteSignalReleased(): void;
  noteDeathOfMissing(what: string): void;
  wantsForesight(): boolean;
  foreseeMissing(what: string): void;
  now(): number;
  hrtime(): [number, number];
  resourceUsage(ofThread: boolean): number[];
  residentBytes(): number;
  heapUsage(): [used: number, reserved: number, limit: number, external: number, inBuffers: number];
  exit(status: number): never;
  abort(): never;

  // credentials.cpp
  getuid(): number;
  geteuid(): number;
  getgid(): number;
  getegid(): number;
  getgroups(): number[];
  setuid(id: number): number;
  seteuid(id: number): number;
  setgid(id: number): number;
  setegid(id: number): number;
  setgroups(ids: number[]): number;
  initgroups(user: string | number, group: number): number;
  identityNamed(name: string, isGroup: boolean): number | undefined;

  // diagnostics.cpp
  glibcVersions(): [running: string, compiled: string];
  sharedObjects(): string[];
  resourceLimit(resource: number): [soft: number | string, hard: number | string];
  mallocedBytes(): number;
  allocatedBytes(): number;
  machineCodeBytes(): number;
  isWideString(text: string): boolean;
}
