interface SystemNatives {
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
}
