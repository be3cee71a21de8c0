// Sets up Node's globals and modules. It runs once, when the base snapshot is made.

/** Large and rare, or with an effect. The others are evaluated here, and so are free for every program. */
const LOADED_ON_DEMAND = `_http_agent _http_client _http_common _http_incoming _http_outgoing _http_server cluster dgram dns
  dns/promises domain http http2 https punycode sqlite stream/web test test/reporters tls wasi`.split(/\s+/);
/** Those that the public modules load only when they need them, and that most tools do need. */
const COMMON_INTERNALS = ['internal/fs/streams', 'internal/module/import-meta', 'internal/module/require-module', 'internal/module/export-names', 'internal/process/standard-input'];

const { slice, startsWith } = String.prototype;

/** @type {Record<string, {exports: any}>} */
const loaded = $create(null);

/** @type {Record<string, Callable>} */
const wrappers = $create(null);

/** @param {string} name */
const wrapperOf = (name) => (wrappers[name] ??= $compileNodeModule(name, $nodeModulePaths[name]));

/** @param {string} name @returns {any} */
function load(name) {
  if ($call(startsWith, name, 'node:')) return load($call(slice, name, 'node:'.length));
  if (loaded[name] !== undefined) return loaded[name].exports;
  if ($nodeModulePaths[name] === undefined) throw new Error(`No built-in module is named ${name}`);
  const wrapper = wrapperOf(name);
  const module = (loaded[name] = { exports: {} });
  let isEvaluated = false;
  try {
    $call(wrapper, module.exports, module.exports, load, module);
    isEvaluated = true;
  } finally {
    // The stack may have run out, which a later call can survive.
    if (!isEvaluated) delete loaded[name];
  }
  return module.exports;
}

$nodeModuleNames = Object.keys($nodeModulePaths);
$compileAllModules = () => {
  for (const name of $nodeModuleNames) {
    // The top level of an evaluated module never runs again.
    if (name in loaded) delete wrappers[name];
    else wrapperOf(name);
  }
};
$dropRareModules = () => {
  const rare = ['bundles/', ...LOADED_ON_DEMAND.map((name) => `node/${name}/`)];
  for (const name of $nodeModuleNames) {
    if (rare.some((folder) => $nodeModulePaths[name].startsWith(folder))) delete wrappers[name];
  }
};

const { defineHidden } = load('internal/base/define');
const { defineLazy } = load('internal/base/lazy');

$global.global = $global;
defineHidden($global, 'process', load('process'));
Object.assign($global, load('internal/timers/timers').globals);
$global.queueMicrotask = load('internal/loop/tasks').queueMicrotask;
$global.performance = load('perf_hooks').performance;
$global.navigator = load('internal/process/navigator').navigator;
defineHidden($global, 'Navigator', load('internal/process/navigator').Navigator);
for (const name of Object.keys(load('perf_hooks')).filter((key) => key.startsWith('Performance'))) {
  defineHidden($global, name, load('perf_hooks')[name]);
}
defineLazy($global, 'crypto', () => load('internal/crypto/web/interfaces').crypto);
Object.defineProperty($global, Symbol.toStringTag, { value: 'global', configurable: true });
load('internal/start/web-globals').install($global);
load('internal/temporal/global');
$rememberGlobals(['Buffer', 'process', 'queueMicrotask', ...Object.keys(load('internal/timers/timers').globals)]);

const { builtinModules, builtinName } = load('internal/module/builtins');
for (const name of builtinModules.map(builtinName)) {
  if (!LOADED_ON_DEMAND.includes(name)) load('internal/module/synthetic').builtinRecord(name);
}
COMMON_INTERNALS.forEach(load);
// Reading these makes them.
void [process.stdout, process.stderr, Buffer, URL, URLSearchParams, TextDecoder, TextEncoder, load('fs').promises];

$shared.bytesOfWasmResponse = (/** @type {unknown} */ response) => load('internal/web/wasm-response').bytesOf(response);
$main = load('internal/start/main').main;
$workerMain = (port) => load('internal/worker_threads/start').runWorker(port);
$endWorker = load('internal/start/teardown').tearDown;
$shared.awaitWaiter = (/** @type {unknown[]} */ ...args) => load('internal/worker_threads/async-waiters').awaitWaiter(...args);
$scanProgram = (...options) => load('internal/module/program-scan').scanProgram(...options);
$embedProgram = (manifest, contents) => load('internal/module/embedding').embedProgram(manifest, contents);
