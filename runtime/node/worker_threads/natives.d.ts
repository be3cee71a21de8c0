interface CloneHooks {
  describe(value: any): [kind: string, data: unknown, contents?: unknown] | undefined;
  revive(kind: string, data: any): unknown;
  fill(kind: string, made: any, contents: any): void;
  refusal(value: unknown): Error;
  idsOf(ports: any[]): number[];
  adoptPorts(ids: number[]): void;
}

interface SystemNatives {
  // ports.cpp
  openChannel(): [number, number];
  openBroadcast(name: string): number;
  signalPort(id: number): void;
  postMessage(value: unknown, buffers: unknown[], ports: object[], hooks: CloneHooks, from: { id: number }): boolean;
  receiveMessage(id: number, hooks: CloneHooks, ifNone: symbol, atEnd: symbol, onlyEnd: boolean): unknown;
  cloneValue(value: unknown, buffers: unknown[], ports: object[], hooks: CloneHooks): any;

  // threads.cpp
  nextThreadId(): number;
  startThread(port: number, stackBytes: number, heapBytes: number, entry: string): number;
  stopThread(id: number): void;
  exitThread(status: number): never;

  // async-waiters.cpp
  withdrawWaiter(id: number): boolean;
}

declare var $workerMain: (controlPort: number) => void;
declare var $endWorker: () => void;
