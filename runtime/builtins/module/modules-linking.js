// Module records, linking and namespaces. The host finds and loads modules, and fills each request's `module`.
//
// An importer has its own copy of each binding. The exporter lists these copies, and updates them when it assigns.

const AMBIGUOUS = Symbol('ambiguous');
/** The slot of a binding that is a whole module's namespace. */
const NAMESPACE = -1;

/**
 * @typedef {{ module: ModuleRecord, slot: number }} Binding
 */

/**
 * @param {any} host
 * @returns {ModuleRecord}
 */
const createRecord = (host) => ({
  // Promises are resolved with records, which must not inherit a `then`.
  then: undefined,
  host,
  status: 'unlinked',
  requests: [],
  imports: [],
  exports: $create(null),
  starExports: [],
  starIndex: undefined,
  body: () => {},
  context: undefined,
  copies: $create(null),
  hasTopLevelAwait: false,
  hasError: false,
  error: undefined,
  namespace: undefined,
  meta: undefined,
  stack: undefined,
  index: 0,
  ancestorIndex: 0,
  cycleRoot: undefined,
  asyncOrder: 0,
  pendingDependencies: 0,
  asyncParents: [],
  promise: undefined,
});

/**
 * Fills the module's distinct requests, and gives the one that each declaration has.
 * @param {ModuleRecord} module
 * @param {any[]} table
 */
function readRequests(module, table) {
  /** @type {ModuleRequest[]} */
  const declared = [];
  const known = $create(null);
  for (let i = 0; i < table.length;) {
    /** @type {ModuleRequest} */
    const request = { specifier: table[i++], attributes: $create(null), module: undefined };
    let key = `${request.specifier.length}:${request.specifier}`;
    for (let count = table[i++]; count > 0; count--, i += 2) {
      request.attributes[table[i]] = table[i + 1];
      key += `${table[i].length}:${table[i]}${table[i + 1].length}:${table[i + 1]}`;
    }
    if (known[key] === undefined) $append(module.requests, (known[key] = request));
    $append(declared, known[key]);
  }
  return declared;
}

$compileModule = (text, origin, inRealmOf) => {
  const module = createRecord(origin?.host);
  const {
    0: body,
    1: isAsync,
    2: requests,
    3: imports,
    4: exports,
  } = $compileModuleText(text, origin, inRealmOf)(module);
  module.body = body;
  module.context = $contextOf(body);
  module.hasTopLevelAwait = isAsync;
  const declared = readRequests(module, requests);
  for (let i = 0; i < imports.length; i += 4) {
    const request = declared[imports[i]];
    $append(module.imports, { request, importName: imports[i + 1], slot: imports[i + 2], position: imports[i + 3] });
  }
  for (let i = 0; i < exports.length; i += 5) {
    const slot = exports[i + 1];
    const request = slot === undefined ? declared[exports[i + 2]] : undefined;
    if (exports[i] === undefined) $append(module.starExports, request);
    else module.exports[exports[i]] = { request, importName: exports[i + 3], slot, position: exports[i + 4] };
  }
  return module;
};

$createSyntheticModule = (exportNames, evaluate) => {
  const module = createRecord(undefined);
  module.body = () => evaluate(module);
  module.context = $createContext(exportNames.length);
  for (let slot = 0; slot < exportNames.length; slot++) {
    module.exports[exportNames[slot]] = { request: undefined, importName: undefined, slot, position: 0 };
  }
  return module;
};

$setSyntheticExport = (module, name, value) => {
  const entry = module.exports[name];
  if (entry === undefined) throw $referenceError("Export '%' is not defined in module", name);
  $storeSlot(module.context, entry.slot, value);
  $publishExport(module, entry.slot, value);
};

$publishExport = (module, slot, value) => {
  for (let copy = module.copies[slot]; copy !== undefined; copy = copy.next) $storeSlot(copy.context, copy.slot, value);
};

/**
 * @param {ModuleEntry} entry An import, or an export of what another module has.
 * @param {Map<ModuleRecord, any>} visited
 * @returns {Binding | null | typeof AMBIGUOUS}
 */
const resolveEntry = ({ request, importName }, visited) =>
  importName === undefined
    ? { module: request.module, slot: NAMESPACE }
    : resolveExport(request.module, importName, visited);

/**
 * Those of the modules behind its `export *` that export the name, in whatever way.
 * Asking each of them for each name would take quadratic time.
 * @param {ModuleRecord} module
 * @param {string} name
 * @returns {ModuleRecord[]}
 */
function starCandidates(module, name) {
  if (module.starIndex === undefined) {
    const index = $create(null);
    for (let i = 0; i < module.starExports.length; i++) {
      const other = module.starExports[i].module;
      const names = $create(null);
      collectExportNames(other, names, new $Map());
      for (const each in names) $append((index[each] ??= []), other);
    }
    module.starIndex = index;
  }
  return module.starIndex[name] ?? [];
}

/**
 * @param {ModuleRecord} module
 * @param {string} name
 * @param {Map<ModuleRecord, any>} visited The names already asked of each module.
 * @returns {Binding | null | typeof AMBIGUOUS}
 */
function resolveExport(module, name, visited) {
  const entry = module.exports[name];
  if (entry !== undefined && entry.request === undefined) return { module, slot: entry.slot };
  if ((entry === undefined && module.starExports.length === 0) || !firstVisit(visited, module, name)) return null;
  if (entry !== undefined) return resolveEntry(entry, visited);
  if (name === 'default') return null;
  /** @type {Binding | null} */
  let found = null;
  const candidates = starCandidates(module, name);
  for (let i = 0; i < candidates.length; i++) {
    const other = resolveExport(candidates[i], name, visited);
    if (other === AMBIGUOUS) return other;
    if (other === null) continue;
    if (found !== null && (found.module !== other.module || found.slot !== other.slot)) return AMBIGUOUS;
    found = other;
  }
  return found;
}

