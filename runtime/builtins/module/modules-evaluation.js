// Evaluating a linked graph of modules, with cycles and top-level await; and import() and import.meta.

const { keys } = Object;

/** An `asyncOrder` above zero means that the module waits, or is waiting for others. */
const NOT_ASYNC = 0;

/**
 * @param {ModuleRecord} module
 * @param {any} error
 */
function recordError(module, error) {
  module.status = 'evaluated';
  module.hasError = true;
  module.error = error;
  module.asyncOrder = NOT_ASYNC;
}

/**
 * InnerModuleEvaluation.
 * @param {ModuleRecord} module
 * @param {ModuleRecord[]} stack
 * @param {number} index
 */
function evaluateGraph(module, stack, index) {
  if (module.hasError) throw module.error;
  if (module.status !== 'linked') return index;
  module.status = 'evaluating';
  module.index = module.ancestorIndex = index++;
  // `require` can start an evaluation inside another, whose indices mean nothing here.
  module.stack = stack;
  $append(stack, module);
  for (let i = 0; i < module.requests.length; i++) {
    let required = module.requests[i].module;
    index = evaluateGraph(required, stack, index);
    if (required.status !== 'evaluating') {
      required = required.cycleRoot;
      if (required.hasError) throw required.error;
    } else if (required.stack === stack && required.ancestorIndex < module.ancestorIndex) {
      module.ancestorIndex = required.ancestorIndex;
    }
    if (required.asyncOrder !== NOT_ASYNC) {
      module.pendingDependencies++;
      $append(required.asyncParents, module);
    }
  }
  if (module.pendingDependencies > 0 || module.hasTopLevelAwait) {
    module.asyncOrder = $shared.asyncModuleCount = ($shared.asyncModuleCount ?? 0) + 1;
    if (module.pendingDependencies === 0) executeAsync(module);
  } else {
    $call(module.body, undefined);
  }
  if (module.ancestorIndex !== module.index) return index;
  for (let member; member !== module; stack.length--) {
    member = stack[stack.length - 1];
    member.status = member.asyncOrder === NOT_ASYNC ? 'evaluated' : 'evaluating-async';
    member.cycleRoot = module;
  }
  return index;
}

/** @param {ModuleRecord} module */
function executeAsync(module) {
  $performThen(
    $call(module.body, undefined),
    () => continueAfter(module),
    (error) => failWith(module, error),
  );
}

/** @param {ModuleRecord} module */
function succeed(module) {
  module.asyncOrder = NOT_ASYNC;
  module.status = 'evaluated';
  if (module.promise !== undefined) $resolvePromise(module.promise, undefined);
}

/**
 * GatherAvailableAncestors.
 * @param {ModuleRecord} module
 * @param {ModuleRecord[]} ready
 */
function gatherReady(module, ready) {
  for (let i = 0; i < module.asyncParents.length; i++) {
    const parent = module.asyncParents[i];
    if (parent.hasError || parent.cycleRoot.hasError || --parent.pendingDependencies > 0) continue;
    $append(ready, parent);
    if (!parent.hasTopLevelAwait) gatherReady(parent, ready);
  }
  return ready;
}

/**
 * AsyncModuleExecutionFulfilled.
 * @param {ModuleRecord} module
 */
function continueAfter(module) {
  if (module.status === 'evaluated') return;
  succeed(module);
  const ready = $mergeSort(gatherReady(module, []), (left, right) => left.asyncOrder - right.asyncOrder);
  for (let i = 0; i < ready.length; i++) {
    const next = ready[i];
    if (next.status === 'evaluated') continue;
    if (next.hasTopLevelAwait) {
      executeAsync(next);
      continue;
    }
    try {
      $call(next.body, undefined);
      succeed(next);
    } catch (error) {
      failWith(next, error);
    }
  }
}

/**
 * AsyncModuleExecutionRejected.
 * @param {ModuleRecord} module
 * @param {any} error
 */
function failWith(module, error) {
  if (module.status === 'evaluated') return;
  recordError(module, error);
  if (module.promise !== undefined) $rejectPromise(module.promise, error);
  for (let i = 0; i < module.asyncParents.length; i++) failWith(module.asyncParents[i], error);
}

$evaluateModule = (requested) => {
  const module = requested.cycleRoot ?? requested;
  // As in Node, a module that has run does not wait for the rest of its cycle, which may be importing it.
  const isDone = requested.status === 'evaluated' && !requested.hasError && !module.hasError;
  if (isDone) return $promiseResolve($Promise, undefined);
  if (module.promise !== undefined) return module.promise;
  const promise = (module.promise = $newPromise());
  /** @type {ModuleRecord[]} */
  const stack = [];
  try {
    evaluateGraph(module, stack, 0);
  } catch (error) {
    for (let i = 0; i < stack.length; i++) recordError(stack[i], error);
    $rejectPromise(promise, error);
    return promise;
  }
  if (module.status !== 'evaluating-async') $resolvePromise(promise, undefined);
  return promise;
};

$importMeta = (module) => {
  if (module.meta === undefined) $shared.initializeImportMeta?.((module.meta = $create(null)), module.host, module);
  return (module.meta ??= $create(null));
};

/** @param {any} options */
function readAttributes(options) {
  const attributes = $create(null);
  if (options === undefined) return attributes;
  if (!$isObject(options)) throw $typeError('The second argument of import() must be an object');
  const given = options.with;
  if (given === undefined) return attributes;
  if (!$isObject(given)) throw $typeError("The 'options.with' must be an object");
  const names = keys(given);
  for (let i = 0; i < names.length; i++) attributes[names[i]] = given[names[i]];
  for (const name in attributes) {
    if (typeof attributes[name] !== 'string') throw $typeError('Import attribute value must be a string');
  }
  return attributes;
}

$importDynamically = (caller, specifier, options) => {
  const promise = $newPromise();
  try {
    const loaded = $shared.importModule($toString(specifier), readAttributes(options), $hostOf(caller));
    $performThen(loaded, $moduleNamespace, undefined, promise);
  } catch (error) {
    $rejectPromise(promise, error);
  }
  return promise;
};
