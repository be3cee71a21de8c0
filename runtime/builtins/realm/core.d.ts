// The internals behind Object, Array, the collections, the iterators and the errors.

declare const $AggregateError: any;
declare const $SuppressedError: any;
declare const $Iterator: any;
declare const $Map: MapConstructor;
declare const $MapPrototype: any;
declare const $Set: SetConstructor;
declare const $SetPrototype: any;
declare const $WeakMap: WeakMapConstructor;
declare const $WeakMapPrototype: any;

declare function $throwRestricted(): never;
declare function $createObjectToString(): () => string;
declare function $createProxy(target: object, handler: object): any;
declare function $revokeProxy(proxy: any): void;
declare var $forEachEntry: (iterable: Iterable<any>, visit: (key: any, value: any) => void) => void;
declare var $groupBy: (method: string, items: Iterable<any>, keyOf: Callable, groupFor: (key: any) => any[]) => void;

declare function $arraySpeciesCreate(original: any, length: number): any;
/** Gives the count, if an array can hold so many elements. */
declare function $lastAbsent(object: object, absentIndex: number, direction: 1 | -1): number;
/** This absent index, or a later one up to which all are absent. */
declare var $skipHoles: (object: object, absentIndex: number) => number;
declare function $checkElementCount(count: number): number;
/** The same check for an array whose iteration nobody can observe. Any other value passes. */
declare function $checkIteratedCount(iterable: any): void;
declare function $copyPlainArray(value: any): any[] | undefined;
declare function $hasTypedElements(object: any): boolean;
declare function $sortAsStrings(values: any[]): any[];

declare var $getIteratorFlattenable: (value: any, method: string, allowsStrings: boolean) => any;
/** Closes the iterator if the callback cannot be called. */
declare var $checkIteratorMethod: (iterator: any, callback: any, name: string) => void;

declare function $copySet(set: any): any;
declare function $deletedKey(): symbol;
declare function $collectionEntries(collection: any, width: number): any;
declare function $previewWeakEntries(collection: any): [any[], boolean];
declare var $addEntriesFromIterable: (map: any, iterable: Iterable<any>) => void;
declare var $addValuesFromIterable: (set: any, iterable: Iterable<any>) => void;
/** Appends what is left of a Map or Set iterator whose `next` is the built-in one; false for any other. */
declare var $drainCollectionIterator: (array: any[], iterator: any, next: any) => boolean;
declare var $everyInSet: (set: any, predicate: Callable) => boolean;
declare var $requireSet: (value: any, method: string) => void;

declare function $canBeHeldWeakly(value: any): boolean;
declare function $createWeakCell(target: any): any;
declare function $readWeakCell(cell: any): any;
declare function $collectionCount(): number;
/** Once the job queue is empty: lets go of WeakRef targets, and queues finalizers. */
declare var $tendWeakReferences: () => void;

declare function $captureTrace(top: any, fallback: any): any[] | undefined;
declare function $replaceTrace(object: any, trace: any[] | undefined): boolean;
declare function $describeCode(callee: Callable): [name: string, isStrict: boolean];
declare function $locateFrame(callee: Callable, offset: number, awaits: boolean): any[];
declare function $isEvalFunction(callee: Callable): boolean;
declare function $sourceUrlOf(callee: Callable): string | undefined;
declare function $evalOriginsOf(callee: Callable): [caller: string, source: any, line: number, column: number][];
declare var $promiseAll: Callable;
declare function $sourceNameOf(callee: Callable): any;
declare function $peekProperty(object: any, key: PropertyKey): any;
declare function $methodNameOf(object: any, callee: Callable): string | undefined;
declare var $formatStack: (error: any, trace: any[]) => any;
