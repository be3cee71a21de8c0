// The internals that the bytecode generator, realm set-up and prelude.js give to all self-hosted code.

type Callable = (...args: any[]) => any;

// Single bytecodes.
declare function $call(callee: any, thisValue: any, ...args: any[]): any;
declare function $apply(callee: any, thisValue: any, args: ArrayLike<any>): any;
declare function $construct(callee: any, args: ArrayLike<any>, newTarget: any): any;
declare function $isObject(value: any): boolean;
declare function $isCallable(value: any): boolean;
declare function $toNumber(value: any): number;
declare function $toString(value: any): string;
declare function $toPropertyKey(value: any): string | symbol;
declare function $toObject(value: any): any;
declare function $defineField(object: any, key: PropertyKey, value: any): void;
declare function $resume(frame: any): any;
declare function $argumentCount(): number;

// Made by realm set-up.
declare const $global: any;
/** The one object that all realms share. */
declare const $shared: any;
declare const $ObjectPrototype: any;
declare const $FunctionPrototype: any;
declare const $ArrayPrototype: any;
declare const $StringPrototype: any;
declare const $NumberPrototype: any;
declare const $BooleanPrototype: any;
declare const $SymbolPrototype: any;
declare const $BigIntPrototype: any;
declare const $RegExpPrototype: any;
declare const $IteratorPrototype: any;
declare const $AsyncIteratorPrototype: any;
declare const $GeneratorPrototype: any;
declare const $AsyncGeneratorPrototype: any;
declare const $GeneratorFunctionPrototype: any;
declare const $AsyncFunctionPrototype: any;
declare const $AsyncGeneratorFunctionPrototype: any;
declare const $Object: ObjectConstructor;
declare const $Array: ArrayConstructor;
declare const $Error: ErrorConstructor;
declare const $TypeError: TypeErrorConstructor;
declare const $RangeError: RangeErrorConstructor;
declare const $SyntaxError: SyntaxErrorConstructor;
declare const $ReferenceError: ReferenceErrorConstructor;

// Installing built-ins.
declare var $WRITABLE: number;
declare var $CONFIGURABLE: number;
declare function $defineProperty(target: any, key: PropertyKey, value: any, attributes: number): void;
/** Copies the own properties of `methods`, accessors too, as non-enumerable ones. */
declare function $defineMethods(target: any, methods: object & ThisType<any>): void;
declare function $defineInternal(name: string, value: any): void;
declare function $makeDictionary(object: any): void;
declare var $defineConstants: (target: any, constants: Record<string, any>) => void;
declare var $defineTag: (target: any, name: string) => void;
declare var $defineSpecies: (constructor: any) => void;
declare var $inherit: (constructor: any, parent: any) => void;
/** Also defines `$Name` and `$NamePrototype`. With a null holder it is no property of anything. */
declare var $defineConstructor: (constructor: any, holder?: any) => void;

// Protectors.
type ProtectorName =
  | 'NoPrototypeElements'
  | 'NoExoticPrototypes'
  | 'NoDetachedBuffers'
  | 'ArrayIteration'
  | 'ArraySpecies'
  | 'StringIteration'
  | 'CollectionIteration'
  | 'RegExpMethods'
  | 'TypedArrayMethods';
declare const $Protector: Record<ProtectorName, number>;
/** Breaks the protector when what `object[key]` finds changes. */
declare function $protect(protector: ProtectorName, object: any, key: string | symbol): void;
declare function $holds(protector: number): boolean;

// Errors to throw. Each `%` takes the next part.
declare function $typeError(format: string, ...parts: any[]): TypeError;
declare function $rangeError(format: string, ...parts: any[]): RangeError;
declare function $notCallableError(value: any): TypeError;
declare var $incompatibleReceiver: (method: string, receiver: any) => TypeError;
declare function $describe(value: any): string;

