interface SystemNatives {
  // paths.cpp
  normalizePath(path: string, keepTrailingSlash: boolean): string;
  hasZero(path: SystemPath): boolean;
  dirname(path: string): string;
  basename(path: string): string;
  extname(path: string): string;
}
