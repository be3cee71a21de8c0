interface SystemNatives {
  // loop.cpp
  wait(loop: number, milliseconds: number): any[] | undefined;
  hasLoopStarted(): boolean;
  isLoopAlive(): boolean;
  ownHandle(id: number, owner: object): void;
  referenceHandle(id: number, isReferenced: boolean): void;
  closeHandle(id: number): void;

  // watchers.cpp
  watchDescriptor(loop: number, fd: number, forWriting: boolean): number;
  watchSignal(loop: number, signal: number): number;
  watchPath(loop: number, path: string): number;
}