// Abstract operations.
declare var $MAX_LENGTH: number;
declare function $isConstructor(value: any): boolean;
/** OrdinaryCreateFromConstructor. The fallback is an internal's name. */
declare function $createFromConstructor(newTarget: any, fallback: string): any;
declare var $create: (prototype: any) => any;
declare var $isArray: (value: any) => boolean;
declare var $sameValue: (left: any, right: any) => boolean;
declare var $requireCallable: (value: any) => void;
declare var $requireCoercible: (value: any, method: string) => void;
declare var $toIntegerOrInfinity: (value: any) => number;
declare var $toLength: (value: any) => number;
declare var $lengthOfArrayLike: (object: any) => number;
/** An index counted from the end when negative, clamped to 0..length. */
declare var $relativeIndex: (value: any, length: number) => number;
declare var $getMethod: (value: any, key: PropertyKey) => any;
declare var $speciesConstructor: (object: any, fallback: any) => any;
declare var $requireIteratorResult: (result: any) => any;
declare var $iteratorClose: (iterator: any) => void;
declare var $iteratorCloseQuietly: (iterator: any) => void;
/** Adds to an array of the engine's own, which no setter on a prototype sees. */
declare var $append: (list: any[], value: any) => void;
/** Stable. It may reuse the array, which has no holes, and gives the sorted one. */
declare var $mergeSort: (values: any[], compare: (left: any, right: any) => any) => any[];

// What an iterator over an array or a collection yields.
declare var $KEYS: number;
declare var $VALUES: number;
declare var $ENTRIES: number;
declare var $createArrayIterator: (object: any, kind: number) => any;

// Promises and jobs.
interface PromiseCapability {
  promise: any;
  resolve: Callable;
  reject: Callable;
}
/** `before` and `after` surround a job, and get the promise that it will settle, if there is one. */
interface PromiseHooks {
  init(promise: Promise<unknown>, parent: Promise<unknown> | undefined): void;
  before(promise: Promise<unknown> | undefined): void;
  after(promise: Promise<unknown> | undefined): void;
  settled(promise: Promise<unknown>): void;
}
interface JobQueue {
  hooks: PromiseHooks | undefined;
  first: any;
  last: any;
  running: any;
  /** Captured by each reaction and job, and current while it runs. */
  context: any;
  /** Told of a rejection that has no handler, and of the first handler added to one later. */
  trackRejection: ((promise: any, nowHandled: boolean) => void) | undefined;
}
declare var $jobs: JobQueue;
declare const $Promise: PromiseConstructor;
declare var $isPromise: (value: any) => boolean;
declare var $newPromise: (parent?: any) => any;
declare var $newCapability: (constructor: any) => PromiseCapability;
declare var $resolvePromise: (promise: any, resolution: any) => void;
declare var $rejectPromise: (promise: any, reason: any) => void;
declare var $promiseResolve: (constructor: any, value: any) => any;
/** The target, which gets the handler's outcome, is a capability or comes from $newPromise. */
declare var $performThen: (promise: any, onFulfilled?: Callable, onRejected?: Callable, target?: any) => void;
declare var $enqueueJob: (job: Callable, argument?: any) => void;
declare var $runJobs: () => void;

// For inspection.
declare function $classOf(value: any): string | undefined;
declare function $proxyDetails(value: any): [any, any] | undefined;
declare function $ownNonIndexKeys(object: any, onlyEnumerable: boolean): (string | symbol)[];
declare var $collectionIteratorKind: (value: any) => 'Map' | 'Set' | undefined;
declare var $previewEntries: (value: any) => [any[], boolean];

// Iteration.
/** Gives its argument, so that a function written in its place gets no name. */
declare var $anonymous: (closure: Callable) => Callable;
declare var $listFromIterable: (iterable: Iterable<any>) => any[];
/** For for-of over something whose Symbol.iterator method has been read already. */
declare var $iterateWith: (iterable: any, method: Callable) => any;
declare const $wellKnownSymbols: Record<string, symbol>;
