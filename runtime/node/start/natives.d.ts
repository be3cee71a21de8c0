interface SystemNatives {
  // boot.cpp
  sourceOf(compiled: Function): string;
  readsArguments(compiled: Function): boolean;
  collectGarbage(): void;
  createRealm(): any;
  replaceGlobal(ofRealm: Function, global: object): void;
}
