interface SystemNatives {
  // spawn.cpp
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
