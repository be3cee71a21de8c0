// `using` and `await using`. A scope's resources are a list, newest first.

$createResources = () => ({
  newest: undefined,
  hasError: false,
  error: undefined,
  awaited: undefined,
  mustWait: false,
  hasWaited: false,
});

$addResource = (resources, value, isAsync) => {
  const isAbsent = value === undefined || value === null;
  if (isAbsent && !isAsync) return;
  const dispose = isAbsent ? undefined : isAsync ? $asyncDisposer(value) : $syncDisposer(value);
  resources.newest = { dispose, isAsync, older: resources.newest };
};

$noteDisposalError = (resources, error) => {
  resources.error = resources.hasError
    ? new $SuppressedError(error, resources.error, 'An error was suppressed during disposal')
    : error;
  resources.hasError = true;
};

// DisposeResources, in steps: true means that `awaited` must be awaited before the next call.
$disposeUntilAwait = (resources) => {
  for (;;) {
    const resource = resources.newest;
    if (!resource?.isAsync && resources.mustWait && !resources.hasWaited) {
      resources.mustWait = false;
      resources.awaited = undefined;
      return true;
    }
    if (resource === undefined) break;
    resources.newest = resource.older;
    if (resource.dispose === undefined) {
      resources.mustWait = true;
      continue;
    }
    try {
      resources.awaited = $call(resource.dispose, undefined);
      if (resource.isAsync) return (resources.hasWaited = true);
    } catch (error) {
      $noteDisposalError(resources, error);
    }
  }
  if (resources.hasError) throw resources.error;
  return false;
};