const { get: mapGet, set: mapSet } = $Map.prototype;

/**
 * @param {Map<ModuleRecord, any>} visited
 * @param {ModuleRecord} module
 * @param {string} name
 */
function firstVisit(visited, module, name) {
  let names = $call(mapGet, visited, module);
  if (names === undefined) $call(mapSet, visited, module, (names = $create(null)));
  return names[name] ? false : (names[name] = true);
}

/**
 * @param {ModuleRecord} module
 * @param {ModuleEntry} entry
 */
function resolveOrThrow(module, entry) {
  const binding = resolveEntry(entry, new $Map());
  if (binding !== null && binding !== AMBIGUOUS) return binding;
  const problem = binding === null ? 'does not provide an export named' : 'contains conflicting star exports for name';
  /** @type {any} */
  const error = new $SyntaxError(`The requested module '${entry.request.specifier}' ${problem} '${entry.importName}'`);
  if (binding === null) error.$missingExport = [entry.request, entry.importName, module];
  throw $locateSyntaxError(error, module.body, entry.position);
}

/**
 * GetExportedNames, as the keys of `names`.
 * @param {ModuleRecord} module
 * @param {any} names
 * @param {Map<ModuleRecord, any>} visited
 */
function collectExportNames(module, names, visited) {
  if (!firstVisit(visited, module, '*')) return;
  for (const name in module.exports) names[name] = true;
  for (let i = 0; i < module.starExports.length; i++) collectExportNames(module.starExports[i].module, names, visited);
}

$moduleNamespace = (module) => {
  if (module.namespace !== undefined) return module.namespace;
  const names = $create(null);
  collectExportNames(module, names, new $Map());
  /** @type {string[]} */
  let sorted = [];
  for (const name in names) $append(sorted, name);
  sorted = $mergeSort(sorted, (left, right) => (left < right ? -1 : 1));

  /** @type {any[]} */
  const triples = [];
  /** @type {{ context: any, of: ModuleRecord }[]} */
  const nested = [];
  for (let i = 0; i < sorted.length; i++) {
    const binding = resolveExport(module, sorted[i], new $Map());
    if (binding === null || binding === AMBIGUOUS) continue;
    const isNamespace = binding.slot === NAMESPACE;
    const context = isNamespace ? $createContext(1) : binding.module.context;
    if (isNamespace) $append(nested, { context, of: binding.module });
    $append(triples, sorted[i]);
    $append(triples, context);
    $append(triples, isNamespace ? 0 : binding.slot);
  }
  // Namespaces may contain each other, so this one exists before those inside it.
  module.namespace = $createNamespace(triples);
  for (let i = 0; i < nested.length; i++) $storeSlot(nested[i].context, 0, $moduleNamespace(nested[i].of));
  return module.namespace;
};

/**
 * The modules not yet linked that `root` needs, each after those that it requests.
 * @param {ModuleRecord} root
 * @param {ModuleRecord[]} found
 */
function collectUnlinked(root, found) {
  if (root.status !== 'unlinked') return;
  root.status = 'linking';
  try {
    for (let i = 0; i < root.requests.length; i++) collectUnlinked(root.requests[i].module, found);
  } finally {
    $append(found, root);
  }
}

/**
 * @param {ModuleRecord} module
 * @returns {Binding[]} One for each import.
 */
function resolveImports(module) {
  for (const name in module.exports) {
    if (module.exports[name].request !== undefined) resolveOrThrow(module, module.exports[name]);
  }
  /** @type {Binding[]} */
  const bindings = [];
  for (let i = 0; i < module.imports.length; i++) $append(bindings, resolveOrThrow(module, module.imports[i]));
  return bindings;
}

/**
 * @param {ModuleRecord} module
 * @param {Binding[]} bindings
 */
function connectImports(module, bindings) {
  const { context } = module;
  for (let i = 0; i < bindings.length; i++) {
    const { slot } = module.imports[i];
    const { module: exporter, slot: exported } = bindings[i];
    if (exported === NAMESPACE) {
      $storeSlot(context, slot, $moduleNamespace(exporter));
    } else {
      $copySlot(context, slot, exporter.context, exported);
      exporter.copies[exported] = { context, slot, next: exporter.copies[exported] };
    }
  }
  module.status = 'linked';
}

$linkModule = (root) => {
  /** @type {ModuleRecord[]} */
  const modules = [];
  /** @type {Binding[][]} */
  const bindings = [];
  try {
    collectUnlinked(root, modules);
    for (let i = 0; i < modules.length; i++) $append(bindings, resolveImports(modules[i]));
  } catch (error) {
    for (let i = 0; i < modules.length; i++) modules[i].status = 'unlinked';
    throw error;
  }
  for (let i = 0; i < modules.length; i++) connectImports(modules[i], bindings[i]);
};

$isGraphAsync = (root) => {
  const visited = new $Map();
  const pending = [root];
  for (let i = 0; i < pending.length; i++) {
    const module = pending[i];
    if (module.hasTopLevelAwait) return true;
    if (!firstVisit(visited, module, '*')) continue;
    for (let j = 0; j < module.requests.length; j++) $append(pending, module.requests[j].module);
  }
  return false;
};
