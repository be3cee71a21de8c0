interface SystemNatives {
  // machine.cpp
  uname(): [host: string, release: string, version: string];
  memory(): [total: number, free: number, limit: number, available: number];
  parallelism(): number;
  machineUptime(): number;
  loadAverages(): number[];
  processors(): any[][];
  user(): any[] | number;
  priority(pid: number): [number] | number;
  setPriority(pid: number, priority: number): number;
  networkAddresses(): any[][] | number;
}
