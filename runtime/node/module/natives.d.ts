interface SystemNatives {
  // program-files.cpp
  moduleFileType(path: string, followsLink: boolean): number;
  moduleRealPath(path: string): string | number;
  readPackageFile(path: string): string | undefined;
  embeddedPath(relativePath: string): string;
  scriptArgument(): string;
  groundsHold(grounds: number[] | undefined, ownEntry?: number): boolean;
  isEmbeddedText(entry: number, text: string): boolean;
  assumeModuleMissing(importer: string, specifier: string): boolean;
  // module-scanner.cpp
  scanModule(text: string): [requires: string[], imports: string[], exports: string[], reexports: string[]];
}
