interface SystemNatives {
  // boot.cpp
  sourceOf(compiled: Function): string;
  readsArguments(compiled: Function): boolean;
  collectGarbage(): void;
}
