// DisposableStack and AsyncDisposableStack. A stack's list of disposers is null once it is disposed.

const { asyncDispose, dispose } = Symbol;

/**
 * @param {Callable[] | null | undefined} disposers
 * @param {any} stack
 * @param {string} method
 */
function checked(disposers, stack, method) {
  if (disposers === undefined) throw $incompatibleReceiver(method, stack);
  return disposers;
}

/**
 * @param {Callable[] | null | undefined} disposers
 * @param {any} stack
 * @param {string} method
 */
function pending(disposers, stack, method) {
  const list = checked(disposers, stack, method);
  if (list === null) throw new $ReferenceError(`Cannot call ${method} on an already-disposed DisposableStack`);
  return list;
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

$defineConstructor(
  class DisposableStack extends null {
    constructor() {
      const stack = $createFromConstructor(new.target, '$DisposableStackPrototype');
      stack.$disposers = [];
      return stack;
    }
  },
);

$defineMethods($DisposableStack.prototype, {
  /** @param {any} resource */
  use(resource) {
    const disposers = pending(this?.$disposers, this, 'DisposableStack.prototype.use');
    if (resource !== undefined && resource !== null) $append(disposers, syncDisposer(resource));
    return resource;
  },

  dispose() {
    const disposers = checked(this?.$disposers, this, 'DisposableStack.prototype.dispose') ?? [];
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
  },

  /**
   * @param {any} value
   * @param {Callable} onDispose
   */
  adopt(value, onDispose) {
    const disposers = pending(this?.$disposers, this, 'DisposableStack.prototype.adopt');
    $requireCallable(onDispose);
    $append(disposers, () => onDispose(value));
    return value;
  },

  /** @param {Callable} onDispose */
  defer(onDispose) {
    const disposers = pending(this?.$disposers, this, 'DisposableStack.prototype.defer');
    $requireCallable(onDispose);
    $append(disposers, onDispose);
  },

  move() {
    const moved = new $DisposableStack();
    moved.$disposers = pending(this?.$disposers, this, 'DisposableStack.prototype.move');
    this.$disposers = null;
    return moved;
  },

  get disposed() {
    return checked(this?.$disposers, this, 'get DisposableStack.prototype.disposed') === null;
  },
});
$defineMethods($DisposableStack.prototype, { [dispose]: $DisposableStack.prototype.dispose });
$defineTag($DisposableStack.prototype, 'DisposableStack');

/** @param {any} stack */
async function disposeAsync(stack) {
  const disposers = checked(stack?.$asyncDisposers, stack, 'AsyncDisposableStack.prototype.disposeAsync') ?? [];
  stack.$asyncDisposers = null;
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

$defineConstructor(
  class AsyncDisposableStack extends null {
    constructor() {
      const stack = $createFromConstructor(new.target, '$AsyncDisposableStackPrototype');
      stack.$asyncDisposers = [];
      return stack;
    }
  },
);

$defineMethods($AsyncDisposableStack.prototype, {
  /** @param {any} resource */
  use(resource) {
    const disposers = pending(this?.$asyncDisposers, this, 'AsyncDisposableStack.prototype.use');
    $append(disposers, resource === undefined || resource === null ? nothing : asyncDisposer(resource));
    return resource;
  },

  disposeAsync() {
    return disposeAsync(this);
  },

  /**
   * @param {any} value
   * @param {Callable} onDispose
   */
  adopt(value, onDispose) {
    const disposers = pending(this?.$asyncDisposers, this, 'AsyncDisposableStack.prototype.adopt');
    $requireCallable(onDispose);
    $append(disposers, () => onDispose(value));
    return value;
  },

  /** @param {Callable} onDispose */
  defer(onDispose) {
    const disposers = pending(this?.$asyncDisposers, this, 'AsyncDisposableStack.prototype.defer');
    $requireCallable(onDispose);
    $append(disposers, onDispose);
  },

  move() {
    const moved = new $AsyncDisposableStack();
    moved.$asyncDisposers = pending(this?.$asyncDisposers, this, 'AsyncDisposableStack.prototype.move');
    this.$asyncDisposers = null;
    return moved;
  },

  get disposed() {
    return checked(this?.$asyncDisposers, this, 'get AsyncDisposableStack.prototype.disposed') === null;
  },
});
$defineMethods($AsyncDisposableStack.prototype, { [asyncDispose]: $AsyncDisposableStack.prototype.disposeAsync });
$defineTag($AsyncDisposableStack.prototype, 'AsyncDisposableStack');
