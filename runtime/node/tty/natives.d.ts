interface SystemNatives {
  // terminal.cpp
  isTerminal(fd: number): boolean;
  windowSize(fd: number): [number, number] | number;
  setRawMode(fd: number, raw: boolean): number;
}
