interface SystemNatives {
  // module-scanner.cpp
  scanModule(text: string): [requires: string[], imports: string[], exports: string[], reexports: string[]];
}
