// Remembers the built-ins before any program can replace them. The bytecode generator makes Node's modules use
// these: see bytecode/generator-originals.cpp.

const { getOwnPropertyDescriptor, getOwnPropertyNames, getPrototypeOf, setPrototypeOf } = Object;
const { iterator } = Symbol;

$originalMethods = $create(null);
$originalGlobals = $create(null);

/** @type {Set<unknown>} */
const holders = new Set([$global]);

/** @param {any} holder */
function rememberMethods(holder) {
  if (!$isObject(holder) || holders.has(holder)) return;
  holders.add(holder);
  for (const key of [...getOwnPropertyNames(holder), iterator]) {
    const method = getOwnPropertyDescriptor(holder, key)?.value;
    if (key !== 'constructor' && $isCallable(method)) ($originalMethods[key] ??= []).push(holder, method);
  }
  rememberMethods(getPrototypeOf(holder));
}

$rememberGlobals = (names) => {
  for (const name of names) {
    $originalGlobals[name] = true;
    $defineInternal(name, $global[name]);
  }
};

const languageGlobals = getOwnPropertyNames($global).filter((name) => $isObject($global[name]));
$rememberGlobals(languageGlobals.filter((name) => name !== 'eval'));

// The commonest receivers first: generated code compares with the first few methods of a name.
for (const name of ['Array', 'String', 'Map', 'Set', 'Function', 'Uint8Array', ...languageGlobals]) {
  rememberMethods($global[name].prototype);
  rememberMethods($global[name]);
}
const iterators = [[].values(), ''[Symbol.iterator](), new Map().values(), new Set().values(), ''.matchAll(/./g)];
for (const sample of iterators) rememberMethods(getPrototypeOf(sample));

/** A descriptor that does not inherit what a program has added to Object.prototype. @param {any} descriptor */
function withOwnFieldsOnly(descriptor) {
  const { get, set, value } = $ObjectPrototype;
  const isAtRisk = descriptor !== undefined && (get ?? set ?? value) !== undefined;
  return isAtRisk ? { __proto__: null, ...descriptor } : descriptor;
}

/** @param {string} key @param {(original: Callable) => Callable} adapt */
function adaptOriginals(key, adapt) {
  const pairs = $originalMethods[key];
  for (let i = 1; i < pairs.length; i += 2) pairs[i] = adapt(pairs[i]);
}
adaptOriginals('defineProperty', (define) => (object, key, wanted) => define(object, key, withOwnFieldsOnly(wanted)));
adaptOriginals('getOwnPropertyDescriptor', (describe) => (object, key) => withOwnFieldsOnly(describe(object, key)));

/** @param {any} receiver @param {PropertyKey} key */
const originalOf = (receiver, key) => $originalMethod(receiver?.[key], receiver, key, $originalMethods[key]);

const { ArrayIteration, CollectionIteration, RegExpMethods, StringIteration } = $Protector;
$iteratesOriginally = () => $holds(ArrayIteration) && $holds(CollectionIteration) && $holds(StringIteration);

/** An iterable that iterates as the value would have. @param {any} value */
function withOriginalIteration(value) {
  const method = originalOf(value, iterator);
  if (!$isCallable(method) || ($iteratesOriginally() && method === value[iterator])) return value;
  return {
    [iterator]() {
      const source = $call(method, value);
      const next = originalOf(source, 'next');
      return next === source.next ? source : { next: () => $call(next, source) };
    },
  };
}

for (const key of ['all', 'allSettled', 'any', 'from', 'fromEntries', 'race']) {
  adaptOriginals(
    key,
    (consume) =>
      /** @this {unknown} */
      function (items, mapper) {
        return $call(consume, this, $iteratesOriginally() ? items : withOriginalIteration(items), mapper);
      },
  );
}

$getIteratorOriginally = (value, text) => $getIterator(withOriginalIteration(value), text);
$openIteratorOriginally = (value, text) => $openIterator(withOriginalIteration(value), text);
$takeValuesOriginally = (value, wanted, text) => $takeValues(withOriginalIteration(value), wanted, text);
$appendSpreadOriginally = (array, value, text) => {
  if (!$appendPlainIterable(array, value)) $appendSpread(array, withOriginalIteration(value), text);
};

// The methods of strings find their algorithm on the regexp, and that finds `exec` and the flags there too.
const { exec } = RegExp.prototype;
const OriginalRegExpPrototype = Object.create(null, Object.getOwnPropertyDescriptors(RegExp.prototype));
OriginalRegExpPrototype.constructor = { [Symbol.species]: OriginalRegExp };

/** @param {RegExp} pattern @param {string} [flags] @returns {any} */
function OriginalRegExp(pattern, flags) {
  const copy = setPrototypeOf(new $RegExp(pattern, flags), OriginalRegExpPrototype);
  copy.lastIndex = pattern.lastIndex;
  return copy;
}

/** @param {any} value */
const isAffectedRegExp = (value) =>
  !$holds(RegExpMethods) && $isObject(value) && getPrototypeOf(value) === $RegExpPrototype;

for (const key of ['match', 'matchAll', 'replace', 'replaceAll', 'search', 'split']) {
  adaptOriginals(
    key,
    (method) =>
      /** @this {unknown} */
      function (pattern, second) {
        return $call(method, this, isAffectedRegExp(pattern) ? OriginalRegExp(pattern) : pattern, second);
      },
  );
}
adaptOriginals(
  'test',
  (test) =>
    /** @this {unknown} */
    function (text) {
      return isAffectedRegExp(this) ? $call(exec, this, text) !== null : $call(test, this, text);
    },
);
