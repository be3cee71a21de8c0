interface SystemNatives {
  // spawn.cpp
  execve(file: string, argv: string[], environment: string[]): number;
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
