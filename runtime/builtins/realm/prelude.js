// What the other self-hosted files build on: helpers that install built-ins, and the specification's
// abstract operations. Their types are in internals.d.ts.

$WRITABLE = 1;
$CONFIGURABLE = 4;

$KEYS = 0;
$VALUES = 1;
$ENTRIES = 2;

$MAX_LENGTH = 2 ** 53 - 1;

$jobs = $shared.jobs ??= {
  first: undefined,
  last: undefined,
  running: undefined,
  hooks: undefined,
  context: undefined,
  trackRejection: undefined,
};

// Set first, so that a fault in any other file is reported with its message.
Error.stackTraceLimit = 10;

$defineMethods($ObjectPrototype, { toString: $createObjectToString() });

const { trunc } = Math;
const { getPrototypeOf, keys, setPrototypeOf } = Object;
const { iterator, species, toStringTag } = $wellKnownSymbols;

$create = Object.create;
$isArray = Array.isArray;
$sameValue = Object.is;

$defineConstants = (target, constants) => {
  const names = keys(constants);
  for (let i = 0; i < names.length; i++) $defineProperty(target, names[i], constants[names[i]], 0);
};

$defineConstants(Symbol, $wellKnownSymbols);

$defineTag = (target, name) => $defineProperty(target, toStringTag, name, $CONFIGURABLE);

$defineSpecies = (constructor) =>
  $defineMethods(constructor, {
    get [species]() {
      return this;
    },
  });

$inherit = (constructor, parent) => {
  setPrototypeOf(constructor, parent);
  setPrototypeOf(constructor.prototype, parent.prototype);
};

// A class that `extends null` makes no receiver, so it can check its arguments first, as built-ins do.
$defineConstructor = (constructor, holder = $global) => {
  const { name, prototype } = constructor;
  if (getPrototypeOf(prototype) === null) setPrototypeOf(prototype, $ObjectPrototype);
  $makeDictionary(constructor);
  $defineInternal(`$${name}`, constructor);
  $defineInternal(`$${name}Prototype`, prototype);
  if (holder !== null) $defineProperty(holder, name, constructor, $WRITABLE | $CONFIGURABLE);
};

$incompatibleReceiver = (method, receiver) =>
  $typeError('Method % called on incompatible receiver %', method, receiver);

$requireCallable = (value) => {
  if (!$isCallable(value)) throw $notCallableError(value);
};

$requireCoercible = (value, method) => {
  if (value === undefined || value === null) throw $typeError('% called on null or undefined', method);
};

$toIntegerOrInfinity = (value) => {
  const number = $toNumber(value);
  const integer = number | 0;
  return integer === number ? integer : trunc(number) || 0;
};

$toLength = (value) => {
  const integer = $toIntegerOrInfinity(value);
  return integer <= 0 ? 0 : integer < $MAX_LENGTH ? integer : $MAX_LENGTH;
};

$lengthOfArrayLike = (object) => {
  const length = object.length;
  return typeof length === 'number' && length > 0 && (length | 0) === length ? length : $toLength(length);
};

$relativeIndex = (value, length) => {
  const index = $toIntegerOrInfinity(value);
  if (index < 0) return index + length > 0 ? index + length : 0;
  return index < length ? index : length;
};

$getMethod = (value, key) => {
  const method = value[key];
  if (method === undefined || method === null) return undefined;
  $requireCallable(method);
  return method;
};

$speciesConstructor = (object, fallback) => {
  const constructor = object.constructor;
  if (constructor === undefined) return fallback;
  if (!$isObject(constructor)) throw $typeError('The .constructor property is not an object');
  const chosen = constructor[species];
  if (chosen === fallback || chosen === undefined || chosen === null) return fallback;
  if (!$isConstructor(chosen)) throw $typeError('object.constructor[Symbol.species] is not a constructor');
  return chosen;
};

$requireIteratorResult = (result) => {
  if (!$isObject(result)) throw $typeError('Iterator result % is not an object', result);
  return result;
};

$iteratorClose = (object) => {
  const close = $getMethod(object, 'return');
  if (close !== undefined) $requireIteratorResult($call(close, object));
};

$iteratorCloseQuietly = (object) => {
  try {
    $iteratorClose(object);
  } catch {
    // The error that made the caller close the iterator wins.
  }
};

$append = (list, value) => {
  $defineField(list, list.length, value);
};

$anonymous = (closure) => closure;

$listFromIterable = (iterable) => [...iterable];

$iterateWith = (iterable, method) => ({ [iterator]: () => $call(method, iterable) });

// For v8.getHeapStatistics.
$shared.realms ??= [];
$shared.realms[$shared.realms.length] = $createWeakCell($global);
