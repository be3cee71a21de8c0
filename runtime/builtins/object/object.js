// The parts of Object, Function, Symbol, Reflect and Proxy that iterate, and the attributes that natives lack.

const { freeze } = Object;

$forEachEntry = (iterable, visit) => {
  for (const entry of iterable) {
    if (!$isObject(entry)) throw $typeError('Iterator value % is not an entry object', entry);
    visit(entry[0], entry[1]);
  }
};

$groupBy = (method, items, keyOf, groupFor) => {
  $requireCoercible(items, method);
  $requireCallable(keyOf);
  let index = 0;
  for (const item of items) $append(groupFor(keyOf(item, index++)), item);
};

$defineMethods(Object, {
  /** @param {Iterable<any>} entries */
  fromEntries(entries) {
    const object = {};
    $forEachEntry(entries, (key, value) => $defineField(object, $toPropertyKey(key), value));
    return object;
  },

  /**
   * @param {Iterable<any>} items
   * @param {Callable} keyOf
   */
  groupBy(items, keyOf) {
    const groups = $create(null);
    $groupBy('Object.groupBy', items, keyOf, (key) => (groups[$toPropertyKey(key)] ??= []));
    return groups;
  },
});

$defineProperty($FunctionPrototype, Symbol.hasInstance, $FunctionPrototype[Symbol.hasInstance], 0);
$defineProperty($throwRestricted, 'name', '', 0);
freeze($throwRestricted);

$defineTag($SymbolPrototype, 'Symbol');
$defineProperty($SymbolPrototype, Symbol.toPrimitive, $SymbolPrototype[Symbol.toPrimitive], $CONFIGURABLE);
$defineTag(Reflect, 'Reflect');

$defineMethods(Proxy, {
  /**
   * @param {object} target
   * @param {object} handler
   */
  revocable(target, handler) {
    const proxy = $createProxy(target, handler);
    return { proxy, revoke: $anonymous(() => $revokeProxy(proxy)) };
  },
});
