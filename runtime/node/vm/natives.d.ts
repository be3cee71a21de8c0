interface SystemNatives {
  // contexts.cpp
  createRealm(allowsEval: boolean, allowsWasm: boolean, sandbox: object | undefined): any;

  // watchdog.cpp
  callWatched(callee: () => unknown, milliseconds: number, ifLate: symbol, onSignal: symbol | undefined): unknown;
}
