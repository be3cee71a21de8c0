// WeakRef and FinalizationRegistry.

/**
 * @typedef {object} Registration
 * @property {any} target A weak cell; undefined once unregistered or cleaned up.
 * @property {any} heldValue
 */

/**
 * For all realms: a list of the WeakRefs whose targets must live until the job queue is empty, and weak cells of the
 * registries that have registrations.
 * @type {{ keptAlive: any, registries: any[], collectionsSeen: number }}
 */
const weak = ($shared.weakReferences ??= { keptAlive: undefined, registries: [], collectionsSeen: 0 });

const { delete: weakMapDelete, get: weakMapGet, getOrInsert } = $WeakMapPrototype;

/**
 * Array's `filter` would hand the result to a program's species.
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isKept
 */
function filter(items, isKept) {
  /** @type {T[]} */
  const kept = [];
  for (let i = 0; i < items.length; i++) if (isKept(items[i])) $append(kept, items[i]);
  return kept;
}

/** A table that grew would leave copies, which a stale word on the stack can keep. @param {any} reference @param {any} target */
function keepAlive(reference, target) {
  if (reference.$keptTarget !== undefined) return;
  reference.$keptTarget = target;
  reference.$nextKept = weak.keptAlive;
  weak.keptAlive = reference;
}

/**
 * Queues a call of the registry's callback for each dead target. False if it has nothing left to watch.
 * @param {any} registry
 */
function sweepRegistry(registry) {
  if (registry === undefined) return false;
  registry.$registrations = filter(registry.$registrations, (/** @type {Registration} */ registration) => {
    if (registration.target === undefined) return false;
    if ($readWeakCell(registration.target) !== undefined) return true;
    $enqueueJob(() => {
      if (registration.target === undefined) return;
      registration.target = undefined;
      $call(registry.$cleanUp, undefined, registration.heldValue);
    });
    return false;
  });
  return registry.$registrations.length !== 0;
}

$tendWeakReferences = () => {
  while (weak.keptAlive !== undefined) {
    const reference = weak.keptAlive;
    weak.keptAlive = reference.$nextKept;
    reference.$keptTarget = reference.$nextKept = undefined;
  }
  if (weak.registries.length === 0 || $collectionCount() === weak.collectionsSeen) return;
  weak.collectionsSeen = $collectionCount();
  weak.registries = filter(weak.registries, (cell) => sweepRegistry($readWeakCell(cell)));
};

$defineConstructor(
  class WeakRef extends null {
    /** @param {any} target */
    constructor(target) {
      if (!$canBeHeldWeakly(target)) throw $typeError('WeakRef: invalid target');
      const reference = $createFromConstructor(new.target, '$WeakRefPrototype');
      reference.$weakTarget = $createWeakCell(target);
      keepAlive(reference, target);
      return reference;
    }

    /** @this {any} */
    deref() {
      if (this?.$weakTarget === undefined) throw $incompatibleReceiver('WeakRef.prototype.deref', this);
      const target = $readWeakCell(this.$weakTarget);
      if (target !== undefined) keepAlive(this, target);
      return target;
    }
  },
);
$defineTag(WeakRef.prototype, 'WeakRef');

/**
 * @param {any} registry
 * @param {string} method
 */
const requireRegistry = (registry, method) => {
  if (registry?.$cleanUp === undefined)
    throw $incompatibleReceiver(`FinalizationRegistry.prototype.${method}`, registry);
};

/** @param {any} token */
const requireToken = (token) => {
  if (!$canBeHeldWeakly(token)) throw $typeError("Invalid unregisterToken ('%')", token);
};

$defineConstructor(
  class FinalizationRegistry extends null {
    /** @param {Callable} cleanUp */
    constructor(cleanUp) {
      if (!$isCallable(cleanUp)) throw $typeError('FinalizationRegistry: cleanup must be callable');
      const registry = $createFromConstructor(new.target, '$FinalizationRegistryPrototype');
      registry.$cleanUp = cleanUp;
      registry.$registrations = [];
      registry.$registrationsByToken = new $WeakMap();
      return registry;
    }

    /**
     * @this {any}
     * @param {any} target
     * @param {any} heldValue
     * @param {any} [token]
     */
    register(target, heldValue, token = undefined) {
      requireRegistry(this, 'register');
      if (!$canBeHeldWeakly(target)) throw $typeError('FinalizationRegistry.prototype.register: invalid target');
      if (target === heldValue) {
        throw $typeError('FinalizationRegistry.prototype.register: target and holdings must not be same');
      }
      if (token !== undefined) requireToken(token);
      const registration = { target: $createWeakCell(target), heldValue };
      if (this.$registrations.length === 0) $append(weak.registries, $createWeakCell(this));
      $append(this.$registrations, registration);
      if (token !== undefined) $append($call(getOrInsert, this.$registrationsByToken, token, []), registration);
    }

    /**
     * @this {any}
     * @param {any} token
     */
    unregister(token) {
      requireRegistry(this, 'unregister');
      requireToken(token);
      /** @type {Registration[]} */
      const registrations = $call(weakMapGet, this.$registrationsByToken, token) ?? [];
      $call(weakMapDelete, this.$registrationsByToken, token);
      let removed = false;
      for (let i = 0; i < registrations.length; i++) {
        removed ||= registrations[i].target !== undefined;
        registrations[i].target = registrations[i].heldValue = undefined;
      }
      return removed;
    }
  },
);
$defineTag(FinalizationRegistry.prototype, 'FinalizationRegistry');
