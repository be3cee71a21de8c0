interface SystemNatives {
  // terminal.cpp
  isTerminal(fd: number): boolean;
  rememberInputFlags(): void;
  windowSize(fd: number): [number, number] | number;
  setRawMode(fd: number, raw: boolean): number;
}
