// What the files of the WebAssembly interface share.

/** A cell that only the natives look into; see records.h. */
type WasmRecord = { readonly wasmRecord: unique symbol };

/** lib/libjsnap-wasm.so. Each `initialize` gives its first argument a record, and returns it. */
interface WasmNatives {
  attach(): void;
  compile(source: unknown, caller: string): WasmRecord;
  validate(source: unknown): boolean;
  importsOf(module: WasmRecord): { module: string; name: string; kind: string }[];
  exportsOf(module: WasmRecord): { name: string; kind: string }[];
  customSectionsOf(module: WasmRecord, name: string): ArrayBuffer[];
  bytesOf(module: WasmRecord): Uint8Array;
  describeFunction(module: WasmRecord, index: number): [url: string, moduleName: string, name: string, start: number];
  instantiate(module: WasmRecord, imports: unknown[]): object;

  initializeMemory<T>(wrapper: T, initial: number, maximum: number | undefined, isShared: boolean): T;
  shareMemory<T>(wrapper: T, bufferOfSharedMemory: SharedArrayBuffer): T;
  bufferOf(memory: WasmRecord, isResizable?: boolean): ArrayBufferLike;
  growMemory(memory: WasmRecord, pages: number): number;

  initializeTable<T>(wrapper: T, type: string, initial: number, maximum: number | undefined, value: unknown): T;
  sizeOfTable(table: WasmRecord): number;
  getElement(table: WasmRecord, index: number): unknown;
  setElement(table: WasmRecord, index: number, value?: unknown): void;
  growTable(table: WasmRecord, count: number, value?: unknown): number;

  initializeGlobal<T>(wrapper: T, type: string, isMutable: boolean, value: unknown): T;
  getGlobal(global: WasmRecord): unknown;
  setGlobal(global: WasmRecord, value: unknown): void;

  initializeTag<T>(wrapper: T, types: string[]): T;
  createException(tag: object, values: unknown[]): WasmRecord;
  hasTag(exception: WasmRecord, tag: object): boolean;
  exceptionValue(exception: WasmRecord, index: number): unknown;

  pollDescriptors(pairs: Int32Array, nanoseconds: number): boolean;
}

interface NativeLibraries {
  wasm: WasmNatives;
}

declare var $attachWasm: () => void;
declare var $createWasmCallSite: (prototype: object, module: WasmRecord, index: number, position: number) => any;
declare var $wasmBase: {
  namespace: object;
  natives(): WasmNatives;
  defineInterface(constructor: Function): void;
  defineError(name: string): void;
  branded<T>(record: T | undefined, caller: string, name: string): T;
  toUnsigned(value: unknown, caller: string, what: string): number;
  requireDescriptor(descriptor: unknown, caller: string): void;
  toTypeName(name: unknown, caller: string, mayBeNumber?: boolean): string;
};
/** A `vm` context may. */
declare var $forbidsWasm: boolean;
