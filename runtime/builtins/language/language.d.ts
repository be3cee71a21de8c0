// The internals that generated code calls, those that compile text, and module records.

declare function $referenceError(format: string, ...parts: any[]): ReferenceError;

// Iteration. `text` is the expression that gave the value, for messages.
interface IteratorRecord {
  iterator: any;
  next: any;
  done: boolean;
}
declare var $getIterator: (value: any, text?: string) => any;
declare var $getIteratorFrom: (value: any, method: any, text?: string) => any;
declare var $getAsyncIterator: (value: any, text?: string) => any;
declare function $appendPlainIterable(array: any[], iterable: any): boolean;
declare var $appendIterated: (array: any[], iterator: any) => void;
declare var $appendSpread: (array: any[], iterable: any, text?: string) => void;
declare var $openIterator: (value: any, text?: string) => IteratorRecord;
declare var $nextIterated: (record: IteratorRecord) => any;
declare var $skipIterated: (record: IteratorRecord) => void;
/** Without a record, the elements of the array from `start` on. */
declare var $restOfIterated: (record: IteratorRecord | undefined, array: any[], start: number) => any[];
declare var $closeIterated: (record: IteratorRecord) => void;
declare var $abandonIterated: (record: IteratorRecord) => void;
/** Replaces each flag in `wanted` by the next value, which is read only if the flag is set, and closes the iterator. */
declare var $takeValues: (iterable: any, wanted: any[], text?: string) => any[];

// Coroutines.
declare const $GeneratorFunction: any;
declare const $AsyncFunction: any;
declare const $AsyncGeneratorFunction: any;
declare var $await: (frame: any[], value: any) => void;
declare var $createGenerator: (callee: any, frame: any[]) => any;
declare var $createAsyncGenerator: (callee: any, frame: any[]) => any;
declare var $delegatedMethod: (iterator: any, mode: number) => any;
/** Whether another request is waiting, and has been put in the frame. */
declare var $yieldAsync: (generator: any, value: any) => boolean;
declare var $finishAsyncGenerator: (generator: any, value: any, isError: boolean) => void;

// `with` and eval.
declare var $eval: (text: any) => any;
declare function $compileIndirectEval(text: string): () => any;
declare var $createEvalVars: () => any;
declare var $declareEvalVar: (vars: any, name: string) => void;
declare var $findBinding: (object: any, name: string) => any;
declare var $getBinding: (object: any, name: string, isStrict: boolean) => any;
declare var $setBinding: (object: any, name: string, value: any, isStrict: boolean) => void;
declare var $bindingReceiver: (object: any) => any;

// `using`.
interface Resources {
  newest: { dispose: Callable | undefined; isAsync: boolean; older: Resources['newest'] } | undefined;
  hasError: boolean;
  error: any;
  awaited: any;
  mustWait: boolean;
  hasWaited: boolean;
}
declare var $syncDisposer: (resource: any) => Callable;
declare var $asyncDisposer: (resource: any) => Callable;
declare var $createResources: () => Resources;
declare var $addResource: (resources: Resources, value: any, isAsync: boolean) => void;
declare var $noteDisposalError: (resources: Resources, error: any) => void;
declare var $disposeUntilAwait: (resources: Resources) => boolean;

// Compiling for the host. `inRealmOf` is any function of the realm that the code is to belong to.
interface SourceOrigin {
  name?: any;
  host?: any;
  lineOffset?: number;
  columnOffset?: number;
}
declare function $compileScript(text: string, origin?: SourceOrigin, inRealmOf?: any): () => any;
declare function $compileFunction(text: string, parameters: string[], origin?: SourceOrigin, inRealmOf?: any): Callable;
declare function $compileModuleText(
  text: string,
  origin?: SourceOrigin,
  inRealmOf?: any,
): (module: ModuleRecord) => any[];
declare function $hostOf(callee: any): any;
declare function $locateSyntaxError(error: any, inSourceOf: any, position: number): any;

// Modules.
interface ModuleRequest {
  specifier: string;
  attributes: Record<string, string>;
  /** The host fills it before linking. */
  module: any;
}
/** An import or an export. One without a request is local; one without an `importName` is a namespace. */
interface ModuleEntry {
  request: any;
  importName: string | undefined;
  slot: number;
  position: number;
}
interface ModuleRecord {
  then: undefined;
  host: any;
  status: 'unlinked' | 'linking' | 'linked' | 'evaluating' | 'evaluating-async' | 'evaluated';
  requests: ModuleRequest[];
  imports: ModuleEntry[];
  exports: Record<string, ModuleEntry>;
  starExports: ModuleRequest[];
  starIndex: Record<string, ModuleRecord[]> | undefined;
  body: () => any;
  context: any;
  /** By exported slot: the list of the slots that import it. */
  copies: Record<number, any>;
  hasTopLevelAwait: boolean;
  hasError: boolean;
  error: any;
  namespace: any;
  meta: any;
  stack: ModuleRecord[] | undefined;
  index: number;
  ancestorIndex: number;
  cycleRoot: any;
  asyncOrder: number;
  pendingDependencies: number;
  asyncParents: ModuleRecord[];
  promise: any;
}
declare var $compileModule: (text: string, origin?: SourceOrigin, inRealmOf?: any) => ModuleRecord;
declare var $createSyntheticModule: (exportNames: string[], evaluate: (module: ModuleRecord) => void) => ModuleRecord;
declare var $setSyntheticExport: (module: ModuleRecord, name: string, value: any) => void;
declare var $linkModule: (module: ModuleRecord) => void;
/** The promise is settled already unless the graph is async. */
declare var $evaluateModule: (module: ModuleRecord) => any;
declare var $isGraphAsync: (module: ModuleRecord) => boolean;
declare var $moduleNamespace: (module: ModuleRecord) => any;
declare var $publishExport: (module: ModuleRecord, slot: number, value: any) => void;
declare var $importMeta: (module: ModuleRecord) => any;
declare var $importDynamically: (caller: any, specifier: any, options: any) => any;
declare function $createNamespace(triples: any[]): any;
declare function $contextOf(closure: any): any;
declare function $createContext(slotCount: number): any;
declare function $storeSlot(context: any, slot: number, value: any): void;
declare function $copySlot(context: any, slot: number, fromContext: any, fromSlot: number): void;
