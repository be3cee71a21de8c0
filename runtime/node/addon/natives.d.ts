interface NativeLibraries {
  addon: {
    load(hooks: object, file: string, name: string, url: string, flags: number, exports: object): unknown;
    runTask(task: number): boolean;
    tearDown(): void;
  };
}
