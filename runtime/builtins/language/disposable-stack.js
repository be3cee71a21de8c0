// DisposableStack and AsyncDisposableStack. A stack's list of disposers is null once it is disposed.

const { asyncDispose, dispose } = Symbol;

/**
 * @param {any} stack
 * @param {string} className
 * @param {string} method
 * @returns {Callable[] | null}
 */
function disposersOf(stack, className, method) {
  if (stack?.$stackClass !== className) throw $incompatibleReceiver(`${className}.prototype.${method}`, stack);
  return stack.$disposers;
}

/**
 * @param {any} resource
 * @param {symbol} key
 */
function disposeMethod(resource, key) {
  if (!$isObject(resource)) throw $typeError('An object is expected with `using` declarations');
  return $getMethod(resource, key);
}

/** @param {any} resource */
function syncDisposer(resource) {
  const method = disposeMethod(resource, dispose);
  if (method === undefined) throw $typeError('Symbol(Symbol.dispose) is not a function');
  return () => {
    $call(method, resource);
  };
}

/** @param {any} resource */
function asyncDisposer(resource) {
  const method = disposeMethod(resource, asyncDispose);
  if (method !== undefined) return () => $call(method, resource);
  const disposeNow = syncDisposer(resource);
  return async () => disposeNow();
}

$syncDisposer = syncDisposer;
$asyncDisposer = asyncDisposer;

/** Stands for a null resource, which makes disposal wait once if nothing else does. */
const nothing = () => {};

/**
 * @param {{ error: any } | undefined} earlier
 * @param {any} error
 */
const addFailure = (earlier, error) => ({
  error:
    earlier === undefined
      ? error
      : new $SuppressedError(error, earlier.error, 'An error was suppressed during disposal'),
});

/**
 * @param {any} newTarget
 * @param {string} className
 */
function createStack(newTarget, className) {
  const stack = $createFromConstructor(newTarget, `$${className}Prototype`);
  stack.$stackClass = className;
  stack.$disposers = [];
  return stack;
}

/**
 * Installs a class with the methods that both have.
 * @param {any} Stack
 * @param {(resource: any) => Callable} disposerFor
 */
function defineStack(Stack, disposerFor) {
  const className = Stack.name;
  /**
   * @param {any} stack
   * @param {string} method
   */
  const pending = (stack, method) => {
    const disposers = disposersOf(stack, className, method);
    if (disposers !== null) return disposers;
    throw new $ReferenceError(`Cannot call ${className}.prototype.${method} on an already-disposed DisposableStack`);
  };

  $defineConstructor(Stack);
  $defineTag(Stack.prototype, className);
  $defineMethods(Stack.prototype, {
    /** @param {any} resource */
    use(resource) {
      $append(pending(this, 'use'), resource === undefined || resource === null ? nothing : disposerFor(resource));
      return resource;
    },

    /**
     * @param {any} value
     * @param {Callable} onDispose
     */
    adopt(value, onDispose) {
      const disposers = pending(this, 'adopt');
      $requireCallable(onDispose);
      $append(disposers, () => onDispose(value));
      return value;
    },

    /** @param {Callable} onDispose */
    defer(onDispose) {
      const disposers = pending(this, 'defer');
      $requireCallable(onDispose);
      $append(disposers, onDispose);
    },

    move() {
      const moved = createStack(Stack, className);
      moved.$disposers = pending(this, 'move');
      this.$disposers = null;
      return moved;
    },

    get disposed() {
      return disposersOf(this, className, 'disposed') === null;
    },
  });
}

class DisposableStack extends null {
  constructor() {
    return createStack(new.target, 'DisposableStack');
  }

  /** @this {any} */
  dispose() {
    const disposers = disposersOf(this, 'DisposableStack', 'dispose') ?? [];
    this.$disposers = null;
    let failure;
    for (let i = disposers.length - 1; i >= 0; i--) {
      try {
        $call(disposers[i], undefined);
      } catch (error) {
        failure = addFailure(failure, error);
      }
    }
    if (failure !== undefined) throw failure.error;
  }
}
defineStack(DisposableStack, syncDisposer);
$defineMethods(DisposableStack.prototype, { [dispose]: DisposableStack.prototype.dispose });

/** @param {any} stack */
async function disposeAsync(stack) {
  const disposers = disposersOf(stack, 'AsyncDisposableStack', 'disposeAsync') ?? [];
  stack.$disposers = null;
  let failure;
  let mustWait = false;
  let hasWaited = false;
  for (let i = disposers.length - 1; i >= 0; i--) {
    if (disposers[i] === nothing) {
      mustWait = true;
      continue;
    }
    try {
      const result = $call(disposers[i], undefined);
      hasWaited = true;
      await result;
    } catch (error) {
      failure = addFailure(failure, error);
    }
  }
  if (mustWait && !hasWaited) await undefined;
  if (failure !== undefined) throw failure.error;
}

class AsyncDisposableStack extends null {
  constructor() {
    return createStack(new.target, 'AsyncDisposableStack');
  }

  disposeAsync() {
    return disposeAsync(this);
  }
}
defineStack(AsyncDisposableStack, asyncDisposer);
$defineMethods(AsyncDisposableStack.prototype, { [asyncDispose]: AsyncDisposableStack.prototype.disposeAsync });
