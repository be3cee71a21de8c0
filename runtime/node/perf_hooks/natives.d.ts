interface SystemNatives {
  // timing.cpp
  markLoopStart(): void;
  timeSinceLoopStart(): number | undefined;
  collectionsSince(from?: number): [number, ...[age: number, duration: number, isFull: boolean, isForced: boolean][]];
}
