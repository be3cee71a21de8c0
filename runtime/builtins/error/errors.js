// The prototypes of the errors, and Error.captureStackTrace.

const { defineProperty, getPrototypeOf } = Object;

$defineMethods(Error.prototype, { name: 'Error', message: '' });

const subclasses = [
  AggregateError,
  EvalError,
  RangeError,
  ReferenceError,
  $SuppressedError,
  SyntaxError,
  TypeError,
  URIError,
];
for (let i = 0; i < subclasses.length; i++) {
  $inherit(subclasses[i], Error);
  $defineMethods(subclasses[i].prototype, { name: subclasses[i].name, message: '' });
}

/**
 * The object that captureStackTrace was given, of which the receiver may be an heir or a proxy.
 * @param {any} object
 */
function stackHolder(object) {
  while ($isObject(object) && object.$capturedStack === undefined) {
    object = $proxyDetails(object)?.[0] ?? getPrototypeOf(object);
  }
  return $isObject(object) ? object : undefined;
}

/**
 * On an object that is no error, `stack` is this accessor, so that it too is formatted on first use.
 * @type {any}
 */
const stackProperty = {
  __proto__: null,
  configurable: true,
  enumerable: false,
  get() {
    const holder = stackHolder(this);
    const captured = holder?.$capturedStack;
    if (captured?.trace !== undefined) {
      captured.text = $formatStack(holder, captured.trace);
      captured.trace = undefined;
    }
    return captured?.text;
  },
  /** @param {any} text */
  set(text) {
    const holder = stackHolder(this);
    if (holder !== undefined) holder.$capturedStack = { trace: undefined, text };
  },
};

$defineMethods(Error, {
  /**
   * @param {any} object
   * @param {any} top Its frame and those inside it are left out.
   */
  captureStackTrace(object, top) {
    if (!$isObject(object) || $proxyDetails(object) !== undefined) throw $typeError('Invalid argument %', object);
    const trace = $captureTrace(top, captureStackTrace);
    if ($replaceTrace(object, trace)) return;
    defineProperty(object, 'stack', stackProperty);
    object.$capturedStack = { trace, text: undefined };
  },
});
const { captureStackTrace } = Error;
