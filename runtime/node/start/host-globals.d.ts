// The globals that Node's modules both implement and use. Programs can replace them, so they promise no type.

declare var AbortController: any;
declare var AbortSignal: any;
declare var Buffer: any;
declare var DOMException: any;
declare var TextDecoder: any;
declare var TextEncoder: any;
declare var URL: any;
declare var URLSearchParams: any;
declare var clearImmediate: any;
declare var clearInterval: any;
declare var clearTimeout: any;
declare var console: any;
declare var performance: any;
declare var process: any;
declare var queueMicrotask: any;
declare var setImmediate: any;
declare var setInterval: any;
declare var setTimeout: any;
declare var structuredClone: any;

interface ErrorConstructor {
  captureStackTrace(target: object, above?: Function): void;
  prepareStackTrace?: Function;
  stackTraceLimit: number;
}

/** By key: pairs of a built-in holder and its method. */
declare var $originalMethods: Record<PropertyKey, any[]>;
/** The globals that are also internals of the same name. */
declare var $originalGlobals: Record<string, true>;
declare var $rememberGlobals: (names: string[]) => void;
/** Whether arrays, strings, Maps and Sets still iterate, and the last two fill, by the built-in methods. */
declare var $iteratesOriginally: () => boolean;
declare var $getIteratorOriginally: typeof $getIterator;
declare var $openIteratorOriginally: typeof $openIterator;
declare var $takeValuesOriginally: typeof $takeValues;
declare var $appendSpreadOriginally: typeof $appendSpread;
declare function $originalMethod(found: any, receiver: any, key: PropertyKey, pairs: any[]): any;
